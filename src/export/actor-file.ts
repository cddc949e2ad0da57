import type { Actor } from '../document/document.ts'
import { controlOf, keyTracksOf, partOf, spansOf } from '../document/queries.ts'
import { writeBuild } from '../formats/gltf/write-build.ts'
import type { Model } from '../rig/model.ts'
import type { ExportJob } from './job.ts'

/** An actor as a GLB, with all that was built on it, and its model, whose `fileNodes` are places in that GLB. */
export function actorFileOf(
  { document, assets }: Pick<ExportJob, 'document' | 'assets'>,
  actor: Actor,
): { glb: Uint8Array; model: Model } {
  const moves = document.clips
    .map((clip) => partOf(clip, actor))
    .flatMap((part) => [...keyTracksOf(part), ...spansOf(part)])
  const controls = [...new Set(moves.map(({ control }) => control))]
  const keyedNodes = controls.flatMap((name) => controlOf(actor, name, assets).node ?? [])
  return writeBuild(actor, keyedNodes, assets)
}
