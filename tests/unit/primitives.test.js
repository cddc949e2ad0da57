import { Box3, DoubleSide, Triangle, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { primitiveGlb } from '../../src/formats/primitives.ts'
import { loadInThree } from '../support/gltf-readers.js'

async function load(shape, size) {
  const [mesh] = (await loadInThree(primitiveGlb(shape, size))).nodes
  const { position, normal } = mesh.geometry.attributes
  const { array } = mesh.geometry.index
  const faces = Array.from({ length: array.length / 3 }, (_, at) => {
    const corners = [...array.subarray(at * 3, at * 3 + 3)]
    const triangle = new Triangle().setFromAttributeAndIndices(position, ...corners)
    const normals = corners.map((corner) => new Vector3().fromBufferAttribute(normal, corner))
    return { triangle, points: [triangle.a, triangle.b, triangle.c], normals }
  })
  const { min, max } = new Box3().setFromObject(mesh, true)
  return { faces, bounds: [...min, ...max], material: mesh.material }
}

test.each([
  ['box', 6, 0.99999],
  ['ramp', 3, 0.99999],
  ['sphere', Math.PI, 0.9],
  ['cylinder', 1.5 * Math.PI, 0.9],
  ['cone', 0.5 * Math.PI, 0.9],
  ['capsule', (4 / 3) * Math.PI, 0.9],
])('a %s fills its size, is closed, and faces outward', async (shape, volume, leastAgreement) => {
  const { faces, bounds } = await load(shape, [1, 3, 2])
  expect(bounds).toEqual([-0.5, -1.5, -1, 0.5, 1.5, 1])
  const enclosed = faces.reduce((sum, { points: [a, b, c] }) => sum + a.dot(b.clone().cross(c)) / 6, 0)
  expect(enclosed / volume).toBeGreaterThan(0.97)
  expect(enclosed / volume).toBeLessThan(1.00001)

  const sidesOf = (points) => points.map((point, at) => `${[...points.at(at - 1), ...point]}`)
  const sides = faces.flatMap(({ points }) => sidesOf(points)).sort()
  expect(faces.flatMap(({ points }) => sidesOf(points.toReversed())).sort()).toEqual(sides)
  expect(new Set(sides).size).toBe(sides.length)

  const agreements = faces.flatMap(({ triangle, normals }) =>
    normals.map((normal) => normal.dot(triangle.getNormal(new Vector3()))),
  )
  expect(Math.min(...agreements)).toBeGreaterThan(leastAgreement)
})

test.each([
  ['sphere', [1, 3, 2], ({ x, y, z }) => [x / 0.25, y / 2.25, z]],
  ['capsule', [1, 3, 1], ({ x, y, z }) => [x, y - Math.max(-1, Math.min(1, y)), z]],
  ['capsule', [2, 1, 2], ({ x, y, z }) => [x, y * 4, z]],
])('a %s of size %j is smooth', async (shape, size, gradientAt) => {
  const errors = (await load(shape, size)).faces.flatMap(({ points, normals }) =>
    points.map((point, at) => new Vector3(...gradientAt(point)).normalize().distanceTo(normals[at])),
  )
  expect(Math.max(...errors)).toBeLessThan(1e-5)
})

test('a plane stands upright, and is seen from both sides', async () => {
  const { faces, bounds, material } = await load('plane', [1, 3, 2])
  expect(bounds).toEqual([-0.5, -1.5, 0, 0.5, 1.5, 0])
  expect(
    faces.reduce((sum, { triangle }) => sum + triangle.getArea() * triangle.getNormal(new Vector3()).z, 0),
  ).toBeCloseTo(3)
  expect(material.side).toBe(DoubleSide)
})

test.each(['box', 'sphere', 'cylinder', 'capsule', 'cone', 'plane'])(
  'a long %s has rings to bend at',
  async (shape) => {
    const heights = (await load(shape, [0.1, 1, 0.1])).faces.map(({ points }) => points.map(({ y }) => y))
    expect(Math.max(...heights.map((ys) => Math.max(...ys) - Math.min(...ys)))).toBeLessThan(0.1)
  },
)

test('a box to stand on has few triangles', async () => {
  for (const size of [
    [1, 1, 1],
    [2, 0.05, 1],
    [100, 0.1, 100],
  ])
    expect((await load('box', size)).faces.length).toBeLessThan(200)
})
