import { WebIO } from '@gltf-transform/core'
import { validateBytes } from 'gltf-validator'
import { describe, expect, test } from 'vitest'
import { helloProject } from '../../src/samples/build-samples.ts'
import { buildMannequin } from '../../src/samples/mannequin.ts'

const bytes = await buildMannequin()
const { vertices, triangles } = await readSkin(bytes)
const demo = await helloProject(bytes)

/** Triangles name their corners by place, which joins the two finishes along their seams. */
async function readSkin(glb) {
  const root = (await new WebIO().readBinary(glb)).getRoot()
  const names = root
    .listSkins()[0]
    .listJoints()
    .map((joint) => joint.getName())
  const skin = { vertices: [], triangles: [] }
  for (const primitive of root.listMeshes()[0].listPrimitives()) {
    const read = (attribute, index) => primitive.getAttribute(attribute).getElement(index, [])
    const own = Array.from({ length: primitive.getAttribute('POSITION').getCount() }, (_, index) => {
      const pairs = read('WEIGHTS_0', index).map((weight, slot) => [names[read('JOINTS_0', index)[slot]], weight])
      return {
        position: read('POSITION', index),
        weights: Object.fromEntries(pairs.filter(([, weight]) => weight > 0)),
      }
    })
    const corners = [...primitive.getIndices().getArray()].map((index) => own[index].position.join())
    for (let start = 0; start < corners.length; start += 3) skin.triangles.push(corners.slice(start, start + 3))
    skin.vertices.push(...own)
  }
  return skin
}

function jointsMoving(isChosen) {
  const chosen = vertices.filter(({ position }) => isChosen(position))
  return [...new Set(chosen.flatMap(({ weights }) => Object.keys(weights)))].sort()
}

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]))

describe('the mannequin', () => {
  test('is a valid GLB within its budget', async () => {
    expect((await validateBytes(bytes)).issues.messages).toEqual([])
    expect(bytes.length).toBeLessThan(700_000)
    expect(triangles.length).toBeLessThanOrEqual(25_000)
  })

  test('is the same every time', async () => {
    expect(Buffer.compare(await buildMannequin(), bytes)).toBe(0)
  })

  test('stands on the ground, 1.75 m tall', () => {
    const heights = vertices.map(({ position }) => position[1])
    expect(Math.min(...heights)).toBeCloseTo(0, 3)
    expect(Math.max(...heights)).toBeCloseTo(1.75, 2)
  })

  test('is one closed surface with no handles', () => {
    const edges = triangles.flatMap((corners) => corners.map((from, at) => [from, corners[(at + 1) % 3]]))
    const directed = new Set(edges.map(([from, to]) => `${from} ${to}`))
    expect(directed.size).toBe(edges.length)
    expect(edges.filter(([from, to]) => !directed.has(`${to} ${from}`))).toEqual([])
    const eulerCharacteristic = new Set(triangles.flat()).size - edges.length / 2 + triangles.length
    expect(eulerCharacteristic).toBe(2)
  })

  test('has weights that add up to one and mirror from left to right', () => {
    const otherSide = (name) => name.replace(/^(Left|Right)/, (side) => (side === 'Left' ? 'Right' : 'Left'))
    const weightsByPlace = new Map(vertices.map(({ position, weights }) => [position.join(), weights]))
    for (const {
      position: [x, y, z],
      weights,
    } of vertices) {
      expect(Object.values(weights).reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 6)
      const mirrored = Object.fromEntries(Object.entries(weights).map(([name, weight]) => [otherSide(name), weight]))
      expect(weightsByPlace.get([-x, y, z].join())).toEqual(mirrored)
    }
  })

  test('moves each region with its own joints only', () => {
    const forearmAndHand = jointsMoving(([x]) => x > 0.45)
    expect(forearmAndHand.filter((name) => !/^Left(ForeArm|Hand)/.test(name))).toEqual([])
    expect(forearmAndHand).toHaveLength(2 + 5 * 3)
    expect(jointsMoving(([x, y]) => x > 0 && y < 0.75)).toEqual(['LeftFoot', 'LeftLeg', 'LeftToeBase', 'LeftUpLeg'])
    expect(jointsMoving(([, y]) => y > 1.64)).toEqual(['Head'])
  })

  test('never ties one finger to another', () => {
    const fingersOf = ({ weights }) =>
      new Set(Object.keys(weights).flatMap((name) => name.match(/(?<=Hand)\D+(?=[23])/) ?? []))
    expect(vertices.filter((vertex) => fingersOf(vertex).size > 1)).toEqual([])
  })
})

describe('the demo project', () => {
  test('holds a rigged biped and one clip', () => {
    const { actors, clips, warnings } = demo.inspect()
    expect(actors.map(({ body }) => body)).toEqual(['biped'])
    expect(clips).toEqual([{ name: 'Hello', duration: 4 }])
    expect(warnings).toEqual([])
  })

  test('loops with no jump or jolt', () => {
    const [before, last, first, after] = [4 - 1 / 90, 4, 0, 1 / 90].map((time) => demo.pose(time).joints)
    for (const name of Object.keys(first)) {
      expect(distance(last[name].position, first[name].position)).toBeLessThan(1e-6)
      expect(distance(before[name].position, after[name].position)).toBeLessThan(0.001)
    }
  })

  test('waves, with its feet planted and every target in reach', () => {
    const poses = Array.from({ length: 121 }, (_, frame) => demo.pose(frame / 30))
    expect(Math.max(...poses.map(({ joints }) => joints.RightHand.position[1]))).toBeGreaterThan(1.4)
    for (const { joints, controls } of poses) {
      for (const chain of demo.inspect().actors[0].chains) {
        const end = joints[chain.joints.at(-1)].position
        expect(distance(end, controls[`${chain.name}.target`].position)).toBeLessThan(1e-4)
      }
      for (const foot of ['LeftFoot', 'RightFoot']) {
        expect(distance(joints[foot].position, poses[0].joints[foot].position)).toBeLessThan(1e-4)
      }
    }
  })
})
