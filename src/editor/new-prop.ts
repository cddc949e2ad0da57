// Where a new prop goes, and how big it is. All is measured by the first character, to suit a mouse as well as a giant.

import { vec3 } from 'gl-matrix'
import type { PropShape } from '../document/document.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3, unrotate } from '../math/geometry.ts'
import { clamp } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { leadStature, statureIn } from './actor-size.ts'
import type { Editor } from './editor.ts'

interface NewProp {
  size: Vec3
  position: Vec3
  rotation?: Quat
  ground: boolean
}

/** In lengths of the character. */
const ON_THE_FLOOR = {
  box: { size: [0.18, 0.18, 0.18], height: 0.09 },
  ramp: { size: [0.24, 0.1, 0.3], height: 0.05 },
  point: { size: [0.1, 0.1, 0.1], height: 0.6 },
}
const SPACING = 0.32
/** In lengths of its arm, from its shoulder. */
const TABLE = { width: 2.2, depth: 1.1, below: 0.85, nearEdge: 0.5 }
const BOX_ON_A_TABLE = { side: 0.19, ahead: 0.75, largestSide: 0.33 }
/** In lengths of the hand. A smaller box is lost in a cartoon's fist. */
const LEAST_BOX_SIDE = 0.5

export function newPropOf(editor: Editor, shape: PropShape): NewProp {
  const tables = editor.evaluators.filter(({ actor }) => actor.prop?.shape === 'table')
  if (shape === 'table') return newTable(editor, tables.length)
  const table = tables.find(({ actor }) => actor.name === editor.state.selection?.actor) ?? tables[0]
  if (shape === 'box' && table) return newBoxOn(table, editor)
  const { extent } = leadStature(editor.state)
  const { size, height } = ON_THE_FLOOR[shape]
  const [x, z] = clearPlace(editor, extent * SPACING)
  return {
    size: size.map((share) => share * extent) as Vec3,
    position: [x, height * extent, z],
    ground: shape !== 'point',
  }
}

/** On the floor to either side of the first character, three deep, and then further out. */
function clearPlace({ evaluators }: Editor, spacing: number): [x: number, z: number] {
  const roots = evaluators.map((evaluator) => evaluator.control('root').position.value)
  for (let slot = 0; ; slot++) {
    const x = roots[0][0] + (slot % 2 === 0 ? 1 : -1) * (1.25 + Math.floor(slot / 6)) * spacing
    const z = roots[0][2] + (0.5 - (Math.floor(slot / 2) % 3)) * spacing
    if (roots.every((root) => vec3.distance(root, [x, root[1], z]) > 0.9 * spacing)) return [x, z]
  }
}

/** The right arm as it is posed now, in the actor's space. A body with none is lent one, over its front. */
function armOf({ evaluators: [lead], state }: Editor): { shoulder: Vec3; metres: number; handMetres: number } {
  const { actor, pose, rest, actorSpace } = lead
  const arms = actor.rig.chains.filter(({ type }) => type === 'arm')
  const arm = arms.find(({ side }) => side === 'right') ?? arms[0]
  const { height, depth } = statureIn(state, actor)
  if (!arm) return { shoulder: [0, 0.8 * height, depth / 2], metres: 0.3 * height, handMetres: 0 }
  const [shoulder, elbow, wrist] = arm.joints.map((node) => pose.positionOf(node, newVec3()))
  const metres = vec3.distance(shoulder, elbow) + vec3.distance(elbow, wrist)
  actorSpace.fromScene('position', shoulder)
  const handMetres = Math.max(0, ...rest.soleOf(arm).contactsFromEnd.map((point) => vec3.length(point)))
  return { shoulder, metres, handMetres }
}

/** Further tables stand in a row, to the character's left. */
function newTable(editor: Editor, tablesSoFar: number): NewProp {
  const { actorSpace } = editor.evaluators[0]
  const { shoulder, metres } = armOf(editor)
  const height = Math.max(shoulder[1] - TABLE.below * metres, metres / 4)
  const size: Vec3 = [TABLE.width * metres, height, TABLE.depth * metres]
  const position: Vec3 = [1.1 * size[0] * tablesSoFar, height / 2, shoulder[2] + TABLE.nearEdge * metres + size[2] / 2]
  actorSpace.toScene('position', position)
  return { size, position, rotation: [...actorSpace.rotation], ground: true }
}

/** As near as the table's top comes to a place before the shoulder, and beside any box that is there. */
function newBoxOn(table: ActorEvaluator, editor: Editor): NewProp {
  const { shoulder, metres, handMetres } = armOf(editor)
  const side = clamp(LEAST_BOX_SIDE * handMetres, BOX_ON_A_TABLE.side * metres, BOX_ON_A_TABLE.largestSide * metres)
  const { prop, fileToScene } = table.actor
  const [width, height, depth] = (prop && 'size' in prop ? prop.size : newVec3()).map(
    (each) => each * fileToScene.scale,
  )
  const rotation = table.pose.rotationOf(0, [0, 0, 0, 1])
  const centre = table.pose.positionOf(0, newVec3())
  const within = (value: number, length: number): number =>
    clamp(value, Math.min(side - length / 2, 0), Math.max(length / 2 - side, 0))
  const placeAt = (slot: number): Vec3 => {
    const place = vec3.add(newVec3(), shoulder, [
      2 * side * (slot % 4),
      0,
      BOX_ON_A_TABLE.ahead * metres + 2 * side * Math.floor(slot / 4),
    ]) as Vec3
    editor.evaluators[0].actorSpace.toScene('position', place)
    const [x, , z] = unrotate(place, vec3.subtract(place, place, centre) as Vec3, rotation)
    vec3.transformQuat(place, [within(x, width), (height + side) / 2, within(z, depth)], rotation)
    return vec3.add(place, place, centre) as Vec3
  }
  const places = editor.evaluators.map((_, slot) => placeAt(slot))
  const isFree = (place: Vec3): boolean =>
    editor.evaluators.every((other) => vec3.distance(other.control('root').position.value, place) > side)
  return { size: [side, side, side], position: places.find(isFree) ?? places[0], rotation, ground: false }
}
