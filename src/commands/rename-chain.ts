import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, keyTracksOf, spansOf } from '../document/queries.ts'
import { checkRig } from '../rig/check-rig.ts'
import { controlsOf } from '../rig/controls.ts'
import { edit } from './context.ts'

/** Gives a chain another name, in every clip and in all that speaks of its controls. */
export function withChainRenamed(
  document: ProjectDocument,
  actorName: string,
  oldName: string,
  name: string,
  assets: Assets,
): ProjectDocument {
  const old = actorOf(document, actorName)
  const { skeleton } = assets.modelOf(old)
  const controls = controlsOf(old.rig, skeleton).filter(({ chain }) => chain?.name === oldName)
  const newNames = new Map(controls.map((control) => [control.name, `${name}.${control.role}`]))
  const renamed = (control: string): string => newNames.get(control) ?? control
  const changed = edit(document, (draft) => {
    const { rig, follows } = actorOf(draft, actorName)
    const parts = draft.clips.flatMap((clip) => clip.parts).filter(({ actor }) => actor === actorName)
    const inParts = parts.flatMap((part) => [...keyTracksOf(part), ...spansOf(part), ...part.pins, ...part.unkeyed])
    findNamed(rig.chains, oldName, 'chain').name = name
    for (const entry of [...rig.controllers, ...follows, ...inParts]) entry.control = renamed(entry.control)
    for (const layer of parts.flatMap(({ layers }) => layers)) layer.mask = layer.mask.map(renamed)
    for (const track of parts.flatMap(({ modes }) => modes)) if (track.chain === oldName) track.chain = name
    for (const { layer } of parts.flatMap(({ links }) => links)) layer.bone = renamed(layer.bone)
  })
  checkRig(actorOf(changed, actorName).rig, skeleton)
  return changed
}
