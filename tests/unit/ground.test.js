import fc from 'fast-check'
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Euler,
  Group,
  Mesh,
  PlaneGeometry,
  Quaternion,
  Raycaster,
  Vector3,
} from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { propModel } from '../../src/formats/prop-model.ts'
import { Ground } from '../../src/ground/ground.ts'
import { GroundPiece } from '../../src/ground/ground-piece.ts'
import { restOnGround } from '../../src/ground/rest-on-ground.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { Sole } from '../../src/rig/sole.ts'
import { GltfFile } from '../support/gltf-files.js'

const NO_TURN = [0, 0, 0, 1]
const AS_IT_IS = { position: [0, 0, 0], rotation: NO_TURN, scale: 1 }
const turnOf = (...degrees) =>
  new Quaternion().setFromEuler(new Euler(...degrees.map((d) => (d * Math.PI) / 180))).toArray()
const degreesApart = (a, b) => (new Quaternion(...a).angleTo(new Quaternion(...b)) * 180) / Math.PI
const between = (low, high) => fc.integer({ min: 0, max: 9973 }).map((step) => low + ((high - low) * step) / 9973)
const triple = (value) => fc.tuple(value, value, value)
const anyTurn = triple(between(-180, 180)).map((degrees) => turnOf(...degrees))
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 300 })

function groundOf(model, position = [0, 0, 0], rotation = NO_TURN, fileToScene = AS_IT_IS) {
  const [ground, piece] = [new Ground(), new GroundPiece(model, fileToScene)]
  Object.assign(piece.position, position)
  Object.assign(piece.rotation, rotation)
  ground.pieces.push(piece)
  return ground
}
const box = (size, ...place) => groundOf(propModel('box', size).model, ...place)

const hills = new PlaneGeometry(2, 2, 24, 24).rotateX(-Math.PI / 2)
const heights = hills.attributes.position
for (let i = 0; i < heights.count; i++)
  heights.setY(i, 0.1 + 0.06 * Math.sin(4 * heights.getZ(i)) + 0.008 * Math.sin(i * i))
const { model: rough } = await readModel(
  'rough.glb',
  new GltfFile([{ mesh: 0 }])
    .edit((json, file) => {
      const attributes = { POSITION: file.accessor('VEC3', [...heights.array]) }
      json.meshes = [
        {
          primitives: [
            { attributes, indices: file.accessor('SCALAR', [...hills.index.array], { Storage: Uint16Array }) },
          ],
        },
      ]
    })
    .glb(),
)

/** A block 8 cm high, with its joint in the middle. */
function blockSole(type, size) {
  const [{ model }, placement] = [propModel('box', size), { ...AS_IT_IS, position: [0, 0.04, 0] }]
  return new Sole(type, 0, new PoseBuffer(model.skeleton, placement), model, placement)
}
const [foot, hand] = [blockSole('foot', [0.09, 0.08, 0.26]), blockSole('hand', [0.1, 0.08, 0.18])]

function rested(sole, ground, level, [...target], [...turn] = NO_TURN) {
  restOnGround(sole, ground, 0.85, level, target, turn)
  return { target, turn, lift: target[1] - 0.04 }
}

test('heights and normals are those that three finds, however the piece is placed', () => {
  const placement = fc.record({ position: triple(between(-0.3, 0.5)), rotation: anyTurn, scale: between(0.5, 2) })
  const models = fc.constantFrom(rough, propModel('ramp', [1, 1, 2]).model)
  holds(models, placement, placement, triple(between(-0.5, 1)), (model, inner, outer, point) => {
    const geometry = new BufferGeometry().setAttribute(
      'position',
      new BufferAttribute(model.surface.positionsInFile, 3),
    )
    const mesh = new Mesh(geometry.setIndex([...model.surface.triangles]))
    const group = new Group().add(mesh)
    mesh.material.side = DoubleSide
    mesh.scale.setScalar(inner.scale)
    for (const [object, { position, rotation }] of [
      [mesh, inner],
      [group, outer],
    ]) {
      object.position.fromArray(position)
      object.quaternion.fromArray(rotation)
    }
    group.updateMatrixWorld()
    const hit = new Raycaster(new Vector3(...point), new Vector3(0, -1, 0))
      .intersectObject(mesh)
      .find((it) => it.point.y > 0)
    const normal = []
    expect(groundOf(model, outer.position, outer.rotation, inner).heightUnder(point, normal)).toBeCloseTo(
      hit?.point.y ?? 0,
      6,
    )
    const wanted = hit?.face.normal.transformDirection(mesh.matrixWorld) ?? new Vector3(0, 1, 0)
    expect(wanted.dot(new Vector3(...normal)) * Math.sign(wanted.y)).toBeCloseTo(1, 6)
  })
})

test('the highest piece wins, and no point slips through a seam', () => {
  const ground = box([1, 0.3, 1], [0, 0.15, 0], turnOf(0, 45, 0))
  ground.pieces.push(...box([2, 0.1, 2], [0, 0.05, 0]).pieces, ...groundOf(propModel('point', [1, 1, 1]).model).pieces)
  holds(between(-0.7, 0.7), (along) => {
    expect(ground.heightUnder([along, 1, 0], [])).toBeCloseTo(0.3, 6)
    expect(ground.heightUnder([0, 0.3, along], [])).toBeCloseTo(0.3, 6)
  })
})

test('a foot stays on the floor, climbs a step, reaches down off one and keeps out of a table top', () => {
  const step = box([0.5, 0.2, 1], [0.25, 0.1, 0])
  expect(rested(foot, step, 0, [-0.09, 0.04, 0])).toMatchObject({ target: [-0.09, 0.04, 0], turn: NO_TURN })
  expect(rested(foot, step, 0, [0.09, 0.04, 0]).lift).toBeCloseTo(0.2, 6)
  expect(rested(foot, step, 0, [0.09, 0.34, 0]).lift).toBeCloseTo(0.3, 6)
  expect(rested(foot, step, 0.2, [-0.09, 0.29, 0]).lift).toBeCloseTo(0.05, 6)
  expect(rested(foot, step, null, [-0.09, 0.29, 0]).lift).toBeCloseTo(0.25, 6)
  expect(rested(foot, box([1, 0.04, 1], [0, 0.73, 0]), 0, [0, 0.04, 0]).lift).toBeCloseTo(0, 6)
})

test('a foot half over an edge stands level on it', () => {
  const step = box([1, 0.15, 1], [0.5, 0.075, 0.5])
  holds(between(-0.02, 0.1), between(-0.02, 0.1), between(-180, 180), (x, z, heading) => {
    const { lift, turn } = rested(foot, step, 0, [x, 0.04, z], turnOf(0, heading, 0))
    expect(degreesApart(turn, turnOf(0, heading, 0))).toBeLessThan(0.01)
    if (x > 0 && z > 0) expect(lift).toBeCloseTo(0.15, 6)
  })
})

test('a foot lies on a ramp that rises toward +Z, and lets go of the slope as it lifts', () => {
  const ramp = groundOf(propModel('ramp', [1, 2 * Math.tan(Math.PI / 12), 2]).model, [0, Math.tan(Math.PI / 12), 0])
  const { target, turn } = rested(foot, ramp, 0, [0, 0.04, 0])
  expect(degreesApart(turn, turnOf(-15, 0, 0))).toBeLessThan(0.01)
  expect(target[1]).toBeCloseTo(Math.tan(Math.PI / 12) + 0.04 / Math.cos(Math.PI / 12), 4)
  const [near, clear] = [0.42, 0.6].map((y) => degreesApart(rested(foot, ramp, 0, [0, y, 0]).turn, NO_TURN))
  expect([near > 2 && near < 13, clear]).toEqual([true, 0])
})

test('a hand lies flat on a table only if it is palm down', () => {
  const table = box([1, 0.04, 1], [0, 0.73, 0])
  const flat = rested(hand, table, null, [0, 0.74, 0], turnOf(20, 0, 0))
  expect(degreesApart(flat.turn, NO_TURN)).toBeLessThan(0.01)
  expect(flat.lift).toBeCloseTo(0.75, 6)
  const onEdge = rested(hand, table, null, [0, 0.74, 0], turnOf(0, 0, 90))
  expect(onEdge.turn).toEqual(turnOf(0, 0, 90))
  expect(onEdge.target[1]).toBeCloseTo(0.8, 6)
})

test('a foot glides over rough ground without a jump', () => {
  const ground = groundOf(rough)
  const path = Array.from({ length: 1600 }, (_, mm) => rested(foot, ground, 0, [0.1, 0.04, mm / 1000 - 0.8]))
  expect(Math.max(...path.slice(1).map(({ lift }, i) => Math.abs(lift - path[i].lift)))).toBeLessThan(0.001)
  expect(Math.max(...path.slice(1).map(({ turn }, i) => degreesApart(turn, path[i].turn)))).toBeLessThan(0.2)
})

test('any end moves only vertically, stays finite and is left with no contact under the ground', () => {
  const ground = groundOf(rough)
  const place = fc.oneof(triple(between(-1.2, 1.2)), triple(fc.double({ min: -1e6, max: 1e6, noNaN: true })))
  holds(fc.constantFrom(foot, hand), fc.option(between(-1, 1)), place, anyTurn, (sole, level, from, turnFrom) => {
    const { target, turn } = rested(sole, ground, level, from, turnFrom)
    expect([target[0], target[2]]).toEqual([from[0], from[2]])
    expect(Math.hypot(...turn)).toBeCloseTo(1, 9)
    for (const contact of sole.contactsFromEnd) {
      const { x, y, z } = new Vector3(...contact).applyQuaternion(new Quaternion(...turn)).add(new Vector3(...target))
      expect(y).toBeGreaterThan(ground.heightUnder([x, 9, z], []) - 1e-6)
    }
  })
})
