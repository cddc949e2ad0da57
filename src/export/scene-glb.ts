import { bakeClip } from '../bake/bake-clip.ts'
import { bakeMorphs } from '../bake/bake-morphs.ts'
import { isCamera } from '../document/queries.ts'
import { readContainer } from '../formats/gltf/container.ts'
import { type SceneMember, writeScene } from '../formats/gltf/write-scene.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { actorFileOf } from './actor-file.ts'
import { chosenClips } from './chosen-clips.ts'
import { clipSourceOf, shareOf } from './clip-source.ts'
import { type Exported, type ExportJob, reportOfBakes } from './job.ts'

/** Every actor, prop and camera in one file, in scene space, with one animation for each clip. */
export function exportScene(job: ExportJob): Exported {
  const { document, options } = job
  if (options.inPlace)
    throw new Error('Export: a whole scene cannot be in place. Export one actor, or with root motion.')
  const members = document.actors.map((actor): SceneMember => {
    const fovRadians = isCamera(actor) ? actor.prop.fovDegrees * RADIANS_PER_DEGREE : null
    return { name: actor.name, fileToScene: actor.fileToScene, ...actorFileOf(job, actor), fovRadians, parts: [] }
  })
  const clips = chosenClips(job).map((clip, index, { length }) => {
    const bakes = document.actors.map((actor, place) => {
      const source = clipSourceOf({ ...shareOf(shareOf(job, index, length), place, members.length), actor }, clip)
      const weights = bakeMorphs(source.morphs, options.fps)
      return { ...bakeClip(source, members[place].model, options), weights, duration: source.duration }
    })
    // What stands still is left unanimated, unless the clip would then have nothing to give it its length.
    const isAllStill = bakes.every(({ isStill }) => isStill)
    for (const [place, bake] of bakes.entries()) {
      if (bake.isStill && !(isAllStill && place === 0)) bake.tracks = []
      members[place].parts.push(bake)
    }
    return reportOfBakes({ name: clip.name, duration: bakes[0].duration }, bakes)
  })
  const clipNames = clips.map(({ name }) => name)
  return {
    bytes: writeScene(document.name, members, clipNames),
    report: { clips, warnings: members.flatMap(lossesOf) },
  }
}

/** Extensions of a whole file describe one character, and cannot be shared out among several. */
function lossesOf({ name, glb }: SceneMember): string[] {
  const extensions = Object.keys(readContainer(glb).json.extensions ?? {})
  if (extensions.length === 0) return []
  return [`The scene leaves out ${extensions.join(', ')} of ${name}. Export that character alone to keep them.`]
}
