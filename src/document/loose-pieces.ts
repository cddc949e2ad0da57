import { partsOf } from '../rig/parts.ts'
import { isWithin } from '../rig/skeleton.ts'
import type { Assets } from './assets.ts'
import type { Actor, ProjectDocument } from './document.ts'
import { isPosed } from './queries.ts'

/** Whether an actor has no joints yet, be it as it was opened or put together from parts. */
export function isBare(document: ProjectDocument, actor: Actor, assets: Assets): boolean {
  return actor.build?.every(({ kind }) => kind === 'other') ?? isLoosePieces(document, actor, assets)
}

/** Whether joints were drawn in an actor, and none of its parts moves with them. */
export function isUnbound(actor: Actor, assets: Assets): boolean {
  const parts = actor.build?.some(({ kind }) => kind === 'joint') ? partsOf(assets.modelOf(actor)) : []
  return parts.length > 0 && parts.every(({ isSkinned, carrier }) => !isSkinned && carrier === null)
}

/**
 * Whether an actor is only meshes side by side. Those count as joints for want of others, so that they can be posed,
 * but in Rest mode they are parts, and they stay so once it is built on.
 */
export function isLoosePieces(document: ProjectDocument, actor: Actor, assets: Assets): boolean {
  if (actor.build || actor.rig.chains.length > 0 || isPosed(document, actor)) return false
  const model = assets.modelOf(actor)
  const { skeleton, patches, animations } = model
  if (animations.length > 0 || patches.some(({ skin }) => skin)) return false
  if (patches.length === 0) return skeleton.names.length === 1
  const carriers = [...new Set(partsOf(model).flatMap(({ carrier }) => carrier ?? []))].sort((a, b) => a - b)
  return carriers.every((carrier, i) => i === 0 || !isWithin(skeleton, carrier, carriers[i - 1]))
}
