// Puts a changed skeleton under an actor, and keeps all that refers to its joints true.

import type { Assets } from '../../document/assets.ts'
import type { Built } from '../../document/build.ts'
import type { Actor, Anchor, Part, ProjectDocument } from '../../document/document.ts'
import { isLoosePieces } from '../../document/loose-pieces.ts'
import { boneOf } from '../../document/motion-layer.ts'
import { actorOf, keyTracksOf, spansOf } from '../../document/queries.ts'
import { storedAnimationOf } from '../../document/stored-animation.ts'
import { checkRig } from '../../rig/check-rig.ts'
import { jointControl } from '../../rig/controls.ts'
import { faceControlsOf } from '../../rig/face.ts'
import { renumberRig } from '../../rig/renumber-rig.ts'
import { endOf, type Rig } from '../../rig/rig.ts'
import { pathBetween, type Skeleton } from '../../rig/skeleton.ts'
import { edit, refusingCycles } from '../context.ts'
import { editRig, withoutControls } from '../edit-rig.ts'
import { BuildDraft } from './build-draft.ts'
import { carriedAnimation, carryJointValues } from './carry-joints.ts'
import type { Renumbering } from './renumbering.ts'

/** A joint that goes takes with it its keys, what is fastened to it, and any chain that cannot do without it. */
export function rebuild(
  document: ProjectDocument,
  actor: Actor,
  assets: Assets,
  change: (draft: BuildDraft) => void,
): ProjectDocument {
  const draft = new BuildDraft(actor, assets)
  const wasJoint = draft.nodes.map(({ kind }) => kind !== 'other')
  if (isLoosePieces(document, actor, assets)) for (const node of draft.nodes) node.kind = 'other'
  change(draft)
  const build = draft.finish()
  const indices = new Map(build.map(({ id }, index) => [id, index]))
  const indexOf = (node: number): number | undefined =>
    wasJoint[node] && draft.nodes[node].kind === 'other' ? undefined : indices.get(draft.nodes[node].id)
  return moveOnto(document, actor, assets, { model: actor.model, build }, { indexOf })
}

/** Gives an actor other nodes, which may be of another file. `finish` makes the rest of the same edit. */
export function moveOnto(
  document: ProjectDocument,
  actor: Actor,
  assets: Assets,
  built: Built & Partial<Actor>,
  matching: Omit<Renumbering, 'before' | 'after'>,
  finish?: (draft: ProjectDocument) => void,
): ProjectDocument {
  const [before, after] = [assets.modelOf(actor), assets.modelOf(built)]
  const renumbering: Renumbering = { ...matching, before: before.skeleton, after: after.skeleton }
  // In another file, nobody can be asked to mend a chain first.
  const mended = built.model === actor.model ? (rig: Rig) => rig : withLongChainsMended
  const controlNames = controlNamesOf(renumbering)
  const faces = faceControlsOf(after)
  for (const name of faceControlsOf(before).keys()) if (!faces.has(name)) controlNames.set(name, null)
  const pruned = editRig(document, actor, assets, (rig) => {
    Object.assign(
      rig,
      mended(
        renumberRig(actor.rig, (node) => (renumbering.indexOf(node) === undefined ? undefined : node)),
        before.skeleton,
      ),
    )
    rig.controllers = actor.rig.controllers.filter(({ control }) => controlNames.get(control) !== null)
  })
  const prunedRig = actorOf(pruned, actor.name).rig
  const rig: Rig = {
    ...mended(renumberRig(prunedRig, renumbering.indexOf), after.skeleton),
    controllers: prunedRig.controllers.map((each) => ({
      ...each,
      control: controlNames.get(each.control) ?? each.control,
    })),
  }
  checkChainsHold(rig, renumbering.after)

  const rebuilt = edit(pruned, (changed) => {
    const isHeld = ({ object }: Anchor): boolean => {
      if (object?.actor !== actor.name || object.joint === null) return true
      const joint = renumbering.indexOf(object.joint)
      if (joint !== undefined) object.joint = joint
      return joint !== undefined
    }
    const parts = changed.clips.flatMap((clip) => clip.parts)
    for (const each of changed.actors) if (each.follows.length > 0) each.follows = each.follows.filter(isHeld)
    for (const part of parts) if (part.pins.length > 0) part.pins = part.pins.filter(isHeld)
    const own = Object.assign(actorOf(changed, actor.name), built, { rig })
    for (const follow of own.follows) follow.control = controlNames.get(follow.control) ?? follow.control
    for (const part of parts) {
      if (part.actor !== actor.name) continue
      const stored = storedAnimationOf(part)
      if (stored) part.baseAnimation = carriedAnimation(stored, renumbering, assets)
      carryJointValues(part, renumbering, assets)
      carryPart(part, prunedRig, controlNames, renumbering)
    }
    finish?.(changed)
  })
  return refusingCycles(rebuilt, assets)
}

/** Each long chain takes in whatever now lies between its ends. */
function withLongChainsMended(rig: Rig, skeleton: Skeleton): Rig {
  const chains = rig.chains.map((chain) =>
    chain.type === 'long' ? { ...chain, joints: pathBetween(skeleton, chain.joints[0], endOf(chain)) } : chain,
  )
  return { ...rig, chains }
}

/** The new name of each control that is named for a joint, or null where the joint is gone. */
function controlNamesOf({ before, after, indexOf }: Renumbering): Map<string, string | null> {
  return new Map(
    [...before.names.keys()].flatMap((node) =>
      (['joint', 'pull'] as const).map((role): [string, string | null] => {
        const index = indexOf(node)
        return [
          jointControl(role, node, before).name,
          index === undefined ? null : jointControl(role, index, after).name,
        ]
      }),
    ),
  )
}

function carryPart(part: Part, rigBefore: Rig, names: Map<string, string | null>, renumbering: Renumbering): void {
  const { before, after, indexOf } = renumbering
  const isKept = ({ control }: { control: string }): boolean => names.get(control) !== null
  if (![...keyTracksOf(part), ...spansOf(part)].every(isKept)) part.layers = withoutControls(part.layers, isKept)
  part.unkeyed = part.unkeyed.filter(isKept)
  for (const entry of [...keyTracksOf(part), ...spansOf(part), ...part.unkeyed, ...part.pins])
    entry.control = names.get(entry.control) ?? entry.control
  for (const layer of part.layers)
    if (layer.mask.some((control) => names.get(control) !== control))
      layer.mask = layer.mask.flatMap((control) => (isKept({ control }) ? (names.get(control) ?? control) : []))
  part.links = part.links.filter(({ layer }) => {
    const node = boneOf(layer, rigBefore, before)
    const index = indexOf(node)
    if (index !== undefined && layer.bone === before.names[node]) layer.bone = after.names[index]
    return index !== undefined
  })
}

function checkChainsHold(rig: Rig, skeleton: Skeleton): void {
  for (const chain of rig.chains) {
    try {
      checkRig({ ...rig, hips: null, chest: null, head: null, chains: [chain], controllers: [], springs: [] }, skeleton)
    } catch (cause) {
      throw new Error(`That would break the chain "${chain.name}". Remove the chain first.`, { cause })
    }
  }
  checkRig(rig, skeleton)
}
