// Turns a body's pairs of limbs into chains.
import { vec3 } from 'gl-matrix'
import type { Vec3 } from '../math/types.ts'
import { distanceAlong } from '../math/vectors.ts'
import type { Model } from '../rig/model.ts'
import { type Chain, type LimbType, newChain } from '../rig/rig.ts'
import { animalLegOf, type LimbJoints } from './animal-leg.ts'
import type { Body } from './body.ts'
import { type Bone, type BoneTree, carries } from './bones.ts'
import { endOfLimb } from './ends.ts'
import { type Facing, forwardOf, leftOf } from './facing.ts'
import { fingersOf } from './fingers.ts'
import type { LimbPair } from './limb-pair.ts'

/** A joint for a limb that has no hand or foot. The rig calls the k-th `skeleton.names.length + k`. */
export interface AddedEnd {
  /** Unique in the model. */
  name: string
  parent: number
  positionInFile: Vec3
}

export interface NamedPair extends LimbJoints {
  name: 'Arm' | 'Leg' | 'FrontLeg' | 'HindLeg'
  type: LimbType
  pair: LimbPair
}

/** Joints nearer than this share of a limb's length are in the same place. */
const SAME_PLACE = 0.05

/** The pair nearest the head comes first. */
export function namedPairsOf(body: Body, facing: Facing): NamedPair[] {
  if (body.kind === 'biped') {
    return [body.arms, body.legs].flatMap((pair): NamedPair | [] => {
      if (!pair) return []
      const { type, upper, lower, end } = pair
      return { name: type === 'arm' ? 'Arm' : 'Leg', type, pair, bends: [upper, lower], end }
    })
  }
  return body.legs
    .toSorted((a, b) => distanceAlong(forwardOf(facing), a.rootInFile, b.rootInFile))
    .map((pair, i) => ({
      name: i === 0 ? 'FrontLeg' : 'HindLeg',
      type: 'leg',
      pair,
      ...animalLegOf(pair, facing.upInFile, i > 0),
    }))
}

export function chainsOf(
  model: Model,
  tree: BoneTree,
  pairs: readonly NamedPair[],
  facing: Facing,
): { chains: Chain[]; addedEnds: AddedEnd[] } {
  const { names } = model.skeleton
  const addedEnds: AddedEnd[] = []
  const addEnd = (wanted: string, parent: Bone, positionInFile: Vec3): number => {
    let name = wanted
    for (let suffix = 2; names.includes(name); suffix++) name = `${wanted}_${suffix}`
    return names.length + addedEnds.push({ name, parent: parent.node, positionInFile }) - 1
  }

  // No limb carries another, or what another carries.
  const taken = pairs.flatMap(({ bends }) => bends[0])
  const chainOf = ({ name, type, pair, ...joints }: NamedPair, side: 'left' | 'right'): Chain => {
    const at = side === 'left' ? leftOf(pair, facing) : 1 - leftOf(pair, facing)
    const [line, otherLine] = [at, 1 - at].map((which) => pair.twins.map((couple) => couple[which]))
    const bends = joints.bends.map((couple) => couple[at])
    const isLeg = type === 'leg'
    const end = endOfLimb(model, tree, { isLeg, line, otherLine, bends, end: joints.end?.[at] ?? null })
    const carried = end.carried.filter((bone) => !taken.some((other) => carries(bone, other)))
    taken.push(...carried)
    const endName = side + (isLeg ? name.replace('Leg', 'Foot') : 'Hand')
    const hand = joints.end?.[at]
    const fingers = isLeg
      ? []
      : fingersOf({
          branches: hand?.children ?? carried,
          wristInFile: end.inFile,
          armLength: pair.length,
          forwardInFile: forwardOf(facing),
        })
    return newChain({
      name: side + name,
      type,
      side,
      joints: [...bends.map(({ node }) => node), end.joint?.node ?? addEnd(endName, end.parent, end.inFile)],
      clavicle: isLeg ? null : (clavicleOf(line, bends[0], pair.length)?.node ?? null),
      carried: carried.map(({ node }) => node),
      fingers,
    })
  }
  return { chains: pairs.flatMap((pair) => [chainOf(pair, 'left'), chainOf(pair, 'right')]), addedEnds }
}

/** The nearest joint above the upper arm that belongs to this arm alone, and has some length to swing it by. */
function clavicleOf(line: readonly Bone[], upper: Bone, armLength: number): Bone | undefined {
  const above = line.slice(0, line.indexOf(upper))
  return above.findLast((bone) => vec3.distance(bone.inFile, upper.inFile) > SAME_PLACE * armLength)
}
