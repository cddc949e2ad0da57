// A joint's position and turn are stored in local axes, so they must follow when its rest, its parent or its axes change.

import { mat3, quat, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import { carriedValues } from '../../document/built-animations.ts'
import type { AssetId, Part } from '../../document/document.ts'
import { animationOfStored, type StoredAnimation, storeAnimation, timesOf } from '../../document/stored-animation.ts'
import { LOCAL_PARTS, type LocalPart, localPartAt } from '../../math/affine.ts'
import { newQuat } from '../../math/geometry.ts'
import { areAlike } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import type { Quat } from '../../math/types.ts'
import { CHANNEL_WIDTHS, type ChannelName, jointControlNamed } from '../../rig/controls.ts'
import type { Skeleton } from '../../rig/skeleton.ts'
import { betweenAxesOf, betweenParentsOf, type Renumbering } from './renumbering.ts'

type Carry = (value: vec3, isOffset: boolean) => void

export function carryJointValues({ layers, unkeyed }: Part, renumbering: Renumbering, assets: Assets): void {
  for (const { control, channel, stored } of unkeyed) carryOf(control, channel, renumbering)?.(stored, false)
  for (const layer of layers) {
    const isOffset = layer.blend === 'add'
    for (const { control, channel, keys } of layer.kind === 'keys' ? layer.tracks : []) {
      const carry = carryOf(control, channel, renumbering)
      for (const { value, slope } of carry ? keys : []) {
        carry?.(value, isOffset)
        if (slope) carry?.(slope, true)
      }
    }
    for (const { control, tracks } of layer.kind === 'take' ? layer.spans : []) {
      for (const track of tracks) {
        const [carry, width] = [carryOf(control, track.channel, renumbering), CHANNEL_WIDTHS[track.channel]]
        if (!carry) continue
        const made = new Map<AssetId, AssetId>()
        for (const which of ['played', 'raw'] as const) {
          track[which] = remembered(made, track[which], () => {
            const samples = assets.samples(track[which]).slice()
            for (let at = 0; at < samples.length; at += width) carry(samples.subarray(at, at + width), isOffset)
            return assets.addSamples(samples)
          })
        }
      }
    }
  }
}

/** A retargeted animation, carried as a file's own are. */
export function carriedAnimation(stored: StoredAnimation, renumbering: Renumbering, assets: Assets): StoredAnimation {
  const { indexOf, after } = renumbering
  const { tracks } = animationOfStored(stored, assets)
  const carried = tracks.flatMap((track) => {
    const node = indexOf(track.node)
    if (node === undefined) return []
    const betweenParents = betweenParentsOf(track.node, node, renumbering)
    const values = carriedValues({ ...track, node }, track.node, renumbering, betweenParents)
    const roll = track.part === 'rotation' && betweenAxesOf(track.node, renumbering)
    return { ...track, node, values: roll ? rolled(values, restOf(after, node, 'rotation'), roll) : values }
  })
  if (tracks.some(({ values }, i) => values !== carried[i]?.values))
    return storeAnimation(timesOf(stored, assets), carried, assets)
  return { samples: stored.samples, tracks: carried.map(({ node, part }) => ({ node, part })) }
}

/** Local rotations, whose turns away from `rest` are taken into other axes. */
function rolled(rotations: Float32Array, rest: Float64Array, roll: Quat): Float32Array {
  const [values, fromRest] = [rotations.slice(), quat.conjugate(newQuat(), rest)]
  for (let at = 0; at < values.length; at += 4) {
    const value = values.subarray(at, at + 4)
    vec3.transformQuat(value, quat.multiply(value, fromRest, value), roll)
    quat.multiply(value, rest, value)
  }
  return values
}

/** What keeps a joint as far from its new rest as it was from its old. Null where nothing need change. */
function carryOf(control: string, channel: ChannelName, renumbering: Renumbering): Carry | null {
  const { before, after, indexOf } = renumbering
  const node = jointControlNamed(control, before)?.node ?? null
  const index = node === null ? undefined : indexOf(node)
  if (node === null || index === undefined) return null
  if (channel === 'rotation') {
    const roll = betweenAxesOf(node, renumbering)
    return roll && ((turn) => void vec3.transformQuat(turn, turn, roll))
  }
  const [oldRest, newRest] = [restOf(before, node, 'translation'), restOf(after, index, 'translation')]
  const axes = mat3.fromMat4(new Float64Array(9), betweenParentsOf(node, index, renumbering))
  if (areAlike(oldRest, newRest) && areAlike(axes, mat3.create())) return null
  return (value, isOffset) => {
    if (!isOffset) vec3.subtract(value, value, oldRest)
    vec3.transformMat3(value, value, axes)
    if (!isOffset) vec3.add(value, value, newRest)
  }
}

function restOf({ restLocals }: Skeleton, node: number, part: LocalPart): Float64Array {
  const at = localPartAt(node, part)
  return restLocals.subarray(at, at + LOCAL_PARTS[part].width)
}
