import { bakeClip } from '../bake/bake-clip.ts'
import { bakeMorphs } from '../bake/bake-morphs.ts'
import { chordErrorMetres } from '../bake/chord-error.ts'
import type { SampledTrack } from '../curves/sampled-track.ts'
import type { Actor, Part } from '../document/document.ts'
import { partOf } from '../document/queries.ts'
import { fileAnimationOf } from '../document/stored-animation.ts'
import { readContainer } from '../formats/gltf/container.ts'
import { GENERATORS } from '../formats/gltf/gltf-builder.ts'
import type { Gltf, GltfAnimation } from '../formats/gltf/schema.ts'
import { channelsOf } from '../formats/gltf/write-animation.ts'
import { type GlbClip, otherChannelsOf, writeGlb } from '../formats/gltf/write-glb.ts'
import { writeSkeleton } from '../formats/gltf/write-skeleton.ts'
import type { ImportedAnimation, Model } from '../rig/model.ts'
import { hasSprings } from '../rig/rig.ts'
import { actorFileOf } from './actor-file.ts'
import { clipSourcesOf } from './clip-source.ts'
import { type ClipReport, type Exported, type ExportJob, type ExportReport, reportOfBakes } from './job.ts'
import { exportScene } from './scene-glb.ts'

const BY_CONTENTS = { character: exportCharacter, animation: exportAnimation, scene: exportScene }

export const exportGlb = (job: ExportJob): Exported => BY_CONTENTS[job.options.contents](job)

/**
 * The actor's own file, with every clip as an animation. One that it came with and is untouched is left as written, if
 * Blender would play that within the tolerance.
 */
function exportCharacter(job: ExportJob): Exported {
  const { actor, assets, options } = job
  const { glb, model } = actorFileOf(job, actor)
  const { json } = readContainer(glb)
  // A file that was converted as it opened has a key on every frame, which nobody chose.
  const keepsOwnKeys = json.asset?.generator !== GENERATORS.converted && !options.inPlace
  // Only a VRM app plays constraints, so other readers need them as keys.
  const isConstrained = model.constraints.length > 0
  const report: ExportReport = { clips: [], warnings: [] }
  const clips = Array.from(clipSourcesOf(job), (source): GlbClip => {
    const { name, morphs, isCut } = source
    const part = partOf(source.clip, actor)
    const fileAnimation = fileAnimationOf(part) ?? -1
    const original = json.animations?.[fileAnimation]
    const isKept = original && keepsOwnKeys && !isCut && !isConstrained && isUntouched(actor, part)
    if (isKept && isAsInFile(fileAnimation, model, assets.model(actor.model))) {
      const imported = model.animations[fileAnimation]
      const worstError = errorAsWritten(imported, model, job)
      if (worstError !== null) {
        // Another actor may make the clip outlast it.
        report.clips.push({ name, duration: imported.duration, ...keysAsWritten(original, json), worstError })
        return { name, fileAnimation, tracks: null }
      }
    }
    const bake = bakeClip(source, model, options)
    report.clips.push(reportOfBakes(source, [bake]))
    const keepsTime = original && !isCut && !part.baseEdits?.some(({ kind }) => kind === 'time')
    const keepsWeights = keepsTime && !model.animations[fileAnimation].morphTracks.some(isCubic)
    const patches = keepsWeights ? morphs.changedPatches : morphs.patches
    const weights = bakeMorphs({ ...morphs, patches }, options.fps)
    if (original && !keepsTime && otherChannelsOf(original, channelsOf(json, model, [], weights), model).channels[0])
      report.warnings.push(`${name} is cut or retimed, so its animation of materials, lights or lenses is left out.`)
    return { name, fileAnimation: keepsTime ? fileAnimation : null, tracks: bake.tracks, weights }
  })
  return { bytes: writeGlb(glb, model, clips), report }
}

/** The actor's nodes and clips, for a game that has the meshes already. */
function exportAnimation(job: ExportJob): Exported {
  const { glb, model } = actorFileOf(job, job.actor)
  const report: ExportReport = { clips: [], warnings: [] }
  const clips = Array.from(clipSourcesOf(job), (source): GlbClip => {
    const bake = bakeClip(source, model, job.options)
    report.clips.push(reportOfBakes(source, [bake]))
    if (source.morphs.patches.length > 0)
      report.warnings.push(`The morphs of ${source.name} are left out, as glTF keeps them only with their meshes.`)
    return { name: source.name, fileAnimation: null, tracks: bake.tracks }
  })
  return { bytes: writeGlb(writeSkeleton(glb), model, clips), report }
}

function isUntouched({ follows, rig }: Actor, { layers, pins, links, baseEdits = [] }: Part): boolean {
  const isRigNeutral = rig.limits.length === 0 && rig.chains.every(({ ground, bend }) => !ground && bend !== 'negative')
  return (
    isRigNeutral && !hasSprings(rig) && [follows, layers, pins, links, baseEdits].every(({ length }) => length === 0)
  )
}

/** Rebuilding a skeleton can rewrite the tracks that move it. */
function isAsInFile(animation: number, built: Model, file: Model): boolean {
  const [now, before] = [built, file].map(({ animations }) => {
    const { tracks, morphTracks } = animations[animation]
    return [...tracks, ...morphTracks]
  })
  return now.length === before.length && now.every(({ values }, i) => values === before[i].values)
}

/** Blender drops the slopes of cubic keys, and makes up its own. */
const isCubic = ({ interpolation }: SampledTrack): boolean => interpolation === 'cubic'

/** In metres, or null if it has to be baked. With no tolerance a bake could add no key where one is needed. */
function errorAsWritten({ tracks, morphTracks }: ImportedAnimation, model: Model, job: ExportJob): number | null {
  const mostMetres = job.options.tolerance || Infinity
  if (job.options.tolerance > 0 && [...tracks, ...morphTracks].some(isCubic)) return null
  const metres = chordErrorMetres(tracks, model, job.actor.fileToScene.scale, mostMetres)
  return metres <= mostMetres ? metres : null
}

function keysAsWritten({ samplers }: GltfAnimation, json: Gltf): Pick<ClipReport, 'samples' | 'keys'> {
  const keys = samplers.reduce((sum, { input }) => sum + (json.accessors?.[input].count ?? 0), 0)
  return { samples: keys, keys }
}
