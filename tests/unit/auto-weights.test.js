import { describe, expect, test } from 'vitest'
import { autoWeights } from '../../src/skin/auto-weights.ts'
import { ball, card, insideOut, merged, sheet, tube } from '../support/meshes.js'

const jointsOf = (...rows) => rows.map(([parent, x, y, z = 0]) => ({ position: [x, y, z], parent, isBound: true }))
const ARM = jointsOf([-1, 0, 0], [0, 1, 0], [1, 2, 0])
const arm = (options) => tube([0, 0, 0], [2.5, 0, 0], 0.15, { rings: 50, ...options })

/** Each vertex with its place and its weight for every joint. */
function weighed(mesh, joints) {
  const found = autoWeights(mesh, joints)
  return Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
    const [x, y, z] = mesh.positions.subarray(3 * vertex, 3 * vertex + 3)
    const weights = joints.map(() => 0)
    for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) weights[found.joints[slot]] += found.weights[slot]
    return { x, y, z, weights }
  })
}

/** The least and the most that some joints together have of some vertices. */
function rangeOf(vertices, ...joints) {
  expect(vertices.length).toBeGreaterThan(0)
  const sums = vertices.map(({ weights }) => joints.reduce((sum, joint) => sum + weights[joint], 0))
  return { least: Math.min(...sums), most: Math.max(...sums) }
}

const countOf = (mesh) => mesh.positions.length / 3
const atX = (vertices, place, within = 0.01) => vertices.filter(({ x }) => Math.abs(x - place) < within)

test('weights are sorted, sum to 1, agree along a seam and are the same every time', () => {
  const mesh = arm()
  const shares = []
  const { joints, weights } = autoWeights(mesh, ARM, (share) => shares.push(share))
  const byPlace = new Map()
  for (let vertex = 0; vertex < countOf(mesh); vertex++) {
    const own = [...weights.subarray(4 * vertex, 4 * vertex + 4)]
    expect(own).toEqual(own.toSorted((a, b) => b - a))
    expect(own[0] + own[1] + own[2] + own[3]).toBeCloseTo(1, 6)
    const place = mesh.positions.subarray(3 * vertex, 3 * vertex + 3).join()
    expect(own).toEqual(byPlace.get(place) ?? own)
    byPlace.set(place, own)
  }
  expect(byPlace.size).toBeLessThan(countOf(mesh))
  expect(autoWeights(mesh, ARM)).toEqual({ joints, weights })
  expect(shares).toEqual(shares.toSorted())
  expect(shares.at(-1)).toBe(1)
})

test.each([
  ['a closed arm', arm(), ARM],
  ['an open sleeve', arm({ isOpen: true }), ARM],
  ['an arm of few vertices', arm({ sides: 4, rings: 5 }), ARM],
  ['an arm whose joints lie just outside it', arm(), jointsOf([-1, 0, 0.18], [0, 1, 0.18], [1, 2, 0.18]), 0.85],
  ['a flat arm behind its joints', card([0, -0.15], [2.5, 0.15], -0.5, 50, 6), ARM],
])('%s is rigid along its bones, shared at the elbow, and the hand owns the end', (_, mesh, joints, rigid = 0.98) => {
  const vertices = weighed(mesh, joints)
  expect(rangeOf(atX(vertices, 0.5), 0).least).toBeGreaterThan(rigid)
  expect(rangeOf(atX(vertices, 1.5), 1).least).toBeGreaterThan(rigid)
  expect(rangeOf(atX(vertices, 2.5), 2).least).toBeGreaterThan(rigid)
  expect(rangeOf(atX(vertices, 1), 0).least).toBeGreaterThan(0.4)
  expect(rangeOf(atX(vertices, 1), 1).least).toBeGreaterThan(0.4)
})

test('weight passes the elbow of a dense arm without steps', () => {
  const line = atX(weighed(arm({ rings: 1000 }), ARM), 1, 0.4).filter(({ y, z }) => z > 0.149 && Math.abs(y) < 0.01)
  const rises = line.slice(1).map(({ weights }, index) => weights[1] - line[index].weights[1])
  expect(line.at(-1).weights[1] - line[0].weights[1]).toBeCloseTo(1, 2)
  expect(Math.min(...rises)).toBeGreaterThan(-1e-6)
  expect(Math.max(...rises)).toBeLessThan(0.025)
})

test.each([0.001, 1000])('a mesh scaled by %f and moved gets the same weights', (scale) => {
  const moved = (value) => (value + 3) * scale
  const mesh = arm()
  const plain = weighed(mesh, ARM)
  const joints = ARM.map((joint) => ({ ...joint, position: joint.position.map(moved) }))
  weighed({ ...mesh, positions: mesh.positions.map(moved) }, joints).forEach(({ weights }, vertex) => {
    expect(weights[1]).toBeCloseTo(plain[vertex].weights[1], 2)
  })
})

test('a joint that is not bound leaves its bone to the joint above it', () => {
  const vertices = weighed(arm(), ARM.with(1, { ...ARM[1], isBound: false }))
  expect(rangeOf(vertices, 1).most).toBe(0)
  expect(rangeOf(atX(vertices, 1.5), 0).least).toBeGreaterThan(0.98)
})

describe('limbs that touch', () => {
  const BODY = jointsOf([-1, 0, 0], [0, 0, 1], [1, 0.36, 1.1], [2, 0.36, 0.6], [3, 0.36, 0.2])
  const trunk = tube([0, -0.2, 0], [0, 1.2, 0], 0.3, { sides: 24, rings: 28, isOpen: true })
  const hangingArm = tube([0.36, 1.1, 0], [0.36, 0, 0], 0.055, { rings: 22 })
  const halfFlipped = (mesh) => {
    const triangles = mesh.triangles.slice()
    triangles.subarray(0, triangles.length / 2).reverse()
    return { ...mesh, triangles }
  }

  test.each([
    ['as made', trunk],
    ['inside out', insideOut(trunk)],
    ['wound both ways', halfFlipped(trunk)],
  ])('an arm and the side that it lies on, %s, do not drag each other', (_, side) => {
    const vertices = weighed(merged(side, hangingArm), BODY)
    const isBelowShoulder = ({ y }) => y < 0.7
    expect(rangeOf(vertices.slice(0, countOf(side)).filter(isBelowShoulder), 2, 3, 4).most).toBe(0)
    expect(rangeOf(vertices.slice(countOf(side)).filter(isBelowShoulder), 0, 1).most).toBe(0)
  })

  test('nor does one thigh drag the other', () => {
    const legs = [-0.101, 0.101].map((x) => tube([x, 1, 0], [x, 0, 0], 0.1, { rings: 20, isOpen: true }))
    const joints = jointsOf([-1, 0, 1.1], [0, -0.13, 0.95], [1, -0.13, 0.5], [0, 0.08, 0.95], [3, 0.08, 0.5])
    const vertices = weighed(merged(...legs, ball([0, 1.1, 0], 0.22)), joints)
    expect(
      rangeOf(
        vertices.filter(({ x, y }) => x < 0 && y < 0.75),
        3,
        4,
      ).most,
    ).toBe(0)
    expect(
      rangeOf(
        vertices.filter(({ x, y }) => x > 0 && y < 0.75),
        1,
        2,
      ).most,
    ).toBe(0)
  })

  test('nor does a flat arm drag the side across a narrow slit', () => {
    const side = card([-0.3, -0.2], [0.3, 1], 0, 20, 40)
    const shoulders = sheet(25, 5, (across, up) => {
      const column = Math.round(25 * across)
      return [column <= 20 ? -0.3 + 0.03 * column : 0.31 + 0.025 * (column - 21), 1 + 0.2 * up, 0]
    })
    const vertices = weighed(merged(side, shoulders, card([0.31, 0], [0.41, 1], 0, 4, 40)), BODY)
    expect(
      rangeOf(
        vertices.filter(({ x, y }) => x < 0.305 && y < 0.6),
        2,
        3,
        4,
      ).most,
    ).toBeLessThan(0.02)
    expect(
      rangeOf(
        vertices.filter(({ x, y }) => x > 0.305 && y < 0.6),
        2,
        3,
        4,
      ).least,
    ).toBeGreaterThan(0.98)
  })
})

test.each([
  ['robot', (from, to) => tube([from, 0, 0], [to, 0, 0], 0.15)],
  ['flat puppet', (from, to) => card([from, -0.15], [to, 0.15], from / 100, 12, 4)],
])('the overlapping segments of a %s are rigid', (_, segment) => {
  const segments = [segment(0, 1.05), segment(0.95, 2.05), segment(1.95, 2.5)]
  const vertices = weighed(merged(...segments), ARM)
  segments.forEach((mesh, joint) => {
    expect(rangeOf(vertices.splice(0, countOf(mesh)), joint).least).toBe(1)
  })
})

test('a band at the elbow moves with the skin under it, and a floating ball with the nearest bone', () => {
  const [skin, band] = [arm(), tube([0.9, 0, 0], [1.1, 0, 0], 0.16, { rings: 4, isOpen: true })]
  const vertices = weighed(merged(skin, band, ball([2.4, 0.5, 0], 0.05)), ARM)
  const ofSkin = vertices.splice(0, countOf(skin))
  for (const { x, weights } of vertices.splice(0, countOf(band))) {
    expect(weights[1]).toBeCloseTo(atX(ofSkin, x)[0].weights[1], 1)
  }
  expect(rangeOf(vertices, 2).least).toBe(1)
})

test('one joint takes everything, even a vertex that no triangle uses', () => {
  const mesh = merged(card([0, 0], [1, 1]), { positions: [9, 9, 9], triangles: [] })
  expect(rangeOf(weighed(mesh, jointsOf([-1, 5, 5])), 0).least).toBe(1)
})

test('a skeleton with nothing to bind, or a joint that is nowhere, is refused', () => {
  expect(() => autoWeights(arm(), [{ ...ARM[0], isBound: false }])).toThrow('no joint')
  expect(() => autoWeights(arm(), jointsOf([-1, Number.NaN, 0]))).toThrow('not a number')
})
