// Gives a model that is already turned upright a believable size, and a place on the ground near the origin.
import { vec3 } from 'gl-matrix'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Surface } from '../rig/model.ts'
import type { Bone } from './bones.ts'

/** The parts of a model that decide its placement. */
export interface Figure {
  surface: Surface
  bones: readonly Bone[]
  /** One that walks upright is sized by its height, one on all fours by its hips' height, and others by their longest side. */
  stance: { kind: 'upright' | 'other' } | { kind: 'onAllFours'; hipInFile: Vec3 }
  /** The tops of its body and of its legs: a backdrop adds nothing to its size, and a cloak does not lift it. */
  standing: { body: readonly Bone[]; legs: readonly Bone[] } | null
}

interface Bounds {
  low: Vec3
  high: Vec3
  /** If not, they are of joints alone. */
  isOfSkin: boolean
}

/** In metres. A size within `believable` is kept; a guess at the file's unit must land within `likely`. */
interface Sizes {
  believable: [number, number]
  likely: [number, number]
  usual: number
}

const SIZES: Record<Figure['stance']['kind'], Sizes> = {
  upright: { believable: [0.4, 3], likely: [1, 2.1], usual: 1.75 },
  onAllFours: { believable: [0.06, 2.4], likely: [0.18, 1.7], usual: 0.8 },
  other: { believable: [0.05, 12], likely: [0.3, 3.2], usual: 1 },
}
const CENTIMETRE = 0.01
/** The commonest first. */
const METRES_PER_UNIT = [CENTIMETRE, 0.0254, 0.001, 0.1, 100, 10, 1000, 0.0001]
/** Shares of the model's size within which it counts as on the ground. Bare joints ride above the soles. */
const GROUND_SLACK = { sunk: 0.01, skinAbove: 0.015, jointsAbove: 0.07 }
/** A model is left where it is unless it is farther from the origin than both this and its own size. */
const NEAR_ORIGIN_METRES = 2
/** Shares of its size. The parts of a cut-out are stacked a little apart. */
const FLAT_DEPTH = { ofSkin: 0.004, ofJoints: 0.05 }

export function placeFigure(figure: Figure, rotation: Quat): Placement {
  const { stance, standing } = figure
  const whole = boundsOf(figure, standing?.body ?? null, rotation)
  if (!whole) return { position: newVec3(), rotation, scale: 1 }
  const footing = (standing && boundsOf(figure, standing.legs, rotation)) ?? whole
  const [width, height, depth] = vec3.subtract(newVec3(), whole.high, whole.low)
  const sizeInFile = stance.kind === 'upright' ? height : Math.max(width, height, depth)
  const hip = stance.kind === 'onAllFours' && vec3.transformQuat(newVec3(), stance.hipInFile, rotation)
  const scale = scaleFor(hip ? hip[1] - footing.low[1] : sizeInFile, SIZES[stance.kind])
  const sizeMetres = sizeInFile * scale

  const soleMetres = footing.low[1] * scale
  const slackAbove = footing.isOfSkin ? GROUND_SLACK.skinAbove : GROUND_SLACK.jointsAbove
  const isOnGround = soleMetres >= -GROUND_SLACK.sunk * sizeMetres && soleMetres <= slackAbove * sizeMetres
  const [x, , z] = vec3.scale(newVec3(), vec3.add(newVec3(), footing.low, footing.high), scale / 2)
  const isNear = Math.hypot(x, z) <= Math.max(NEAR_ORIGIN_METRES, sizeMetres)
  return { position: [isNear ? 0 : -x, isOnGround ? 0 : -soleMetres, isNear ? 0 : -z], rotation, scale }
}

/** Whether it is an image or a cut-out, which lies in the file's X and Y. */
export function isFlat(surface: Surface, bones: readonly Bone[]): boolean {
  const bounds = boundsOf({ surface, bones: [] }, null, newQuat())
  if (!bounds) return false
  const [width, height, depth] = vec3.subtract(newVec3(), bounds.high, bounds.low)
  const size = Math.max(width, height)
  const isInPlane = ({ inFile }: Bone): boolean => Math.abs(inFile[2] - bounds.low[2]) < FLAT_DEPTH.ofJoints * size
  // A skeleton in the round may hold nothing but a flat card.
  return depth < FLAT_DEPTH.ofSkin * size && bones.filter((bone) => bone.parent && bone.length > 0).every(isInPlane)
}

function scaleFor(sizeInFile: number, { believable, likely, usual }: Sizes): number {
  const isWithin = (metres: number, [least, most]: [number, number]): boolean => metres >= least && metres <= most
  if (sizeInFile <= 0 || isWithin(sizeInFile, believable)) return 1
  const likelyUnit = METRES_PER_UNIT.find((unit) => isWithin(sizeInFile * unit, likely))
  return likelyUnit ?? (isWithin(sizeInFile * CENTIMETRE, believable) ? CENTIMETRE : usual / sizeInFile)
}

/** The turned bounds of the skin under some bones, or of the joints there where they move none. */
function boundsOf(
  { surface, bones }: Pick<Figure, 'surface' | 'bones'>,
  under: readonly Bone[] | null,
  rotation: Quat,
): Bounds | null {
  const isMeasured = (node: number): boolean => !under || under.some((top) => node >= top.node && node < top.subtreeEnd)
  const low: Vec3 = [Infinity, Infinity, Infinity]
  const high: Vec3 = [-Infinity, -Infinity, -Infinity]
  const point = newVec3()
  const include = (x: number, y: number, z: number): void => {
    if (!Number.isFinite(x + y + z)) return
    vec3.transformQuat(point, vec3.set(point, x, y, z), rotation)
    vec3.min(low, low, point)
    vec3.max(high, high, point)
  }

  const { positionsInFile, owners } = surface
  for (let vertex = 0, at = 0; vertex < owners.length; vertex++, at += 3) {
    if (isMeasured(owners[vertex])) include(positionsInFile[at], positionsInFile[at + 1], positionsInFile[at + 2])
  }
  const isOfSkin = low[0] <= high[0]
  for (const bone of bones) {
    if (isMeasured(bone.node) && (!isOfSkin || bone.ownVertices > 0)) include(...bone.inFile)
  }
  return low[0] <= high[0] ? { low, high, isOfSkin } : null
}
