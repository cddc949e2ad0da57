import { quat } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { choiceField, flagField, positionField, rotationField } from '../../document/fields.ts'
import { freeName } from '../../document/names.ts'
import { actorOf, jointOf } from '../../document/queries.ts'
import { fitJoints } from '../../fit/fit-joints.ts'
import { BODIES, TEMPLATES, type Template } from '../../fit/templates.ts'
import { NO_TURN, newQuat } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { boundsInScene, partsOf } from '../../rig/parts.ts'
import { newChain } from '../../rig/rig.ts'
import type { TriangleMesh } from '../../skin/mesh.ts'
import { defineCommand, editActor } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { editRig } from '../edit-rig.ts'
import { stoodAtHome } from '../placement.ts'
import { buildableActor } from './bones.ts'
import { type DraftNode, moveBy } from './build-draft.ts'
import { rebuild } from './rebuild.ts'
import { checkCanBeWeighted } from './store-weights.ts'
import { autoWeights, wholeMeshOf } from './weights.ts'

const fitField = z.strictObject({
  positions: z.record(z.string(), positionField),
  turn: rotationField.default([0, 0, 0, 1]),
  warnings: z.array(z.string()).default([]),
})

/** Gives a mesh with no skin a skeleton, chains and weights, in place of any joints that it has. */
export const fitSkeleton = defineCommand(
  z.strictObject({
    ...actorFields,
    body: choiceField(BODIES),
    /** Where the joints go, if that is known already. */
    fit: fitField.optional(),
    weights: flagField.default(true),
  }),
  (document, { body, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const mesh = meshToFit(actor, assets)
    const { positions, turn, warnings } = command.fit ?? fitJoints(mesh, body)
    const template = TEMPLATES[body]
    const current = (changed: ProjectDocument): Actor => actorOf(changed, actor.name)
    const isCutOut = mesh.partSizes !== undefined
    const jointed = withJoints(document, actor, template, positions, isCutOut, assets)
    const rigged = editRig(jointed, current(jointed), assets, (rig) => {
      const nodeOf = (name: string): number => jointOf(current(jointed), name, assets)
      const chains = template.chains
        .filter(({ joints }) => joints.every((name) => Object.hasOwn(positions, name)))
        // A shrug would shear a drawing's body.
        .map((chain) => (actor.rig.isFlat ? { ...chain, clavicle: null } : chain))
        .map(({ joints, clavicle, ...chain }) =>
          newChain({ ...chain, joints: joints.map(nodeOf), clavicle: clavicle === null ? null : nodeOf(clavicle) }),
        )
      const [hips, chest, head] = [template.hips, template.chest, template.head].map(nodeOf)
      Object.assign(rig, { body, hips, chest, head, chains })
    })
    const stood = editActor(rigged, actor, (changed) => {
      changed.warnings = [...assets.model(actor.model).warnings, ...warnings]
      if (!quat.exactEquals(turn, NO_TURN)) changed.fileToScene = stoodUp(actor, turn, assets)
    })
    return command.weights ? autoWeights.apply(stood, { actor: actor.name }, assets) : stood
  },
)

export function meshToFit(actor: Actor, assets: Assets): TriangleMesh {
  const model = assets.modelOf(actor)
  if (assets.model(actor.model).patches.some(({ skin }) => skin))
    throw new Error(`${actor.name} came with a skeleton and a skin. Say which joints are its limbs instead.`)
  checkCanBeWeighted(model)
  return wholeMeshOf(actor, model)
}

function withJoints(
  document: ProjectDocument,
  actor: Actor,
  template: Template,
  positions: Record<string, Vec3>,
  isCutOut: boolean,
  assets: Assets,
): ProjectDocument {
  return rebuild(document, actor, assets, (draft) => {
    const parts = new Set(partsOf(draft.model).map(({ node }) => draft.nodes[node]))
    const names = template.joints.map(({ name }) => ({ name }))
    for (const node of draft.nodes) {
      if (node.kind !== 'other' && !parts.has(node)) draft.remove(node)
      if (names.some(({ name }) => name === node.name))
        node.name = freeName([...draft.all, ...names], `${node.name} mesh`)
      node.kind = 'other'
      node.weights = []
    }
    const added = new Map<string | null, DraftNode>()
    for (const { name, parent } of template.joints)
      if (Object.hasOwn(positions, name))
        added.set(name, draft.addJoint(name, added.get(parent) ?? null, positions[name]))
    // Its parts were put together wherever there was room.
    const { low, centre } = boundsInScene(draft.model, actor.fileToScene)
    if (isCutOut) for (const node of draft.all) moveBy(node, [actor.home[0] - centre[0], actor.home[1] - low[1], 0])
  })
}

/** Turned, and then standing on the ground over its home. */
function stoodUp(actor: Actor, turn: Quat, assets: Assets): Actor['fileToScene'] {
  const rotation = quat.normalize(newQuat(), quat.multiply(newQuat(), turn, actor.fileToScene.rotation)) as Quat
  return stoodAtHome(actor, assets.modelOf(actor), rotation, actor.fileToScene.scale)
}
