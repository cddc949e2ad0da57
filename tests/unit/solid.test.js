import { expect, test } from 'vitest'
import { cellAt, centerOfCell, solidOf } from '../../src/skin/solid.ts'
import { ball, card, insideOut, merged, tube } from '../support/meshes.js'

const holds = (solid, point) => solid.isInside[cellAt(solid, point)] === 1
const centersInside = (solid) =>
  [...solid.isInside.keys()].filter((cell) => solid.isInside[cell]).map((cell) => centerOfCell(solid, cell))

test.each([
  ['a ball', ball([0, 0, 0], 1, 32)],
  ['a ball wound inside out', insideOut(ball([0, 0, 0], 1, 32))],
  ['a ball with another in it', merged(ball([0, 0, 0], 1, 32), ball([0.2, 0, 0], 0.5))],
])('%s is filled to within a cell of its surface', (_, mesh) => {
  const solid = solidOf(mesh, 24)
  solid.isInside.forEach((isInside, cell) => {
    const radius = Math.hypot(...centerOfCell(solid, cell))
    if (Math.abs(radius - 1) > solid.cellSize) expect(isInside).toBe(radius < 1 ? 1 : 0)
  })
})

test.each([[[0, 1, 0]], [[1, 0, 0]], [[0.7, 0.7, 0]], [[0.4, 0.9, 0]]])(
  'a tube to %j with open ends is filled',
  (to) => {
    const solid = solidOf(tube([0, 0, 0], to, 0.1, { isOpen: true }), 48)
    for (const share of [0.15, 0.3, 0.5, 0.7, 0.85])
      expect(
        holds(
          solid,
          to.map((value) => value * share),
        ),
      ).toBe(true)
  },
)

test('so is a short wide one', () => {
  const solid = solidOf(tube([0, 0, 0], [0, 0.3, 0], 0.5, { isOpen: true }), 32)
  expect([0, 0.4].map((x) => holds(solid, [x, 0.15, 0]))).toEqual([true, true])
  expect(holds(solid, [0.45, 0.15, 0.45])).toBe(false)
})

test('legs with no soles are filled, and the gap between them is not, even where the feet touch', () => {
  const legs = [-0.13, 0.13].map((x) => tube([x, 0, 0], [x, 1, 0], 0.1, { isOpen: true }))
  const solid = solidOf(merged(...legs, ball([0, 1.1, 0], 0.3), ball([0, 0, 0], 0.05)), 64)
  for (const y of [0.1, 0.4, 0.7]) {
    expect([-0.13, 0, 0.13].map((x) => holds(solid, [x, y, 0]))).toEqual([true, false, true])
  }
})

test('a flat frame with parts at several depths is one cell thick and keeps its hole', () => {
  const sides = [
    card([0, 0], [1, 0.2]),
    card([0, 0.8], [1, 1], 0.03),
    card([0, 0], [0.2, 1], 0.06),
    card([0.8, 0], [1, 1], 0.09),
  ]
  const solid = solidOf(merged(...sides), 50)
  const centers = centersInside(solid)
  expect(new Set(centers.map((center) => center[2])).size).toBe(1)
  expect(centers.length * solid.cellSize ** 2).toBeCloseTo(0.64, 1)
  expect(holds(solid, [0.5, 0.5, 0])).toBe(false)
})

test('a mesh with no surface, or a position that is no number, is refused', () => {
  expect(() => solidOf(merged(), 16)).toThrow('no surface')
  expect(() => solidOf(card([0, 0], [Number.NaN, 1]), 16)).toThrow('not a number')
})
