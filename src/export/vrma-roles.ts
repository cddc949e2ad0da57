// Which joint of a rig is which of VRM's standard bones.
import type { Rest } from '../evaluate/rest.ts'
import { fingerBones, LIMBS, SIDES } from '../formats/vrm/names.ts'
import type { Model } from '../rig/model.ts'
import { type Chain, endOf, FINGER_NAMES, type Rig } from '../rig/rig.ts'
import { isWithin, pathBetween } from '../rig/skeleton.ts'

const TRUNK = ['hips', 'spine', 'chest', 'upperChest']

/** Every way from the hips to a tip, depth first. The eyes are not on one: a VRMA moves them by its look-at. */
export const LINES = [
  [...TRUNK, 'neck', 'head', 'jaw'],
  ...SIDES.flatMap((side) => {
    const arm = [...TRUNK, ...['Shoulder', ...LIMBS.Arm].map((part) => side + part)]
    return FINGER_NAMES.map((finger) => [...arm, ...fingerBones(side, finger)])
  }),
  ...SIDES.map((side) => ['hips', ...[...LIMBS.Leg, 'Toes'].map((part) => side + part)]),
]

export function limbOf({ chains }: Rig, side: string, limb: keyof typeof LIMBS): Chain | undefined {
  const fitting = chains.filter((chain) => chain.side === side && chain.type === limb.toLowerCase())
  return fitting.find(({ name }) => name === side + limb) ?? fitting[0]
}

export function rolesOfRig(rig: Rig, { skeleton }: Model, rest: Rest): Map<string, number> {
  const { hips, chest, head } = rig
  const roles = new Map<string, number>()
  const name = (names: readonly string[], nodes: readonly (number | null | undefined)[]): void => {
    for (const [i, node] of nodes.entries()) if (typeof node === 'number') roles.set(names[i], node)
  }
  name(['hips', 'head'], [hips, head])
  if (hips === null || head === null) return roles
  const between = pathBetween(skeleton, hips, head)
    .slice(1, -1)
    .filter((node) => skeleton.joints.includes(node))
  const spine = between.filter((node) => chest !== null && isWithin(skeleton, chest, node))
  const three = spine.length > 3 ? [spine[0], spine[(spine.length - 1) >> 1], chest] : spine
  name(TRUNK.slice(1), three.length > 0 ? three : [hips])
  name(['neck'], [between[spine.length]])
  for (const side of SIDES) {
    const [arm, leg] = [limbOf(rig, side, 'Arm'), limbOf(rig, side, 'Leg')]
    const sided = (parts: string[]): string[] => parts.map((part) => side + part)
    if (arm) name(sided(['Shoulder', ...LIMBS.Arm]), [arm.clavicle, ...arm.joints.slice(0, 2), endOf(arm)])
    if (leg) name(sided([...LIMBS.Leg, 'Toes']), [...leg.joints.slice(0, 2), endOf(leg), rest.soleOf(leg).toeNodes[0]])
    for (const finger of arm?.fingers ?? []) name(fingerBones(side, finger.name), finger.joints.slice(-3))
  }
  return roles
}
