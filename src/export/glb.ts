import { bakeClip } from '../bake/bake-clip.ts'
import { bakeMorphs } from '../bake/bake-morphs.ts'
import type { Actor, Part } from '../document/document.ts'
import { partOf } from '../document/queries.ts'
import { fileAnimationOf } from '../document/stored-animation.ts'
import { type GlbClip, writeGlb } from '../formats/gltf/write-glb.ts'
import { hasSprings } from '../rig/rig.ts'
import { actorFileOf } from './actor-file.ts'
import { clipSourcesOf } from './clip-source.ts'
import type { Exported, ExportJob, ExportReport } from './job.ts'

/** The actor's own file, with every clip as an animation. One that was imported and not touched is left as written. */
export function exportGlb(job: ExportJob): Exported {
  const { actor, assets, options } = job
  const { glb, model } = actorFileOf(job, actor)
  const isAsInFile = (animation: number): boolean => {
    const [now, before] = [model, assets.model(actor.model)].map(({ animations }) => {
      const { tracks, morphTracks } = animations[animation]
      return [...tracks, ...morphTracks]
    })
    return now.length === before.length && now.every(({ values }, i) => values === before[i].values)
  }
  const report: ExportReport = { clips: [], warnings: [] }
  const clips = Array.from(clipSourcesOf(job), (source): GlbClip => {
    const { name, duration } = source
    const part = partOf(source.clip, actor)
    const fileAnimation = fileAnimationOf(part)
    const named = { name, fileAnimation }
    const isWhole = !source.isCut && !options.inPlace
    if (isWhole && fileAnimation !== null && isUntouched(actor, part) && isAsInFile(fileAnimation))
      return { ...named, tracks: null }
    const { tracks, sampleCount, keyCount, worstErrorMetres } = bakeClip(source, model, options)
    const samples = sampleCount * tracks.length
    report.clips.push({ name, duration, samples, keys: keyCount, worstError: worstErrorMetres })
    const { morphs, isCut } = source
    const patches = isCut ? morphs.patches : morphs.changedPatches
    return { ...named, tracks, weights: bakeMorphs({ ...morphs, patches }, options.fps) }
  })
  return { bytes: writeGlb(glb, model, clips), report }
}

function isUntouched({ follows, rig }: Actor, { layers, pins, links, baseEdits = [] }: Part): boolean {
  const isRigNeutral = rig.limits.length === 0 && rig.chains.every(({ ground, bend }) => !ground && bend !== 'negative')
  return (
    isRigNeutral && !hasSprings(rig) && [follows, layers, pins, links, baseEdits].every(({ length }) => length === 0)
  )
}
