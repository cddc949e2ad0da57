// Where the rings of handles lie, in scene space.
import { vec3 } from 'gl-matrix'
import type { ChainStep } from '../evaluate/chain-step.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { across, newVec3, rotateAbout, Y_AXIS, Z_AXIS } from '../math/geometry.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Ring } from './handle.ts'

/** How far an angle ring stands off the elbow or knee, in limb lengths. */
const RING_CLEARANCE = { arm: 0.2, leg: 0.16, simple: 0.3, long: 0.14 }
const ROOT_RING_SHARE_OF_HEIGHT = 0.24
/** In chain lengths. It gives every joint of a straight chain an equal say in where the bulge is. */
const LEAST_BULGE = 0.01

const offset = newVec3()

/**
 * The circle on which a chain's bulge is free to swing, widened to clear the skin.
 * A long chain's bulge is a weighted mean of its joints, so that the ring never hops from one to the next.
 */
export function placeAngleRing(ring: Ring, { chain, line, swivel }: ChainStep, pose: PoseBuffer): void {
  const { root, axis, proceduralBend, reach } = line
  const lastInner = chain.type === 'long' ? Math.max(chain.joints.length - 2, 1) : 1
  let along = 0
  let weights = 0
  let bulge = 0
  for (let i = 1; i <= lastInner; i++) {
    vec3.subtract(offset, pose.positionOf(chain.joints[i], offset), root)
    const jointAlong = vec3.dot(offset, axis)
    const offAxis = vec3.length(across(offset, offset, axis))
    const weight = (offAxis + LEAST_BULGE * reach) ** 4
    along += weight * jointAlong
    weights += weight
    bulge = Math.max(bulge, offAxis)
  }
  vec3.scaleAndAdd(ring.centre, root, axis, weights > 0 ? along / weights : 0)
  ring.radius = bulge + RING_CLEARANCE[chain.type] * reach
  vec3.copy(ring.axis, axis)
  rotateAbout(ring.spoke, proceduralBend, axis, swivel.radians)
}

export function placeRootRing(ring: Ring, { position, rotation }: LiveControl, actorHeight: number): void {
  vec3.copy(ring.centre, position.value)
  vec3.transformQuat(ring.axis, Y_AXIS, rotation.value)
  vec3.transformQuat(ring.spoke, Z_AXIS, rotation.value)
  ring.radius = ROOT_RING_SHARE_OF_HEIGHT * actorHeight
}
