// Parts whose meshes are made here: primitives, and the pieces of a cut image.
import { mat4, vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import { shapeOf } from '../../document/build.ts'
import type { Actor, AssetId, Shape } from '../../document/document.ts'
import { choiceField, flagField, newNameField, positionField, sizeField, textField } from '../../document/fields.ts'
import { freeName } from '../../document/names.ts'
import { readPlainModel } from '../../formats/gltf/read-model.ts'
import { cutCutOut, isCutOut, withCrispPixels, withoutPixels } from '../../formats/image/cut-out.ts'
import { PRIMITIVE_SHAPES, primitiveGlb } from '../../formats/primitives.ts'
import { newVec3 } from '../../math/geometry.ts'
import { identityMatrix, inverseOf, type Matrix, product } from '../../math/matrix.ts'
import { mirroredName } from '../../rig/mirror.ts'
import { type Bounds, boundsInScene, type MeshPart, partsOf } from '../../rig/parts.ts'
import { defineCommand } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { buildableActor } from './bones.ts'
import { moveBy } from './build-draft.ts'
import { attachPart, LAYER_METRES, partFields, partNamed } from './parts.ts'
import { rebuild } from './rebuild.ts'

const MOST_OUTLINE_POINTS = 5000

export const addPart = defineCommand(
  z.strictObject({
    ...actorFields,
    name: newNameField,
    shape: choiceField(PRIMITIVE_SHAPES),
    size: sizeField.default([0.3, 0.3, 0.3]),
    position: positionField,
    joint: textField.optional(),
  }),
  (document, { name, shape, size, position, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const added = rebuild(document, actor, assets, (draft) => {
      const inScene = mat4.fromTranslation(identityMatrix(), position) as Matrix
      draft.add({
        name,
        parent: null,
        inScene,
        kind: 'other',
        shape: shapeFrom(primitiveGlb(shape, size), null, assets),
      })
    })
    const { joint } = command
    return joint === undefined ? added : attachPart.apply(added, { actor: actor.name, part: name, joint }, assets)
  },
)

/** What lies within the outline becomes a part of its own, one layer in front. Both lose any weights. */
export const cutPart = defineCommand(
  z.strictObject({
    ...partFields,
    outline: z
      .array(positionField)
      .min(3, { error: 'must have at least three points' })
      .max(MOST_OUTLINE_POINTS, { error: `must have at most ${MOST_OUTLINE_POINTS} points` }),
    name: newNameField.optional(),
  }),
  (document, { outline, name, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const part = partNamed(actor, command.part, assets)
    const picture = pictureOf(actor, part, assets)
    const glb = assets.bytes(shapeOf(actor, part.node).model)
    return rebuild(document, actor, assets, (draft) => {
      const rest = draft.nodes[part.node]
      const sceneToMesh = inverseOf(rest.inScene)
      const outlineInMesh = outline.map((point): [number, number] => {
        const [x, y] = vec3.transformMat4(newVec3(), point, sceneToMesh)
        return [x, y]
      })
      const { inside, outside } = cutCutOut(glb, outlineInMesh)
      rest.shape = shapeFrom(withoutPixels(outside), picture, assets)
      rest.weights = []
      const piece = draft.add({
        name: name ?? freeName(draft.all, rest.name.replace(/ \d+$/, '')),
        parent: rest.parent,
        inScene: rest.inScene.slice(),
        kind: 'other',
        shape: shapeFrom(withoutPixels(inside), picture, assets),
      })
      const [front, own] = [undefined, part].map((each) => boundsInScene(draft.model, actor.fileToScene, each).high[2])
      if (actor.rig.isFlat) moveBy(piece, [0, 0, front + LAYER_METRES - own])
    })
  },
)

/** Copies an image to the other side of the largest other part, turned over. The copy is loose. */
export const mirrorPart = defineCommand(
  z.strictObject({ ...partFields, name: newNameField.optional() }),
  (document, { name, ...command }, assets) => {
    const actor = buildableActor(document, command.actor)
    const part = partNamed(actor, command.part, assets)
    checkIsImage(actor, part, assets)
    return rebuild(document, actor, assets, (draft) => {
      const boundsOf = (each: MeshPart): Bounds => boundsInScene(draft.model, actor.fileToScene, each)
      const areaOf = ({ low, high }: Bounds): number => (high[0] - low[0]) * (high[1] - low[1])
      const others = partsOf(draft.model).filter((other) => other !== part)
      const [body] = others.map(boundsOf).sort((a, b) => areaOf(b) - areaOf(a))
      const middleX = body?.centre[0] ?? boundsOf(part).high[0]
      const across = mat4.fromTranslation(identityMatrix(), [2 * middleX, 0, LAYER_METRES / 2])
      draft.add({
        name: name ?? freeName(draft.all, mirroredName(part.name)),
        parent: null,
        inScene: product(mat4.scale(across, across, [-1, 1, 1]) as Matrix, draft.nodes[part.node].inScene),
        kind: 'other',
        shape: shapeOf(actor, part.node),
      })
    })
  },
)

/** Whether an image's pixels are drawn as sharp squares. */
export const setPixels = defineCommand(
  z.strictObject({ ...partFields, crisp: flagField }),
  (document, command, assets) => {
    const actor = buildableActor(document, command.actor)
    const part = partNamed(actor, command.part, assets)
    const picture = withCrispPixels(assets.bytes(pictureOf(actor, part, assets)), command.crisp)
    const shape = { ...shapeOf(actor, part.node), picture: assets.addModel(picture, readPlainModel(picture)) }
    return rebuild(document, actor, assets, ({ nodes }) => void Object.assign(nodes[part.node], { shape }))
  },
)

function checkIsImage(actor: Actor, { name, node }: MeshPart, assets: Assets): void {
  if (!isCutOut(assets.bytes(shapeOf(actor, node).model))) throw new Error(`${name} is not an image.`)
}

function pictureOf(actor: Actor, part: MeshPart, assets: Assets): AssetId {
  checkIsImage(actor, part, assets)
  const { model, picture } = shapeOf(actor, part.node)
  return picture ?? model
}

function shapeFrom(glb: Uint8Array, picture: AssetId | null, assets: Assets): Shape {
  const model = readPlainModel(glb)
  return { model: assets.addModel(glb, model), node: model.patches[0]?.node ?? 0, picture }
}
