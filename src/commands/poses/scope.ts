// Which controls an edit of a pose is for.
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor } from '../../document/document.ts'
import { textField } from '../../document/fields.ts'
import { findNamed } from '../../document/names.ts'
import { controlOf } from '../../document/queries.ts'
import { type Control, isFingerRole, isOnFace, nodeOf } from '../../rig/controls.ts'
import { type Chain, endOf } from '../../rig/rig.ts'
import { isWithin, pathBetween } from '../../rig/skeleton.ts'

export const scopeFields = {
  controls: z.array(textField).min(1, { error: 'must name a control' }).optional(),
  /** "upper", "lower", "hands", "face", or the name of a chain. */
  part: textField.optional(),
}

export interface Scope {
  has(control: Control): boolean
  /** Each control was named, and so goes to its place even if nothing set it there. */
  isNamed: boolean
}

/** With neither field, the whole pose. That leaves out root, which says where the actor stands. */
export function scopeOf(
  actor: Actor,
  { controls, part }: { controls?: string[]; part?: string },
  assets: Assets,
): Scope {
  if (controls && part !== undefined) throw new Error('Give either "controls" or "part", not both.')
  if (controls) {
    const names = new Set(controls.map((name) => controlOf(actor, name, assets).name))
    return { has: ({ name }) => names.has(name), isNamed: true }
  }
  const { rig } = actor
  const { skeleton } = assets.modelOf(actor)
  const isUnder = (control: Control, tops: readonly number[]): boolean => {
    const node = isOnFace(control) ? null : nodeOf(control, rig)
    return node !== null && tops.some((top) => isWithin(skeleton, node, top))
  }
  const topsOf = (chain: Chain): number[] => [chain.clavicle ?? chain.joints[0], ...chain.carried]
  const arms = rig.chains.filter(({ type }) => type === 'arm')
  const top = rig.chest ?? rig.head
  const spine = rig.hips === null || top === null ? [] : pathBetween(skeleton, rig.hips, top).slice(1)
  // Some rigs hang the legs from the first joint of the spine.
  const legs = rig.body === 'quadruped' ? [] : rig.chains.filter(({ type }) => type === 'leg').flatMap(topsOf)
  const isUpper = (control: Control): boolean =>
    isUnder(control, [...spine, ...arms.flatMap(topsOf)]) && !isUnder(control, legs)
  const isFinger = (control: Control): boolean =>
    isFingerRole(control.role) ||
    arms.some((arm) => control.node !== null && control.node !== endOf(arm) && isUnder(control, [endOf(arm)]))
  const parts: { name: string; has: Scope['has'] }[] = [
    ...rig.chains.map((chain) => ({ name: chain.name, has: (each: Control) => isUnder(each, topsOf(chain)) })),
    { name: 'upper', has: isUpper },
    { name: 'lower', has: (control) => !isUpper(control) && !isOnFace(control) },
    { name: 'hands', has: isFinger },
    { name: 'face', has: isOnFace },
  ]
  const has = part === undefined ? () => true : findNamed(parts, part, 'part').has
  return { has: (control) => control.role !== 'root' && has(control), isNamed: false }
}
