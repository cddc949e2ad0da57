// Meshes, primitives and images as parts of an actor. Attaching one never moves it.
import { mat4, quat, vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import { shapeOf } from '../../document/build.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { newNameField, numberField, positionField, rotationField, textField } from '../../document/fields.ts'
import { findNamed, freeName } from '../../document/names.ts'
import { actorOf, jointOf } from '../../document/queries.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import { identityMatrix, inverseOf, type Matrix, product } from '../../math/matrix.ts'
import { INFLUENCES } from '../../rig/model.ts'
import { boundsInScene, type MeshPart, partsOf } from '../../rig/parts.ts'
import { patchesOf } from '../../rig/surface.ts'
import { removeActor } from '../actors.ts'
import { defineCommand } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { buildableActor } from './bones.ts'
import { BuildDraft, canHangFrom, type DraftNode, moveBy } from './build-draft.ts'
import { rebuild } from './rebuild.ts'
import { WeightEdit } from './store-weights.ts'

const factorField = numberField(0.001, 1000)

export const partFields = { ...actorFields, part: textField }

/** Flat parts lie this far in front of each other, so that the later one is drawn on top. */
export const LAYER_METRES = 0.002

export function partNamed(actor: Actor, name: string, assets: Assets): MeshPart {
  return findNamed(partsOf(assets.modelOf(actor)), name, 'part')
}

/** Takes every mesh of another actor, where it stands, and removes that actor. */
export const addParts = defineCommand(
  z.strictObject({ ...actorFields, from: textField, joint: textField.optional() }),
  (document, command, assets) => {
    const [actor, other] = [buildableActor(document, command.actor), actorOf(document, command.from)]
    if (other === actor) throw new Error(`${actor.name} has its own parts already.`)
    const names: string[] = []
    const { model, nodes } = new BuildDraft(other, assets)
    const parts = partsOf(model)
    if (parts.length === 0) throw new Error(`${other.name} has no mesh to add.`)
    const joined = rebuild(document, actor, assets, (draft) => {
      const front = boundsInScene(draft.model, actor.fileToScene).high[2]
      for (const { node, name } of parts) {
        // A skin is left behind, so its mesh lies as its first joint held it.
        const binding = patchesOf(model, node)[0].skin?.binding
        const added = draft.add({
          name: freeName(draft.all, parts.length === 1 ? other.name : name),
          parent: null,
          inScene: binding ? product(nodes[binding.nodes[0]].inScene, binding.meshToNodes[0]) : nodes[node].inScene,
          kind: 'other',
          shape: shapeOf(other, node),
        })
        names.push(added.name)
        if (actor.rig.isFlat && other.rig.isFlat) moveBy(added, [0, 0, front + LAYER_METRES - other.home[2]])
      }
    })
    const { joint } = command
    const attach = (before: ProjectDocument, part: string): ProjectDocument =>
      joint === undefined ? before : attachPart.apply(before, { actor: actor.name, part, joint }, assets)
    return removeActor.apply(names.reduce(attach, joined), { actor: other.name }, assets)
  },
)

/** Makes a part ride on a joint, in place of any weights that it has. With no joint, it rides on the actor. */
export const attachPart = defineCommand(
  z.strictObject({ ...partFields, joint: textField.nullable() }),
  (document, command, assets) => {
    const actor = buildableActor(document, command.actor)
    const { name, node, firstVertex, vertexCount } = partNamed(actor, command.part, assets)
    const joint = command.joint === null ? -1 : jointOf(actor, command.joint, assets)
    return rebuild(document, actor, assets, (draft) => {
      const [part, carrier] = [draft.nodes[node], draft.nodes[joint] ?? null]
      const hasSkinInFile =
        part.shape === 'own' && patchesOf(assets.model(actor.model), part.id).some(({ skin }) => skin)
      // Weights hold what a node's transform cannot.
      if (!hasSkinInFile && (!carrier || part.kind !== 'other' || canHangFrom(part, carrier))) {
        Object.assign(part, { parent: carrier, weights: [] } satisfies Partial<DraftNode>)
        return
      }
      if (!carrier) throw new Error(`${name} came with a skin, so it needs a joint.`)
      const edit = new WeightEdit(draft)
      for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++)
        for (let i = 0; i < INFLUENCES; i++) edit.set(vertex, i, carrier, i === 0 ? 1 : 0)
      edit.store(assets)
    })
  },
)

/** `position` is where the middle of the box round it goes. `turn` and `scale` act about that, on what it has now. */
export const setPart = defineCommand(
  z.strictObject({
    ...partFields,
    name: newNameField.optional(),
    position: positionField.optional(),
    turn: rotationField.default([0, 0, 0, 1]),
    scale: factorField.default(1),
    /** Along its own axes. */
    stretch: z.tuple([factorField, factorField, factorField], { error: 'must be three numbers' }).default([1, 1, 1]),
  }),
  (document, { name, position, turn, scale, stretch, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const part = partNamed(actor, command.part, assets)
    return rebuild(document, actor, assets, (draft) => {
      const { centre } = boundsInScene(draft.model, actor.fileToScene, part)
      const change = mat4.fromRotationTranslationScaleOrigin(
        identityMatrix(),
        quat.normalize(newQuat(), turn),
        vec3.subtract(newVec3(), position ?? centre, centre),
        [scale, scale, scale],
        centre,
      ) as Matrix
      const node = draft.splitOffMesh(part.node) ?? draft.nodes[part.node]
      node.name = name ?? node.name
      const centreInPart = vec3.transformMat4(newVec3(), centre, inverseOf(node.inScene))
      const stretching = mat4.fromRotationTranslationScaleOrigin(
        identityMatrix(),
        newQuat(),
        newVec3(),
        stretch,
        centreInPart,
      )
      node.inScene = product(change, node.inScene, stretching as Matrix)
    })
  },
)

export const deletePart = defineCommand(z.strictObject(partFields), (document, command, assets) => {
  const actor = buildableActor(document, command.actor)
  const { node } = partNamed(actor, command.part, assets)
  return rebuild(document, actor, assets, (draft) => {
    const part = draft.nodes[node]
    if (part.kind === 'other') draft.remove(part)
    else Object.assign(part, { shape: 'none', weights: [] } satisfies Partial<DraftNode>)
  })
})
