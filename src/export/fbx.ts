import { bakeEuler } from '../bake/bake-euler.ts'
import { bakeMorphs } from '../bake/bake-morphs.ts'
import { measureNodes } from '../bake/skin-error.ts'
import { onFloor } from '../evaluate/home.ts'
import type { FbxClip } from '../formats/fbx-writer/channels.ts'
import { FbxTree } from '../formats/fbx-writer/tree.ts'
import { writeFbx } from '../formats/fbx-writer/write-fbx.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { actorFileOf } from './actor-file.ts'
import { clipSourcesOf } from './clip-source.ts'
import { type ClipReport, type Exported, type ExportJob, reportOfBakes } from './job.ts'

/** The actor's skeleton and meshes, with a take for each clip. */
export async function exportFbx(job: ExportJob): Promise<Exported> {
  const { actor, options } = job
  const file = actorFileOf(job, actor)
  const tree = new FbxTree(file.model, onFloor(actor).fileToScene)
  const pose = new PoseBuffer(tree.skeleton, {
    position: newVec3(),
    rotation: newQuat(),
    scale: tree.sceneMetresPerUnit,
  })
  const { skinRadii, metresPerUnit } = measureNodes(file.model, actor.fileToScene.scale)
  const sizes = {
    skinRadii: skinRadii.map((radius, node) => radius * Math.abs(tree.units[node])),
    metresPerUnit: metresPerUnit.map((metres, node) => metres / Math.abs(tree.units[node])),
  }
  // Blender makes an object of what is not a bone, and gives it angles about its own axes.
  const isDense = (node: number): boolean => tree.kinds[node] !== 'bone'
  const hasMeshes = options.contents !== 'animation'
  const anchor = tree.kinds.indexOf(tree.kinds.includes('bone') ? 'bone' : 'group')

  const reports: ClipReport[] = []
  const clips = Array.from(clipSourcesOf(job), (source): FbxClip => {
    const { name, duration } = source
    const evaluate = (time: number): void => {
      source.evaluate(time)
      pose.reset()
      tree.convert(source.pose.locals, pose.locals)
    }
    const bake = bakeEuler({ ...source, pose, evaluate }, sizes, { ...options, isDense, anchor })
    reports.push(reportOfBakes(source, [bake]))
    return { name, duration, tracks: bake.tracks, weights: hasMeshes ? bakeMorphs(source.morphs, options.fps) : [] }
  })
  const { bytes, warnings } = await writeFbx(file, tree, clips, { fps: options.fps, hasMeshes })
  return { bytes, report: { clips: reports, warnings } }
}
