// A file's own map of a person, as a VRM has.

import { direction } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { FINGER_NAMES, type Finger, type LimbType } from '../rig/rig.ts'
import type { Biped } from './biped.ts'
import { type Bone, type BoneTree, carries } from './bones.ts'
import { type LimbPair, overlap, pairOf } from './limb-pair.ts'
import type { Couple } from './twins.ts'

interface Humanoid {
  /** Each couple has the left joint first. */
  body: Biped
  hips: Bone
  head: Bone
  fingers: Record<'left' | 'right', Finger[]>
}

const LIMB_PARTS = { arm: ['UpperArm', 'LowerArm', 'Hand'], leg: ['UpperLeg', 'LowerLeg', 'Foot'] }
const FINGER_PARTS = ['Metacarpal', 'Proximal', 'Intermediate', 'Distal']

/** Null unless the map names the hips, the head and four whole limbs, each under the one before. */
export function humanoidOf({ humanoid }: Model, { bones }: BoneTree): Humanoid | null {
  if (humanoid.size === 0) return null
  const byNode = new Map(bones.map((bone) => [bone.node, bone]))
  const boneOf = (part: string): Bone | undefined => byNode.get(humanoid.get(part) ?? -1)
  const coupleOf = (part: string): Couple[] => {
    const [left, right] = [boneOf(`left${part}`), boneOf(`right${part}`)]
    return left && right ? [[left, right]] : []
  }
  const [hips, head] = [boneOf('hips'), boneOf('head')]
  if (!hips || !head || !descends([hips, head])) return null

  const limbsOf = (type: LimbType): LimbPair | null => {
    const fits = (twins: Couple[]): boolean =>
      [0, 1].every((side) => {
        const line = twins.map((couple) => couple[side])
        return descends([hips, ...line]) && !carries(line[0], head) && !carries(line[0], twins[0][1 - side])
      })
    const joints = LIMB_PARTS[type].flatMap(coupleOf)
    if (joints.length < 3 || !fits(joints)) return null
    const whole = type === 'arm' ? [...coupleOf('Shoulder'), ...joints] : [...joints, ...coupleOf('Toes')]
    return pairOf(type, fits(whole) ? whole : joints, joints[0], joints[1], joints[2])
  }
  const [arms, legs] = [limbsOf('arm'), limbsOf('leg')]
  if (!arms || !legs || overlap(arms, legs)) return null

  const fingersOn = (side: 'left' | 'right'): Finger[] =>
    FINGER_NAMES.flatMap((name) => {
      const stem = side + name[0].toUpperCase() + name.slice(1)
      const line = FINGER_PARTS.flatMap((part) => boneOf(stem + part) ?? [])
      const fits = line.length > 0 && descends([boneOf(`${side}Hand`) as Bone, ...line])
      return fits ? { name, joints: line.map(({ node }) => node) } : []
    })
  const body: Biped = { kind: 'biped', arms, legs, upInFile: direction(legs.tipInFile, arms.rootInFile), doubt: 0 }
  return { body, hips, head, fingers: { left: fingersOn('left'), right: fingersOn('right') } }
}

function descends(line: readonly Bone[]): boolean {
  return line.slice(1).every((bone, i) => bone !== line[i] && carries(line[i], bone))
}
