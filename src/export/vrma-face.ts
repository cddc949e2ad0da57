// A VRMA keeps an expression's weight as the X of a node, and the gaze as the turn of another.
import { quat, vec3 } from 'gl-matrix'
import { bakeNodes } from '../bake/bake-clip.ts'
import { restOf, TurnedJoint } from '../evaluate/rest.ts'
import { type GazeWay, readGazeScales } from '../formats/vrma/gaze-scales.ts'
import type { Face } from '../formats/vrma/write-vrma.ts'
import { newQuat, newVec3, unrotate, Z_AXIS } from '../math/geometry.ts'
import { clamp, RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { plainPose } from '../rig/plain-pose.ts'
import type { ClipSource } from './clip-source.ts'
import type { ExportJob } from './job.ts'

/** Of a weight, and in radians, of the gaze. */
const TOLERANCE = 0.002
const LOOKS = new Map<string, GazeWay>([
  ['lookLeft', 'left'],
  ['lookRight', 'right'],
  ['lookUp', 'up'],
  ['lookDown', 'down'],
])

export function bakeFace(job: ExportJob, source: ClipSource): Face {
  // A keyed morph goes out as an expression of its name, unless there is one already. Expressions are listed last.
  const weights = new Map(source.faceControls.map(({ name, value }) => [name.slice(name.indexOf(':') + 1), value]))
  const weightOf = (name: string): number => clamp(weights.get(name)?.value[0] ?? 0, 0, 1)
  const names = [...weights.keys()].filter((name) => !LOOKS.has(name))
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
  const scales = readGazeScales(assets.bytes(actor.model))
  const [head, eye] = ['head', 'leftEye'].map((role) => {
    const node = model.humanoid.get(role)
    return node === undefined ? null : new TurnedJoint(node, restOf(actor, model).pose)
  })
  const [turn, sight] = [newQuat(), newVec3()]
  return () => {
    const degrees = { left: 0, right: 0, up: 0, down: 0 }
    for (const [name, way] of LOOKS) degrees[way] = weightOf(name) * scales.perWeight[way]
    if (head && eye) {
      vec3.transformQuat(sight, Z_AXIS, eye.turnIn(source.pose, turn))
      const [x, y, z]: Vec3 = unrotate(sight, sight, head.turnIn(source.pose, turn))
      const [aside, above] = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))].map(
        (each) => each / RADIANS_PER_DEGREE,
      )
      const [across, along] = [aside > 0 ? 'left' : 'right', above > 0 ? 'up' : 'down'] as const
      degrees[across] += Math.abs(aside) * scales.perEyeDegree[across]
      degrees[along] += Math.abs(above) * scales.perEyeDegree[along]
    }
    const [yaw, pitch] = [degrees.left - degrees.right, degrees.down - degrees.up].map(
      (each) => clamp(each, -89, 89) * RADIANS_PER_DEGREE,
    )
    return quat.rotateX(turn, quat.rotateY(turn, quat.identity(turn), yaw), pitch) as Quat
  }
}
