// A VRMA turns the standard bones away from a T-pose in which none is turned, and moves only the hips.
import { quat, vec3 } from 'gl-matrix'
import { bakeNodes } from '../bake/bake-clip.ts'
import { measureNodes } from '../bake/skin-error.ts'
import { onFloor } from '../evaluate/home.ts'
import { restOf } from '../evaluate/rest.ts'
import { writeVrma } from '../formats/vrm/write-vrma.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import { plainPose } from '../rig/plain-pose.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import { clipSourcesOf } from './clip-source.ts'
import { type Exported, type ExportJob, reportOfBakes } from './job.ts'
import { errorText } from './report-text.ts'
import { ScaleWatch } from './scale-watch.ts'
import { humanBonesOf } from './vrma-bones.ts'
import { bakeFace } from './vrma-face.ts'

/** Less is not worth a warning, whatever the tolerance. */
const LEAST_DRIFT_METRES = 0.001

export function exportVrma(job: ExportJob): Exported {
  const { actor, assets, options } = job
  const model = assets.modelOf(actor)
  const bones = humanBonesOf(onFloor(actor), model)
  const [source] = clipSourcesOf(job)
  const restPose = restOf(actor, model).pose
  const joints = bones.map(({ turningNode }) => new TurnedJoint(turningNode, restPose))
  const pose = plainPose(bones.map(({ role, parent, offset }) => ({ name: role, parent, offset })))
  const scales = new ScaleWatch(source)
  const turns = bones.map(newQuat)
  const [turn, wanted, point] = [newQuat(), newVec3(), newVec3()]
  const drift = { metres: 0, role: '' }

  const evaluate = (time: number): void => {
    source.evaluate(time)
    scales.look()
    for (const [place, { role, node, parent, shift, straightening }] of bones.entries()) {
      const fromRest = joints[place].turnIn(source.pose, turns[place])
      vec3.add(wanted, source.pose.positionOf(node, wanted), vec3.transformQuat(point, shift, fromRest))
      vec3.subtract(wanted, wanted, actor.home)
      const fromT = quat.multiply(fromRest, fromRest, quat.conjugate(turn, straightening)) as Quat
      if (parent < 0) pose.writeLocal(place, 'translation', wanted)
      else quat.multiply(turn, quat.conjugate(turn, turns[parent]), fromT)
      pose.writeLocal(place, 'rotation', quat.normalize(turn, parent < 0 ? fromT : turn) as Quat)
      const metres = vec3.distance(pose.positionOf(place, point), wanted)
      if (metres > drift.metres) Object.assign(drift, { metres, role })
    }
  }
  const { skinRadii, metresPerUnit } = measureNodes(model, actor.fileToScene.scale)
  const sizes = {
    skinRadii: Float64Array.from(bones, ({ turningNode }) => skinRadii[turningNode] * metresPerUnit[turningNode]),
    metresPerUnit: new Float64Array(bones.length).fill(1),
  }
  const body = bakeNodes({ ...source, pose, evaluate }, sizes, options)
  const clip = reportOfBakes(source, [body])
  clip.worstError += drift.metres
  const warnings = scales.warnings('VRMA')
  if (drift.metres > Math.max(options.tolerance, LEAST_DRIFT_METRES))
    warnings.push(
      `${drift.role} is up to ${errorText(drift.metres)} from its place, as a VRMA turns only the standard bones and moves only the hips.`,
    )
  const bytes = writeVrma(source.name, { skeleton: pose.skeleton, tracks: body.tracks }, bakeFace(job, source))
  return { bytes, report: { clips: [clip], warnings } }
}
