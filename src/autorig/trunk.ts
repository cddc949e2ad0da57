// The hips and the chest, found from where the limbs and the head are.
import { vec3 } from 'gl-matrix'
import type { Rig } from '../rig/rig.ts'
import { commonAncestor, isWithin, type Skeleton } from '../rig/skeleton.ts'
import { type Body, pairsOf } from './body.ts'
import { type Bone, type BoneTree, commonCarrier } from './bones.ts'

export function findHips({ bones, isSkinned }: BoneTree, body: Body | null, head: Bone | null): Bone | null {
  if (!body) return commonCarrier(bones.filter((bone) => !isSkinned || bone.ownVertices > 0))
  let hips = commonCarrier([...pairsOf(body).flatMap((pair) => pair.upper), ...(head ? [head] : [])])
  if (body.kind !== 'biped' || !body.legs) return hips
  // A 3ds Max Biped hangs its thighs from the first spine joint, above the pelvis.
  const { rootInFile } = body.legs
  const distanceFromLegs = (bone: Bone): number => vec3.distance(bone.inFile, rootInFile)
  while (hips?.parent?.children.length === 1 && distanceFromLegs(hips.parent) < distanceFromLegs(hips) / 2) {
    hips = hips.parent
  }
  return hips
}

/** The chest is where the arms, or the front legs, and the head part ways. */
export function trunkOf(
  skeleton: Skeleton,
  hips: Bone | null,
  head: Bone | null,
  shoulders: readonly Bone[],
): Pick<Rig, 'hips' | 'chest' | 'head'> {
  const underHips = (node: number): number | null =>
    hips && node !== hips.node && isWithin(skeleton, node, hips.node) ? node : null
  const ownHead = head && underHips(head.node)
  const carried = [...shoulders.map(({ node }) => node), ...(ownHead === null ? [] : [skeleton.parents[ownHead]])]
  const chest = shoulders.length > 0 ? underHips(commonAncestor(skeleton, carried)) : null
  return { hips: hips?.node ?? null, chest, head: ownHead }
}
