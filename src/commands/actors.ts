import { quat, vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import { type Actor, type Anchor, PROP_SHAPES, type ProjectDocument } from '../document/document.ts'
import {
  choiceField,
  flagField,
  fovField,
  newNameField,
  numberField,
  positionField,
  rotationField,
  sizeField,
} from '../document/fields.ts'
import { checkNameIsFree } from '../document/names.ts'
import { actorOf, isCamera, isPosed } from '../document/queries.ts'
import { turnsFromFront } from '../evaluate/home.ts'
import { propModel } from '../formats/prop-model.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { levelLook } from '../math/look.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import { bareRig } from '../rig/rig.ts'
import { defineCommand, edit } from './context.ts'
import { actorFields } from './control-values.ts'
import { placeFile } from './placement.ts'

export const addProp = defineCommand(
  z.strictObject({
    name: newNameField,
    shape: choiceField(PROP_SHAPES),
    size: sizeField.default([0.3, 0.3, 0.3]),
    position: positionField,
    rotation: rotationField.default([0, 0, 0, 1]),
    ground: flagField.default(false),
  }),
  (document, { shape, size, ...placed }, assets) => withProp(document, { shape, size }, placed, assets),
)

/** With no turn, it looks along -Z. */
export const addCamera = defineCommand(
  z.strictObject({
    name: newNameField,
    position: positionField,
    rotation: rotationField.optional(),
    lookAt: positionField.optional(),
    fovDegrees: fovField.default(40),
  }),
  (document, { name, position, rotation, lookAt, fovDegrees }, assets) => {
    if (rotation && lookAt) throw new Error('Give a camera "rotation" or "lookAt", not both.')
    if (lookAt && vec3.equals(lookAt, position)) throw new Error('A camera cannot look at its own position.')
    const turn = lookAt ? levelLook(vec3.subtract(newVec3(), lookAt, position)) : (rotation ?? newQuat())
    const placed = { name, position, rotation: turn, ground: false }
    return withProp(document, { shape: 'camera', fovDegrees }, placed, assets)
  },
)

/** What holds for an actor in every clip. `home` is where it stands with no keys; `turn` and `scale` act about that. */
export const setActor = defineCommand(
  z.strictObject({
    ...actorFields,
    name: newNameField.optional(),
    ground: flagField.optional(),
    size: sizeField.optional(),
    fovDegrees: fovField.optional(),
    home: positionField.optional(),
    turn: rotationField.optional(),
    scale: numberField(0.001, 1000).optional(),
    /** Forgets what was said of the model when it was opened, as once it has been rigged by hand. */
    clearWarnings: flagField.optional(),
  }),
  (document, { name, ground, size, fovDegrees, home, turn, scale, ...command }, assets) => {
    const old = actorOf(document, command.actor)
    if (name !== undefined && name !== old.name) checkNameIsFree(document.actors, name, 'an actor')
    if (ground && assets.modelOf(old).surface.triangles.length === 0) {
      throw new Error(`${old.name} cannot be ground: it has no triangles, or too many.`)
    }
    if ((turn || scale) && isPosed(document, old)) {
      throw new Error(`${old.name} cannot be turned or scaled at home once it has been posed. Key its root instead.`)
    }
    const unitTurn = quat.normalize(newQuat(), turn ?? newQuat()) as Quat
    if (turn && turnsFromFront(old, assets.modelOf(old), unitTurn))
      throw new Error(
        `${old.name} must face front at home, or its limbs would bend the wrong way. Key its root to turn it.`,
      )
    if (size && !old.prop) throw new Error(`${old.name} is an imported model, which has no size to set. Use "scale".`)
    if ((size || scale) && isCamera(old))
      throw new Error(`${old.name} is a camera, which has no size to set. Use "fovDegrees".`)
    if (fovDegrees && !isCamera(old)) throw new Error(`${old.name} is not a camera, so it has no "fovDegrees".`)
    return edit(document, (draft) => {
      const actor = actorOf(draft, old.name)
      if (ground !== undefined) actor.isGround = ground
      if (command.clearWarnings) actor.warnings = []
      if (fovDegrees && isCamera(actor)) actor.prop.fovDegrees = fovDegrees
      if (size && old.prop && old.prop.shape !== 'camera') Object.assign(actor, shaped({ ...old.prop, size }, assets))
      if (home) actor.home = home
      if (home || turn || scale) placeFile(draft, old, rehomed(old, home ?? old.home, unitTurn, scale ?? 1))
      if (name === undefined) return
      for (const { object } of anchorsOf(draft)) if (object?.actor === old.name) object.actor = name
      for (const part of draft.clips.flatMap(({ parts }) => parts)) if (part.actor === old.name) part.actor = name
      actor.name = name
    })
  },
)

/** What was fastened to it is let go. */
export const removeActor = defineCommand(z.strictObject(actorFields), (document, command) => {
  const { name } = actorOf(document, command.actor)
  const actors = document.actors.filter((actor) => actor.name !== name)
  if (actors.every(({ prop }) => prop !== null))
    throw new Error('A project keeps at least one actor that is not a prop.')
  const isKept = ({ object }: Anchor): boolean => object?.actor !== name
  // Scripts and exports speak of the first actor, which should not turn out to be a box.
  return edit(
    { ...document, actors: actors.toSorted((a, b) => Number(a.prop !== null) - Number(b.prop !== null)) },
    (draft) => {
      for (const actor of draft.actors) if (!actor.follows.every(isKept)) actor.follows = actor.follows.filter(isKept)
      for (const clip of draft.clips) {
        clip.parts = clip.parts.filter((part) => part.actor !== name)
        for (const part of clip.parts) part.pins = part.pins.filter(isKept)
      }
    },
  )
})

function withProp(
  document: ProjectDocument,
  prop: NonNullable<Actor['prop']>,
  { name, position, rotation, ground }: { name: string; position: Vec3; rotation: Quat; ground: boolean },
  assets: Assets,
): ProjectDocument {
  checkNameIsFree(document.actors, name, 'an actor')
  const actor: Actor = {
    name,
    ...shaped(prop, assets),
    build: null,
    isGround: ground,
    fileToScene: { position, rotation: quat.normalize(newQuat(), rotation) as Quat, scale: 1 },
    home: [...position],
    rig: bareRig(),
    follows: [],
    warnings: [],
  }
  return { ...document, actors: [...document.actors, actor] }
}

function shaped(prop: NonNullable<Actor['prop']>, assets: Assets): Pick<Actor, 'prop' | 'model'> {
  const { glb, model } = prop.shape === 'camera' ? propModel('point', [1, 1, 1]) : propModel(prop.shape, prop.size)
  return { prop, model: assets.addModel(glb, model) }
}

function rehomed({ home: oldHome, fileToScene }: Actor, home: Vec3, turn: Quat, scale: number): Placement {
  const offset = vec3.transformQuat(newVec3(), vec3.subtract(newVec3(), fileToScene.position, oldHome), turn)
  const position = vec3.scaleAndAdd(newVec3(), home, offset, scale) as Vec3
  const rotation = quat.normalize(newQuat(), quat.multiply(newQuat(), turn, fileToScene.rotation)) as Quat
  return { position, rotation, scale: fileToScene.scale * scale }
}

function anchorsOf({ actors, clips }: ProjectDocument): Anchor[] {
  return [
    ...actors.flatMap(({ follows }) => follows),
    ...clips.flatMap(({ parts }) => parts.flatMap(({ pins }) => pins)),
  ]
}
