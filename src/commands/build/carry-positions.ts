// A joint's position is stored as its local translation, so it must follow when the joint's rest or parent changes.

import { mat3, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import { carriedValues } from '../../document/built-animations.ts'
import type { AssetId, Part } from '../../document/document.ts'
import { animationOfStored, type StoredAnimation, storeAnimation, timesOf } from '../../document/stored-animation.ts'
import { localPartAt } from '../../math/affine.ts'
import { areAlike, identityMatrix, inverseOf, type Matrix, matrixAt, product } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import { jointControlNamed } from '../../rig/controls.ts'
import type { Skeleton } from '../../rig/skeleton.ts'
import { restMatricesInFile } from '../../rig/surface.ts'

export interface Renumbering {
  before: Skeleton
  after: Skeleton
  /** Nothing, for a joint that is gone. */
  indexOf(joint: number): number | undefined
  /** From the old file's space to the new one's, where the file is another. */
  betweenFiles?: Matrix
}

type Carry = (value: vec3, isOffset: boolean) => void

export function carryJointPositions({ layers, unkeyed }: Part, renumbering: Renumbering, assets: Assets): void {
  for (const { control, channel, stored } of unkeyed)
    if (channel === 'position') carryOf(control, renumbering)?.(stored, false)
  for (const layer of layers) {
    const isOffset = 'blend' in layer && layer.blend === 'add'
    for (const { control, channel, keys } of layer.kind === 'keys' ? layer.tracks : []) {
      const carry = channel === 'position' ? carryOf(control, renumbering) : null
      for (const { value, slope } of carry ? keys : []) {
        carry?.(value, isOffset)
        if (slope) carry?.(slope, true)
      }
    }
    for (const { control, tracks } of layer.kind === 'take' ? layer.spans : []) {
      const [carry, track] = [carryOf(control, renumbering), tracks.find(({ channel }) => channel === 'position')]
      if (!carry || !track) continue
      const made = new Map<AssetId, AssetId>()
      for (const which of ['played', 'raw'] as const) {
        track[which] = remembered(made, track[which], () => {
          const samples = assets.samples(track[which]).slice()
          for (let at = 0; at < samples.length; at += 3) carry(samples.subarray(at, at + 3), isOffset)
          return assets.addSamples(samples)
        })
      }
    }
  }
}

/** A retargeted animation, carried as a file's own are. */
export function carriedAnimation(stored: StoredAnimation, renumbering: Renumbering, assets: Assets): StoredAnimation {
  const { indexOf } = renumbering
  const { tracks } = animationOfStored(stored, assets)
  const carried = tracks.flatMap((track) => {
    const node = indexOf(track.node)
    if (node === undefined) return []
    const betweenParents = betweenParentsOf(track.node, node, renumbering)
    return { ...track, node, values: carriedValues({ ...track, node }, track.node, renumbering, betweenParents) }
  })
  if (tracks.some(({ values }, i) => values !== carried[i]?.values))
    return storeAnimation(timesOf(stored, assets), carried, assets)
  return { samples: stored.samples, tracks: carried.map(({ node, part }) => ({ node, part })) }
}

/** What keeps a joint as far from its new rest as it was from its old. Null where nothing need change. */
function carryOf(control: string, renumbering: Renumbering): Carry | null {
  const { before, after, indexOf } = renumbering
  const node = jointControlNamed(control, before)?.node ?? null
  const index = node === null ? undefined : indexOf(node)
  if (node === null || index === undefined) return null
  const [oldRest, newRest] = [restOf(before, node), restOf(after, index)]
  const betweenParents = betweenParentsOf(node, index, renumbering)
  const axes = mat3.fromMat4(new Float64Array(9), betweenParents)
  if (areAlike(oldRest, newRest) && areAlike(axes, mat3.create())) return null
  return (value, isOffset) => {
    if (!isOffset) vec3.subtract(value, value, oldRest)
    vec3.transformMat3(value, value, axes)
    if (!isOffset) vec3.add(value, value, newRest)
  }
}

function betweenParentsOf(nodeBefore: number, nodeAfter: number, { before, after, betweenFiles }: Renumbering): Matrix {
  return product(
    inverseOf(parentInFile(after, nodeAfter)),
    betweenFiles ?? identityMatrix(),
    parentInFile(before, nodeBefore),
  )
}

function restOf({ restLocals }: Skeleton, node: number): Float64Array {
  return restLocals.subarray(localPartAt(node, 'translation'), localPartAt(node, 'rotation'))
}

/** Every keyed joint asks, for each of its tracks. */
const knownRests = new WeakMap<Skeleton, Float64Array>()

function parentInFile(skeleton: Skeleton, node: number): Matrix {
  const { parents } = skeleton
  const rests = remembered(knownRests, skeleton, () => restMatricesInFile(skeleton))
  return matrixAt(rests, parents[node] < 0 ? parents.length : parents[node])
}
