// Drawing and editing joints at rest. Positions are in the scene, with the actor at home. No mesh moves.
import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { flagField, newNameField, positionField, textField } from '../../document/fields.ts'
import { freeName } from '../../document/names.ts'
import { actorOf, jointOf } from '../../document/queries.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { Mirror, mirroredName } from '../../rig/mirror.ts'
import { INFLUENCES } from '../../rig/model.ts'
import { partsOf } from '../../rig/parts.ts'
import { defineCommand } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { type BuildDraft, type DraftNode, moveBy, positionOf } from './build-draft.ts'
import { rebuild } from './rebuild.ts'
import { WeightEdit } from './store-weights.ts'

const boneFields = { ...actorFields, joint: textField }
const mirrorField = flagField.default(false)

/** With `mirror`, a joint off the middle gets a twin on the other side, under its parent's twin. */
export const addBone = defineCommand(
  z.strictObject({
    ...actorFields,
    name: newNameField,
    position: positionField,
    parent: textField.optional(),
    mirror: mirrorField,
  }),
  (document, { name, position, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const parent = command.parent === undefined ? null : jointOf(actor, command.parent, assets)
    return rebuild(document, actor, assets, (draft) => {
      draft.addJoint(name, draft.nodes[parent ?? -1] ?? null, position)
      const mirror = command.mirror ? Mirror.of(draft.model, actor) : null
      if (!mirror || mirror.isInMiddle(position)) return
      const twinsParent = parent === null ? null : draft.nodes[mirror.twinOf(parent) ?? parent]
      draft.addJoint(twinNameFor(name, draft), twinsParent, mirror.reflect(position))
    })
  },
)

/** With `mirror`, its twin goes to the mirrored place, and a joint in the middle stays there. */
export const moveBone = defineCommand(
  z.strictObject({ ...boneFields, position: positionField, mirror: mirrorField, children: flagField.default(false) }),
  (document, command, assets) => {
    const actor = buildableActor(document, command.actor)
    const joint = jointOf(actor, command.joint, assets)
    return rebuild(document, actor, assets, (draft) => {
      const moveTo = (node: number, position: Vec3): void => {
        const top = draft.nodes[node]
        const offset = vec3.subtract(newVec3(), position, positionOf(top)) as Vec3
        for (const each of command.children ? draft.subtreeOf(top) : [top]) {
          if (each.kind === 'other') continue
          draft.splitOffMesh(draft.nodes.indexOf(each))
          moveBy(each, offset)
        }
      }
      const mirror = Mirror.of(draft.model, actor)
      const twin = command.mirror ? mirror.twinOf(joint) : null
      const [, y, depth] = command.position
      moveTo(joint, twin === joint ? [positionOf(draft.nodes[joint])[0], y, depth] : command.position)
      if (twin !== null && twin !== joint) moveTo(twin, mirror.reflect(command.position))
    })
  },
)

export const setBone = defineCommand(
  z.strictObject({ ...boneFields, name: newNameField.optional(), parent: textField.nullable().optional() }),
  (document, { name, parent, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    return rebuild(document, actor, assets, ({ nodes }) => {
      const node = nodes[jointOf(actor, command.joint, assets)]
      node.name = name ?? node.name
      if (parent !== undefined) node.parent = parent === null ? null : nodes[jointOf(actor, parent, assets)]
    })
  },
)

/** Copies a joint and those under it to the other side. Twins that are there already are moved. */
export const mirrorBone = defineCommand(z.strictObject(boneFields), (document, command, assets) => {
  const actor = buildableActor(document, command.actor)
  const top = jointOf(actor, command.joint, assets)
  return rebuild(document, actor, assets, (draft) => {
    const { nodes, model } = draft
    const mirror = Mirror.of(model, actor)
    if (mirror.isInMiddle(positionOf(nodes[top])))
      throw new Error(`${command.joint} lies in the middle. Mirror a joint that is on one side.`)
    const made = new Map<DraftNode, DraftNode>()
    const twinOf = (node: DraftNode): DraftNode | undefined =>
      made.get(node) ?? nodes[mirror.twinOf(nodes.indexOf(node)) ?? -1]
    for (const node of draft.subtreeOf(nodes[top]).filter(({ kind }) => kind !== 'other')) {
      const [twin, position] = [twinOf(node), mirror.reflect(positionOf(node))]
      const parent = node.parent && (twinOf(node.parent) ?? node.parent)
      if (twin && twin !== node) twin.inScene.set(position, 12)
      else made.set(node, draft.addJoint(twinNameFor(node.name, draft), parent, position))
    }
  })
})

/** Its children, parts and skin go to the joint above it. */
export const deleteBone = defineCommand(z.strictObject(boneFields), (document, command, assets) => {
  const actor = buildableActor(document, command.actor)
  const joint = jointOf(actor, command.joint, assets)
  return rebuild(document, actor, assets, (draft) => {
    const node = draft.nodes[joint]
    handOnSkin(
      joint,
      draft,
      assets.model(actor.model).patches.some(({ skin }) => skin),
      assets,
    )
    if (!partsOf(draft.model).some((part) => part.node === joint)) return draft.remove(node)
    for (const child of draft.childrenOf(node)) child.parent = node.parent
    node.kind = 'other'
  })
})

function handOnSkin(joint: number, draft: BuildDraft, hasSkinInFile: boolean, assets: Assets): void {
  const node = draft.nodes[joint]
  const skinned = partsOf(draft.model).filter(({ isSkinned }) => isSkinned)
  if (skinned.length === 0) return
  let above = node.parent
  while (above && above.kind !== 'joint') above = above.parent
  const heir =
    above ?? [...draft.subtreeOf(node), ...draft.nodes].find((each) => each !== node && each.kind === 'joint')
  if (!heir && hasSkinInFile) throw new Error(`${node.name} is the last joint that holds the skin.`)
  if (!heir) {
    for (const each of draft.nodes) each.weights = []
    return
  }
  const edit = new WeightEdit(draft)
  const { nodes, weights } = edit.before
  for (const { firstVertex, vertexCount } of skinned) {
    for (let at = firstVertex * INFLUENCES; at < (firstVertex + vertexCount) * INFLUENCES; at++)
      if (nodes[at] === joint && weights[at] > 0)
        edit.set(Math.floor(at / INFLUENCES), at % INFLUENCES, heir, weights[at])
  }
  edit.store(assets)
}

function twinNameFor(name: string, draft: BuildDraft): string {
  const other = mirroredName(name)
  return freeName(draft.all, other === name ? `${name} mirrored` : other)
}

export function buildableActor(document: ProjectDocument, name?: string): Actor {
  const actor = actorOf(document, name)
  if (actor.prop) throw new Error(`${actor.name} is a prop, which has no joints or parts of its own.`)
  return actor
}
