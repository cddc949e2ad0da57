import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { controlName, jointControl } from '../rig/controls.ts'

export interface WatchedJoint {
  node: number
  /** The control that an animator would take to mend it. */
  control: string
}

/** The joints that tell how a body moves, from the top down. A prop has only its top node. */
export function watchedJointsOf({ actor: { rig }, pose: { skeleton }, controls }: ActorEvaluator): WatchedJoint[] {
  const watched = new Map<number, string>()
  const isBare = rig.hips === null && rig.chains.length === 0
  for (const node of isBare ? skeleton.joints : []) watched.set(node, jointControl('joint', node, skeleton).name)
  for (const { space, control } of controls.joints) watched.set(space.node, control.name)
  for (const chain of rig.chains)
    for (const node of chain.joints.slice(1)) watched.set(node, controlName('target', chain))
  for (const role of ['head', 'chest', 'hips'] as const) if (rig[role] !== null) watched.set(rig[role], role)
  if (watched.size === 0) watched.set(0, 'root')
  return [...watched].map(([node, control]) => ({ node, control })).sort((a, b) => a.node - b.node)
}
