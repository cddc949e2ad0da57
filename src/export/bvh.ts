// A BVH has no rest rotations, so its zero pose is the actor's rest pose, and each joint turns in the scene's axes.
import { quat, vec3 } from 'gl-matrix'
import { type PoseSample, poseSampleAt } from '../bake/sample-poses.ts'
import { measureNodes } from '../bake/skin-error.ts'
import { StrayMeter } from '../bake/stray-meter.ts'
import { LIMITS } from '../document/limits.ts'
import { restOf } from '../evaluate/rest.ts'
import { type WrittenJoint, writeBvh } from '../formats/bvh/write-bvh.ts'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { isWithin } from '../rig/skeleton.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import { type BvhBone, bvhBonesOf } from './bvh-bones.ts'
import { type ClipSource, clipSourcesOf } from './clip-source.ts'
import type { Exported, ExportJob } from './job.ts'
import { ScaleWatch } from './scale-watch.ts'

const CENTIMETRES_PER_METRE = 100
/** A joint that leaves its offset by less needs no position channels. */
const STEADY_CENTIMETRES = 0.002
/** Three channels of about nine letters each. */
const BYTES_PER_JOINT_FRAME = 27
/** A clip that outlasts a frame by less than this share of one ends on it. */
const FRAME_SLACK = 0.05

export function exportBvh(job: ExportJob): Exported {
  const { actor, assets, options } = job
  const model = assets.modelOf(actor)
  const restPose = restOf(actor, model).pose
  const { bones, warnings } = bvhBonesOf(actor, model)
  const [source] = clipSourcesOf(job)
  const frameCount = frameCountOf(source, options.fps, bones.length)
  const turned = bones.map(({ node }) => (node < 0 ? null : new TurnedJoint(node, restPose)))
  const tracks = bones.map(() => ({
    positions: new Float32Array(frameCount * 3),
    rotations: new Float32Array(frameCount * 4),
  }))

  const [places, turns] = [bones.map((): Vec3 => [...actor.home]), bones.map(newQuat)]
  const [offset, turn] = [newVec3(), newQuat()]
  const meter = new StrayMeter(source, measureNodes(model, actor.fileToScene.scale).skinRadii)
  const scales = new ScaleWatch(source)
  let last: PoseSample | undefined
  let worstError = 0
  for (let frame = 0; frame < frameCount; frame++) {
    const time = frame === frameCount - 1 ? source.duration : frame / options.fps
    const sample = poseSampleAt(source, { time, keyTime: time })
    scales.look()
    for (const [index, { node, parent }] of bones.entries()) {
      if (node >= 0) source.pose.positionOf(node, places[index])
      turned[index]?.turnIn(source.pose, turns[index])
      const parentTurn = turns[parent] ?? newQuat()
      unrotate(offset, vec3.subtract(offset, places[index], places[parent] ?? actor.home) as Vec3, parentTurn)
      tracks[index].positions.set(inCentimetres(offset), frame * 3)
      tracks[index].rotations.set(quat.multiply(turn, quat.conjugate(turn, parentTurn), turns[index]), frame * 4)
    }
    const since = last?.time ?? 0
    const hasJump = source.jumpTimes.some((jump) => jump > since && Math.fround(jump) <= Math.fround(time))
    if (last && !hasJump) worstError = Math.max(worstError, meter.between(last, sample))
    last = sample
  }

  // Some readers add position channels to the offset, and others put them in its place. With none, they agree.
  const isWhole = actor.rig.chains.every(({ carried }) => carried.length === 0)
  const carriesAll = ({ node, parent }: BvhBone): boolean =>
    parent < 0 || (isWhole && actor.rig.hips !== null && isWithin(model.skeleton, actor.rig.hips, node))
  const joints = bones.map((bone, index): WrittenJoint => {
    const { positions, rotations } = tracks[index]
    const rest = inCentimetres(bone.offset)
    const moves = bone.parent < 0 || positions.some((value, at) => Math.abs(value - rest[at % 3]) > STEADY_CENTIMETRES)
    const [offset, endSite] = [moves && carriesAll(bone) ? newVec3() : rest, inCentimetres(bone.endSite)]
    return { ...bone, offset, endSite, rotations, positions: moves ? positions : null }
  })
  const keys = frameCount * (joints.length + joints.filter(({ positions }) => positions).length)
  warnings.push(...scales.warnings('BVH'))
  if (source.morphs.patches.length > 0) warnings.push('BVH has no morphs, so those of this clip are left out.')
  const clip = { name: source.name, duration: (frameCount - 1) / options.fps, samples: keys, keys, worstError }
  return { bytes: writeBvh(joints, options.fps), report: { clips: [clip], warnings } }
}

const inCentimetres = (metres: Vec3): Vec3 => vec3.scale(newVec3(), metres, CENTIMETRES_PER_METRE) as Vec3

/** The last frame holds the clip's last pose, even if that comes a little before it. */
function frameCountOf({ duration }: ClipSource, fps: number, jointCount: number): number {
  const count = Math.max(Math.ceil(duration * fps - FRAME_SLACK), duration > 0 ? 1 : 0) + 1
  const most = Math.floor(LIMITS.bvhBytes / BYTES_PER_JOINT_FRAME / jointCount)
  if (count <= most) return count
  throw new Error(
    `The clip is too long to export: it has ${count} frames, and the limit for a BVH of this skeleton is ${most}. ` +
      'Lower the frame rate or export a range.',
  )
}
