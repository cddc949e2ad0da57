// A performer's head and hands, as other devices show them: a few lines, at their size beside the character.
import { quat, vec3 } from 'gl-matrix'
import type { Presence } from '../link/studio-protocol.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'

type Body = NonNullable<Presence['body']>

/** In room space. These are the headset's own objects, which change in place. */
export interface PerformerInRoom {
  stage: { rotation: Quat; scale: number; pointToScene(out: Vec3, pointInRoom: Readonly<Vec3>): Vec3 }
  head: { position: Vec3; rotation: Quat }
  inputs: Iterable<{ kind: string; isTracked: boolean; wrist: Vec3; wristRotation: Quat }>
}

export interface BodyPen {
  line(from: Readonly<Vec3>, to: Readonly<Vec3>, tone: 'accent'): void
}

/** In metres, with -Z ahead. */
const visorAt = (z: number): Vec3[] => [
  [-0.09, 0.04, z],
  [0.09, 0.04, z],
  [0.09, -0.05, z],
  [0.025, -0.05, z],
  [0, -0.02, z],
  [-0.025, -0.05, z],
  [-0.09, -0.05, z],
  [-0.09, 0.04, z],
]
const STRAP = Array.from({ length: 9 }, (_, i): Vec3 => {
  const radians = (i * Math.PI) / 8
  return [0.09 * Math.cos(radians), 0.04, 0.06 + 0.1 * Math.sin(radians)]
})
const HEAD: Vec3[][] = [visorAt(-0.05), [[0.09, 0.04, -0.05], ...STRAP, [-0.09, 0.04, -0.05]]]
const PALM: Vec3[] = [
  [-0.025, 0, 0],
  [0.025, 0, 0],
  [0.04, 0, -0.09],
  [-0.04, 0, -0.09],
  [-0.025, 0, 0],
]
const FINGERS = [-0.04, -0.013, 0.013, 0.04].map((x): Vec3[] => [
  [x, 0, -0.09],
  [x, -0.015, -0.13],
  [x, -0.045, -0.15],
])
const HAND = [PALM, ...FINGERS]

export function bodyInScene({ stage, head, inputs }: PerformerInRoom): Body {
  const toScene = quat.conjugate(newQuat(), stage.rotation)
  const placeOf = (position: Vec3, rotation: Quat): Body['head'] => ({
    position: stage.pointToScene(newVec3(), position),
    rotation: quat.multiply(newQuat(), toScene, rotation) as Quat,
  })
  const hands = [...inputs].filter(({ kind, isTracked }) => isTracked && kind !== 'gaze').slice(0, 2)
  return {
    head: placeOf(head.position, head.rotation),
    hands: hands.map(({ wrist, wristRotation }) => placeOf(wrist, wristRotation)),
    metre: 1 / stage.scale,
  }
}

const [point, before] = [newVec3(), newVec3()]

export function drawBody(pen: BodyPen, { head, hands, metre }: Body): void {
  drawStrokes(pen, HEAD, head, metre)
  for (const hand of hands) drawStrokes(pen, HAND, hand, metre)
}

function drawStrokes(pen: BodyPen, strokes: Vec3[][], { position, rotation }: Body['head'], metre: number): void {
  for (const stroke of strokes) {
    for (let i = 0; i < stroke.length; i++) {
      vec3.scaleAndAdd(point, position, vec3.transformQuat(point, stroke[i], rotation), metre)
      if (i > 0) pen.line(before, point, 'accent')
      vec3.copy(before, point)
    }
  }
}
