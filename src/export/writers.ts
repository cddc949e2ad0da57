// Every format that goes out. Each is written by code that is loaded only when it is needed.
import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { choiceField, parseOrExplain } from '../document/fields.ts'
import { actorOf, isCamera } from '../document/queries.ts'
import { writeProjectFile } from '../formats/project-file.ts'
import { REQUIRED_BONES } from '../formats/vrm/names.ts'
import { idleWarningsOf } from './chosen-clips.ts'
import type { Exported, ExportJob, Writer } from './job.ts'
import { type CheckedOptions, checkOptions, EXPORT_CONTENTS, type ExportOptions } from './options.ts'

interface Format {
  label: string
  /** What it is for, in a sentence. */
  tip: string
  /** What it can be asked to hold. A format with no choice lists none, and ignores the option. */
  contents: readonly CheckedOptions['contents'][]
  holdsOneClip: boolean
  /** No key is dropped, so a tolerance means nothing to it. */
  keysEveryFrame?: boolean
  load(): Promise<Writer>
}

export const WRITERS = {
  glb: {
    label: 'GLB',
    tip: 'For Godot, three.js, Blender and Unreal. A VRM stays a VRM.',
    contents: EXPORT_CONTENTS,
    holdsOneClip: false,
    load: async () => (await import('./glb.ts')).exportGlb,
  },
  fbx: {
    label: 'FBX',
    tip: 'For Unity, Unreal and Maya, with the meshes and every clip.',
    contents: ['character', 'animation'],
    holdsOneClip: false,
    load: async () => (await import('./fbx.ts')).exportFbx,
  },
  bvh: {
    label: 'BVH',
    tip: 'The skeleton and one clip, for motion tools.',
    contents: [],
    holdsOneClip: true,
    keysEveryFrame: true,
    load: async () => (await import('./bvh.ts')).exportBvh,
  },
  vrma: {
    label: 'VRMA',
    tip: 'One clip of a biped, with its expressions, for any VRM avatar.',
    contents: [],
    holdsOneClip: true,
    load: async () => (await import('./vrma.ts')).exportVrma,
  },
} satisfies Record<string, Format>

export type AnimationFormat = keyof typeof WRITERS
export type ExportFormat = 'bunraku' | AnimationFormat
export const EXPORT_FORMATS = ['bunraku', ...Object.keys(WRITERS)] as ExportFormat[]

export const writerOf = (format: AnimationFormat): Format => WRITERS[format]

export async function runExport(
  { document, assets }: { document: ProjectDocument; assets: Assets },
  givenFormat: ExportFormat,
  givenOptions: ExportOptions,
  onProgress: ExportJob['onProgress'] = () => {},
): Promise<Exported> {
  const formatSchema = z.object({ format: choiceField(EXPORT_FORMATS) })
  const { format } = parseOrExplain(formatSchema, { format: givenFormat }, 'Export')
  const options = checkOptions(givenOptions)
  if (format === 'bunraku') {
    if (options.clips || options.from > 0 || options.to || options.inPlace || options.contents === 'animation')
      throw new Error('Export: a .bunraku holds the whole project as it is. Use another format for a part of it.')
    return { bytes: writeProjectFile(document, assets), report: { clips: [], warnings: [] } }
  }
  const actor = actorOf(document, options.actor)
  if (isCamera(actor) && options.contents !== 'scene')
    throw new Error(`Export: ${actor.name} is a camera, which goes out only with the whole scene, as a GLB.`)
  const { label, contents, holdsOneClip, load } = writerOf(format)
  if (options.contents === 'scene' && !contents.includes('scene'))
    throw new Error(`Export: ${label} holds one actor. Use GLB for the whole scene.`)
  if (holdsOneClip && (options.clips?.length ?? 1) > 1)
    throw new Error(`Export: ${label} holds one clip. Name only one.`)
  if (holdsOneClip) options.clips ??= [document.currentClip]
  const job = { document, assets, actor, options, onProgress }
  const exported = await (await load())(job)
  exported.report.warnings.unshift(...idleWarningsOf(job))
  return exported
}

/** Whether an actor's GLB is a VRM, as the file that it came from was, with no bone deleted that one must have. */
export function isVrm(actor: Actor, assets: Assets, { contents = 'character' }: ExportOptions): boolean {
  const { humanoid, patches } = assets.model(actor.model)
  const isWhole = REQUIRED_BONES.every((role) => assets.modelOf(actor).humanoid.has(role) === humanoid.has(role))
  return contents === 'character' && humanoid.size > 0 && patches.length > 0 && isWhole
}
