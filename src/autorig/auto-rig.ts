import { newQuat } from '../math/geometry.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { bareRig, type Rig } from '../rig/rig.ts'
import { commonAncestor, isWithin, type Skeleton } from '../rig/skeleton.ts'
import { findBody } from './body.ts'
import { boneTreeOf } from './bones.ts'
import { chainsOf } from './chains.ts'
import { facingOf, turnToScene } from './facing.ts'
import { placeFigure } from './placement.ts'
import { findHead, findHips } from './trunk.ts'

const NO_SKELETON = 'No arms or legs were rigged: the model has no skeleton.'
const NO_BODY = 'No arms or legs were rigged: no two matching lines of joints have the shape of limbs.'
const QUADRUPED = 'The legs were not rigged: the character stands on four, and only bipeds get limbs automatically.'

/** A joint for a limb that has no hand or foot. The rig calls the k-th `skeleton.names.length + k`. */
interface AddedEnd {
  /** Unique in the model. */
  name: string
  parent: number
  positionInFile: Vec3
}

interface Rigging {
  rig: Rig
  addedEnds: AddedEnd[]
  fileToScene: Placement
  warnings: string[]
}

/** Finds a model's limbs, hips and head, and the placement that stands it on the ground facing +Z. */
export function autoRig(model: Model): Rigging {
  const { surface } = model
  const tree = boneTreeOf(model)
  const { bones } = tree
  const body = findBody(tree)
  if (!body) {
    // A model of one piece is a prop, which has only its root.
    const isOnePiece = bones.length <= 1
    return {
      rig: { ...bareRig(), hips: isOnePiece ? null : (findHips(tree, null, null)?.node ?? null) },
      addedEnds: [],
      fileToScene: placeFigure({ surface, bones, isUpright: false, standing: null }, newQuat()),
      warnings: [isOnePiece ? NO_SKELETON : NO_BODY],
    }
  }

  const facing = facingOf(body)
  const isBiped = body.kind === 'biped'
  const head = isBiped ? findHead(tree, body, facing) : null
  const hips = findHips(tree, body, head)
  const { chains, warnings } = isBiped ? chainsOf(tree, body, facing) : { chains: [], warnings: [QUADRUPED] }
  const legs = isBiped ? body.legs : null
  // Feet that are parented elsewhere lie outside the hips, so only whole legs can be measured by.
  const hasWholeLegs = chains.some(({ type }) => type === 'leg')
  const standing = hips && legs && hasWholeLegs ? { hips, thighs: legs.upper } : null
  return {
    rig: {
      ...bareRig(),
      body: body.kind,
      chains,
      ...trunkOf(model.skeleton, hips?.node ?? null, head?.node ?? null, chains),
    },
    addedEnds: [],
    fileToScene: placeFigure({ surface, bones, isUpright: legs !== null, standing }, turnToScene(facing)),
    warnings,
  }
}

/** The chest is where the arms and the head part ways. */
function trunkOf(
  skeleton: Skeleton,
  hips: number | null,
  head: number | null,
  chains: Rig['chains'],
): Pick<Rig, 'hips' | 'chest' | 'head'> {
  const underHips = (node: number | null): number | null =>
    hips !== null && node !== null && node !== hips && isWithin(skeleton, node, hips) ? node : null
  const ownHead = underHips(head)
  const shoulders = chains.filter(({ type }) => type === 'arm').map(({ joints }) => joints[0])
  const carried = ownHead === null ? shoulders : [...shoulders, skeleton.parents[ownHead]]
  return { hips, chest: shoulders.length > 0 ? underHips(commonAncestor(skeleton, carried)) : null, head: ownHead }
}
