import { vec3 } from 'gl-matrix'
import type { Stroke } from '../../document/saved-pose.ts'
import { newVec3, Y_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { endOf } from '../../rig/rig.ts'
import { pathBetween } from '../../rig/skeleton.ts'
import { statureOf } from '../../rig/stature.ts'
import type { Stand } from './stand.ts'

/** How far round from the front it is seen, so that a stride shows as well as a wave. */
const YAW_RADIANS = { upright: 0.6, quadruped: 1.2 }
/** In the actor's heights. */
const HEAD_RADIUS = 0.06
const END_LENGTH = 0.07
const HEAD_CORNERS = 12
const MOST_BARE_BONES = 200

type Point = [x: number, y: number]

/** A stick figure of the pose, fitted into a square. */
export function sketchOf(stand: Stand): Stroke[] {
  const { actor, chains } = stand.posed
  const { hips, chest, head, body } = actor.rig
  const { skeleton } = stand.model
  const { height } = statureOf(stand.model, actor.fileToScene)
  const yaw = YAW_RADIANS[body === 'quadruped' ? body : 'upright']
  const flat = ([x, y, z]: Vec3): Point => (actor.rig.isFlat ? [x, -y] : [x * Math.cos(yaw) + z * Math.sin(yaw), -y])
  const through = (nodes: readonly number[]): Point[] => nodes.map((node) => flat(stand.positionOf(node)))
  const beyond = (node: number, direction: Readonly<Vec3>, heights: number): Point => {
    const turned = vec3.transformQuat(newVec3(), direction, stand.turnOf(node))
    return flat(vec3.scaleAndAdd(turned, stand.positionOf(node), turned, heights * height) as Vec3)
  }
  const strokes = chains.map(({ chain }): Stroke => {
    const top = chain.type === 'arm' ? (chest ?? hips) : null
    const parent = top ?? skeleton.parents[chain.joints[0]]
    const toes = chain.type === 'leg' ? [beyond(endOf(chain), [0, 0, 1], END_LENGTH)] : []
    return { side: chain.side, points: [...through(parent < 0 ? chain.joints : [parent, ...chain.joints]), ...toes] }
  })
  if (hips !== null)
    strokes.push({ side: 'centre', points: through(pathBetween(skeleton, hips, head ?? chest ?? hips)) })
  if (head !== null) {
    const [x, y] = beyond(head, Y_AXIS, HEAD_RADIUS)
    const corner = (_: unknown, i: number): Point => {
      const radians = (2 * Math.PI * i) / HEAD_CORNERS
      return [x + HEAD_RADIUS * height * Math.cos(radians), y + HEAD_RADIUS * height * Math.sin(radians)]
    }
    strokes.push({ side: 'centre', points: Array.from({ length: HEAD_CORNERS + 1 }, corner) })
  }
  for (const node of chains.length > 0 ? [] : skeleton.joints.slice(0, MOST_BARE_BONES))
    if (skeleton.parents[node] >= 0) strokes.push({ side: 'centre', points: through([skeleton.parents[node], node]) })
  return fitted(strokes)
}

function fitted(strokes: Stroke[]): Stroke[] {
  const all = strokes.flatMap(({ points }) => points)
  const [low, high] = [Math.min, Math.max].map((pick) => [0, 1].map((axis) => pick(...all.map((point) => point[axis]))))
  const size = Math.max(high[0] - low[0], high[1] - low[1]) || 1
  const fit = (point: Point): Point =>
    point.map(
      (at, axis) => Math.abs(Math.round(500 + (1000 * (at - (low[axis] + high[axis]) / 2)) / size)) / 1000,
    ) as Point
  return strokes.map(({ side, points }) => ({ side, points: points.map(fit) }))
}
