import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor } from '../../document/document.ts'
import { areWithin, textField } from '../../document/fields.ts'
import { jointOf } from '../../document/queries.ts'
import { newVec3 } from '../../math/geometry.ts'
import { INFLUENCES, type Model } from '../../rig/model.ts'
import { type MeshPart, partsOf } from '../../rig/parts.ts'
import { PoseBuffer } from '../../rig/pose-buffer.ts'
import { jointAbove } from '../../rig/skeleton.ts'
import { autoWeights as weigh } from '../../skin/auto-weights.ts'
import type { TriangleMesh } from '../../skin/mesh.ts'
import { meshOfParts } from '../../skin/mesh-of-parts.ts'
import { defineCommand } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { buildableActor } from './bones.ts'
import { partNamed } from './parts.ts'
import { rebuild } from './rebuild.ts'
import { checkCanBeWeighted, WeightEdit } from './store-weights.ts'

const numbersField = z.custom<ArrayLike<number>>(
  (value) => (Array.isArray(value) || ArrayBuffer.isView(value)) && areWithin(value as ArrayLike<number>, 2 ** 32),
  { error: 'must be a list of numbers' },
)

/** For each vertex, four places in `joints` and their four weights, which are scaled to add up to one. */
export const setWeights = defineCommand(
  z.strictObject({
    ...actorFields,
    /** With none, vertices are numbered through all of the actor's parts. */
    part: textField.optional(),
    vertices: numbersField,
    joints: z.array(textField),
    influences: numbersField,
    weights: numbersField,
  }),
  (document, { vertices, influences, weights, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const part = command.part === undefined ? null : partNamed(actor, command.part, assets)
    const joints = command.joints.map((name) => jointOf(actor, name, assets))
    if ([influences, weights].some(({ length }) => length !== vertices.length * INFLUENCES))
      throw new Error(`"influences" and "weights" must each have ${INFLUENCES} numbers for every vertex.`)
    if (vertices.length === 0) return document
    return rebuild(document, actor, assets, (draft) => {
      const edit = new WeightEdit(draft)
      const { firstVertex, vertexCount } = part ?? { firstVertex: 0, vertexCount: edit.vertexCount }
      for (let row = 0; row < vertices.length; row++) {
        const vertex = vertices[row]
        if (!Number.isInteger(vertex) || vertex < 0 || vertex >= vertexCount)
          throw new Error(`There is no vertex ${vertex}. They are numbered from 0 to ${vertexCount - 1}.`)
        let total = 0
        for (let i = 0, at = row * INFLUENCES; i < INFLUENCES; i++, at++) {
          const joint = draft.nodes[joints[influences[at]]]
          if (!joint) throw new Error(`Vertex ${vertex} has an influence that is no place in "joints".`)
          if (weights[at] < 0) throw new Error(`Vertex ${vertex} has a weight below zero.`)
          edit.set(firstVertex + vertex, i, joint, weights[at])
          total += weights[at]
        }
        if (Math.fround(total) === 0) throw new Error(`Vertex ${vertex} needs some weight on a joint.`)
      }
      edit.store(assets)
    })
  },
)

export type SetWeights = { do: 'setWeights' } & z.output<typeof setWeights.fields>

/** Skins parts to the joints that lie in them: those that are named, or all that do not ride on one joint. */
export const autoWeights = defineCommand(
  z.strictObject({ ...actorFields, parts: z.array(textField).min(1, { error: 'must name a part' }).optional() }),
  (document, command, assets) => {
    const { mesh, joints, commandFor } = weighingOf(buildableActor(document, command.actor), command.parts, assets)
    return setWeights.apply(document, commandFor(weigh(mesh, joints)), assets)
  },
)

/** What automatic weights are worked out from, and what sets them. The work between may be done on another thread. */
export interface Weighing {
  mesh: Parameters<typeof weigh>[0]
  joints: Parameters<typeof weigh>[1]
  commandFor(result: ReturnType<typeof weigh>): SetWeights
}

export function weighingOf(actor: Actor, partNames: readonly string[] | undefined, assets: Assets): Weighing {
  const model = assets.modelOf(actor)
  const { skeleton } = model
  checkCanBeWeighted(model)
  const isOnItsOwn = (node: number): boolean => partsOf(model).some((part) => part.node === node)
  if (skeleton.joints.every(isOnItsOwn))
    throw new Error(`${actor.name} has no joints yet. Draw some, or fit a skeleton.`)
  const parts: readonly MeshPart[] =
    partNames?.map((name) => partNamed(actor, name, assets)) ?? partsOf(model).filter(({ carrier }) => carrier === null)
  if (parts.length === 0) throw new Error(`Every part of ${actor.name} rides on a joint. Choose the part to skin.`)
  const { mesh, vertices } = meshOfParts(model, actor.fileToScene, parts)
  const isPartByPart = !partNames && actor.rig.isFlat
  const pose = new PoseBuffer(skeleton, actor.fileToScene)
  const places = new Map(skeleton.joints.map((node, place) => [node, place]))
  const isBound = boundJointsOf(actor, assets)
  return {
    // A part that rides on a joint is weighed too, to keep that bone from the parts under it.
    mesh: isPartByPart ? wholeMeshOf(actor, model) : mesh,
    joints: skeleton.joints.map((node) => ({
      position: pose.positionOf(node, newVec3()),
      parent: places.get(jointAbove(skeleton, node) ?? -1) ?? -1,
      isBound: isBound(node),
    })),
    commandFor: (result) => {
      const [influences, weights] = [result.joints, result.weights].map((all) =>
        isPartByPart
          ? [...vertices].flatMap((at) => Array.from(all.subarray(INFLUENCES * at, INFLUENCES * (at + 1))))
          : all,
      )
      const joints = skeleton.joints.map((node) => skeleton.names[node])
      return { do: 'setWeights', actor: actor.name, vertices, joints, influences, weights }
    },
  }
}

export function wholeMeshOf({ rig, fileToScene }: Actor, model: Model): TriangleMesh {
  const parts = partsOf(model)
  const { mesh } = meshOfParts(model, fileToScene, parts)
  return rig.isFlat && parts.length > 1 ? { ...mesh, partSizes: parts.map(({ vertexCount }) => vertexCount) } : mesh
}

/** Joints that were drawn here, and those of the file that held its skin: not its poles, sockets and markers. */
function boundJointsOf({ model, build }: Actor, assets: Assets): (node: number) => boolean {
  const { skeleton, surface, patches } = assets.model(model)
  const holders = patches.some(({ skin }) => skin) ? new Set(surface.owners) : null
  return (node) => {
    const id = build?.[node].id ?? node
    return build?.[node].kind !== 'end' && (id >= skeleton.names.length || !holders || holders.has(id))
  }
}
