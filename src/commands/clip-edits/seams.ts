// How the two ends of a clip differ, channel by channel.

import { vec3 } from 'gl-matrix'
import { type Ends, endTimesOf, offsetBetween } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { travelOfNode } from '../../evaluate/base-animation.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { statureOf } from '../../rig/stature.ts'
import type { ChannelRef } from '../key-destination.ts'
import { drivenChannelsOf, freeShareOf, sceneOf, storedValueOf } from './channels.ts'

/** In body sizes. A body that ends nearer than this to where it began has only swayed. */
const LEAST_TRAVEL = 0.12

export interface Closing {
  actor: Actor
  seconds: number
  blendSeconds: number
  assets: Assets
}

export type Travel = ReturnType<typeof travelOf>

export interface Seam extends ChannelRef {
  /** With the travel taken out. */
  ends: Ends
  /** How much of what the layers do shows through its pins, at the start and at the end. */
  freeShares: number[]
}

/** How far the root goes over the ground, the hips go from the root, and so the whole actor goes. */
export function travelOf(document: ProjectDocument, { actor, seconds, assets }: Closing) {
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const [start, end] = [0, seconds].map((time) => {
    scene.evaluateWithControls(time)
    const places = ['root', 'hips'].map((control) =>
      control === 'hips' && actor.rig.hips === null
        ? newVec3()
        : storedValueOf(evaluator, { control, channel: 'position' }),
    )
    return { places, rotation: [...evaluator.actorSpace.rotation] }
  })
  const least = LEAST_TRAVEL * statureOf(assets.modelOf(actor), actor.fileToScene).extent
  const [ofRoot, ofHips] = start.places.map((place, i): Vec3 => {
    const [x, , z] = offsetBetween(place, end.places[i])
    // A prop that is moved has not gone for a walk.
    return actor.rig.hips !== null && Math.hypot(x, z) > least ? [x, 0, z] : newVec3()
  })
  const inScene = vec3.add(newVec3(), ofRoot, vec3.transformQuat(newVec3(), ofHips, start.rotation)) as Vec3
  return { ofRoot, ofHips, inScene }
}

/** Of the channels that something drives, in their groups. */
export function seamsOf(document: ProjectDocument, { actor, seconds, assets }: Closing, travel: Travel): Seam[][] {
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const groups = drivenChannelsOf(evaluator)
  const rows = endTimesOf(seconds).map((time) => {
    scene.evaluateWithControls(time)
    return new Map(groups.flat().map((ref) => [ref, storedValueOf(evaluator, ref)]))
  })
  const seamOf = (ref: ChannelRef): Seam => {
    const ends = rows.map((row) => row.get(ref)) as Ends
    const { role, node } = evaluator.control(ref.control)
    if (ref.channel === 'position' && role !== 'shoulder') {
      const moved = offsetBetween(ends[0], ends[3]) as Vec3
      const own =
        role === 'joint' && node !== null
          ? travelOfNode(node, moved, travel.ofHips, actor, assets.modelOf(actor))
          : role === 'root'
            ? travel.ofRoot
            : travel.ofHips
      for (const end of ends.slice(2)) vec3.subtract(end, end, own ?? newVec3())
    }
    return { ...ref, ends, freeShares: [0, seconds].map((time) => freeShareOf(evaluator, ref, time)) }
  }
  return groups.map((group) => group.map(seamOf))
}
