// A VRMA keeps an expression's weight as the X of a node, and the gaze as the turn of another.
import { quat } from 'gl-matrix'
import { bakeNodes } from '../bake/bake-clip.ts'
import { restOf } from '../evaluate/rest.ts'
import { backThroughRanges, gazeOfTurn, readGazeRanges, turnOfGaze } from '../formats/vrm/gaze.ts'
import { PROCEDURAL } from '../formats/vrm/names.ts'
import type { Face } from '../formats/vrm/write-vrma.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat } from '../math/types.ts'
import { plainPose } from '../rig/plain-pose.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import type { ClipSource } from './clip-source.ts'
import type { ExportJob } from './job.ts'

/** Of a weight, and in radians, of the gaze. */
const TOLERANCE = 0.002
/** Straight up or down has no yaw. */
const MOST_GAZE_DEGREES = 89

export function bakeFace(job: ExportJob, source: ClipSource): Face {
  // A keyed morph goes out as an expression of its name, unless there is one already. Expressions are listed last.
  const weights = new Map(source.faceControls.map(({ name, value }) => [name.slice(name.indexOf(':') + 1), value]))
  const weightOf = (name: string): number => clamp(weights.get(name)?.value[0] ?? 0, 0, 1)
  const names = [...weights.keys()].filter((name) => !PROCEDURAL.LookAt.includes(name))
  const readGaze = gazeReader(job, source, weightOf)
  if (weights.size === 0 && !job.assets.modelOf(job.actor).humanoid.has('leftEye'))
    return { expressions: [], gaze: null }

  const pose = plainPose(['', ...names].map((name) => ({ name, parent: -1, offset: newVec3() })))
  const evaluate = (time: number): void => {
    source.evaluate(time)
    pose.writeLocal(0, 'rotation', readGaze())
    for (const [index, name] of names.entries()) pose.writeLocal(index + 1, 'translation', [weightOf(name), 0, 0])
  }
  const ones = new Float64Array(names.length + 1).fill(1)
  const sizes = { skinRadii: ones, metresPerUnit: ones }
  const { tracks } = bakeNodes({ ...source, pose, evaluate }, sizes, { fps: job.options.fps, tolerance: TOLERANCE })
  return {
    expressions: tracks.filter(({ node }) => node > 0).map((track) => ({ name: names[track.node - 1], track })),
    gaze: tracks.find(({ part }) => part === 'rotation') ?? null,
  }
}

/** The gaze that makes the actor's own VRM turn its eyes, or blend its looking expressions, as the last pose has them. */
function gazeReader({ actor, assets }: ExportJob, source: ClipSource, weightOf: (name: string) => number): () => Quat {
  const model = assets.modelOf(actor)
  const ranges = readGazeRanges(assets.bytes(actor.model))
  const [head, eye] = ['head', 'leftEye'].map((role) => {
    const node = model.humanoid.get(role)
    return node === undefined ? null : new TurnedJoint(node, restOf(actor, model).pose)
  })
  const [turn, ofHead] = [newQuat(), newQuat()]
  return () => {
    if (head && eye)
      quat.multiply(turn, quat.conjugate(ofHead, head.turnIn(source.pose, ofHead)), eye.turnIn(source.pose, turn))
    const byEye = backThroughRanges(gazeOfTurn(turn), ranges.left)
    const byWeights = backThroughRanges(PROCEDURAL.LookAt.map(weightOf), ranges.weights)
    const gaze = byEye.map((degrees, way) => Math.min(degrees + byWeights[way], MOST_GAZE_DEGREES))
    return turnOfGaze(newQuat(), gaze)
  }
}
