import type { Chain, Rig } from './rig.ts'

/** The same rig on a skeleton whose nodes have other indices. What needs a node that is gone goes too. */
export function renumberRig(rig: Rig, indexOf: (node: number) => number | undefined): Rig {
  const one = (node: number | null): number | null => (node === null ? null : (indexOf(node) ?? null))
  const all = (nodes: readonly number[]): number[] => nodes.flatMap((node) => indexOf(node) ?? [])
  const chains = rig.chains.flatMap((chain): Chain[] => {
    const joints = all(chain.joints)
    if (joints.length < (chain.type === 'long' ? 2 : 3)) return []
    const fingers = chain.fingers
      .map((finger) => ({ ...finger, joints: all(finger.joints) }))
      .filter((finger) => finger.joints.length > 0)
    return [{ ...chain, joints, fingers, clavicle: one(chain.clavicle), carried: all(chain.carried) }]
  })
  const hips = one(rig.hips)
  return {
    ...rig,
    hips,
    chest: hips === null ? null : one(rig.chest),
    head: hips === null ? null : one(rig.head),
    chains,
    pullingJoints: all(rig.pullingJoints).sort((a, b) => a - b),
    limits: rig.limits.flatMap((limit) => all([limit.joint]).map((joint) => ({ ...limit, joint }))),
    springs: rig.springs
      .map((spring) => ({ ...spring, joints: all(spring.joints) }))
      .filter(({ joints }) => joints.length > 0),
  }
}
