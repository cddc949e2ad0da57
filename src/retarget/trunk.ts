import { affineOfPlacement, transformPoint } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { offset } from '../math/vectors.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Body, lowestOf, outermostOf } from './body.ts'
import { straightenTrunk } from './neutral.ts'
import { type Bodies, lineBetween, linePairs, type Pair, pairOf } from './pairs.ts'

const MOST_VERTICES = 2000

/** The spine, the neck, and tails and other long chains of one name, with parents first. */
export function trunkPairsOf(bodies: Bodies): Pair[] {
  const [source, target] = bodies
  const stations = (['chest', 'head'] as const).filter((part) => bodies.every(({ actor }) => actor.rig[part] !== null))
  const [theirs, ours] = bodies.map((body) => {
    const nodes = [body.pelvis, ...stations.map((part) => body.actor.rig[part] ?? body.pelvis)]
    return nodes.slice(1).map((node, i) => lineBetween(body, nodes[i], node))
  })
  if (source.isCapture && source.isBiped) straightenTrunk(source, theirs[0] ?? [source.pelvis], theirs[1] ?? [])
  const tails = target.actor.rig.chains.flatMap(({ name, type, joints }) => {
    const other = source.chainNamed(name)
    return other?.type === type && (type === 'long' || type === 'simple') ? linePairs(bodies, other.joints, joints) : []
  })
  const pairs = [
    ...tails,
    pairOf(target.actor.rig.hips ?? target.pelvis, source.pelvis),
    ...ours.flatMap((line, i) => linePairs(bodies, theirs[i], line)),
    pairOf(target.pelvis, source.pelvis),
  ]
  return [...new Map(pairs.map((pair) => [pair.node, pair])).values()].sort((a, b) => a.node - b.node)
}

/** The outermost skin of the chest and the head, which on a large-headed character meets the floor first. */
export class TrunkOutline {
  private readonly body: Body
  private readonly parts: { node: number; fromJoint: Vec3[] }[]

  constructor(body: Body) {
    const { rig, fileToScene } = body.actor
    const { skeleton, surface } = body.model
    const matrix = affineOfPlacement(fileToScene)
    const joints = new Set(skeleton.joints)
    const stride = Math.ceil(surface.owners.length / MOST_VERTICES)
    const waist = body.atRest(rig.chest ?? body.pelvis)[1]
    this.body = body
    this.parts = [rig.chest ?? [], rig.head ?? []].flat().map((node) => {
      const skin = [newVec3()]
      for (let vertex = 0; vertex < surface.owners.length; vertex += stride) {
        const owner = surface.owners[vertex]
        if ((joints.has(owner) ? owner : skeleton.parents[owner]) !== node) continue
        const point = Array.from(surface.positionsInFile.subarray(3 * vertex, 3 * vertex + 3)) as Vec3
        transformPoint(point, point, matrix, 0)
        // A cape or long hair may sweep the floor.
        if (!body.isBiped || point[1] > waist) skin.push(offset(body.atRest(node), point))
      }
      return { node, fromJoint: outermostOf(skin) }
    })
  }

  lowestIn(pose: PoseBuffer): number {
    const heights = this.parts.map(
      ({ node, fromJoint }) => pose.positionOf(node, newVec3())[1] + lowestOf(fromJoint, this.body.turnOf(node, pose)),
    )
    return Math.min(this.body.centreIn(pose)[1], ...heights)
  }
}
