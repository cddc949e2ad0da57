import { quat, vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import { fitJoints } from '../../src/fit/fit-joints.ts'
import { BODIES, TEMPLATES } from '../../src/fit/templates.ts'
import { animal, blockPerson, box, capsule, cone, moved, person } from '../support/figures.js'

const inAPose = (side) => [[side, -1, 0]]
const flattened = (figure) => moved(figure, ([x, y]) => [x, y, 0.25])

/** Fits a figure, and expects each joint within a distance of the one that the figure was built round. */
function fitWithin(metres, { mesh, joints }, body = 'biped') {
  const fitted = fitJoints(mesh, body)
  for (const [name, built] of Object.entries(joints)) {
    expect(vec3.distance(fitted.positions[name], built), name).toBeLessThan(metres)
  }
  return fitted
}

describe('a biped', () => {
  test('in a T-pose gets mirrored limbs that bend their natural way, toes, and no tail', () => {
    const { positions, turn, warnings } = fitWithin(0.06, person())
    expect([turn, warnings]).toEqual([[0, 0, 0, 1], []])
    const expected = TEMPLATES.biped.joints.map(({ name }) => name).filter((name) => !name.startsWith('Tail'))
    expect(Object.keys(positions).sort()).toEqual(expected.sort())
    for (const name of expected) {
      const [x, y, z] = positions[name]
      const twin = name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left'))
      expect(vec3.distance(positions[twin], [-x, y, z])).toBeLessThan(1e-6)
    }
    const ahead = (...names) => {
      const [root, hinge, end] = names.map((name) => positions[`Left${name}`][2])
      return hinge - (root + end) / 2
    }
    expect(ahead('UpperLeg', 'LowerLeg', 'Foot')).toBeGreaterThan(0.01)
    expect(ahead('UpperArm', 'LowerArm', 'Hand')).toBeLessThan(-0.01)
    expect(positions.LeftToes[2]).toBeGreaterThan(0.08)
    expect(Math.abs(positions.Neck[1] - 1.51)).toBeLessThan(0.04)
  })

  test.each([
    [
      'pressed arms, touching legs and a hat',
      { arm: () => [[0, -1, 0]], footX: 0.05, extras: [cone(1.75, 1.77, 0.35, 0.1), cone(1.75, 2.1, 0.11, 0.11)] },
    ],
    ['a big head and short legs', { arm: inAPose, hipY: 0.45, headRadius: 0.4 }],
    [
      'one arm raised',
      {
        arm: (side) =>
          side > 0
            ? [
                [1, 0, 0],
                [0.3, 1, 0],
              ]
            : [[-0.4, -1, 0]],
      },
    ],
  ])('with %s is fitted', (_, options) => {
    fitWithin(0.08, person(options))
  })

  test('in a skirt and with a staff is fitted, and says what it could not see', () => {
    const extras = [cone(0.5, 1.1, 0.3, 0.15), capsule([0.65, 0, 0], [0.65, 1.9, 0], 0.02)]
    const { warnings } = fitWithin(0.1, person({ arm: inAPose, extras }))
    expect(warnings).toEqual([expect.stringMatching(/legs do not part/), expect.stringMatching(/what they hold/)])
  })

  test('of boxes that do not touch is fitted, with no toes', () => {
    const { positions, warnings } = fitWithin(0.09, blockPerson(0.06))
    expect(positions.LeftToes).toBeUndefined()
    expect(warnings).toEqual([expect.stringMatching(/which way the mesh faces/)])
  })

  test('that lies Z-up, in centimetres and with a tail, is stood up and fitted where it lies', () => {
    const place = ([x, y, z]) => [100 * x + 500, -100 * z, 100 * y]
    const figure = person({ arm: inAPose, extras: [capsule([0, 1, 0], [0, 0.6, -0.8], 0.04)] })
    const { positions, turn } = fitWithin(5, moved(figure, place))
    expect(quat.getAngle(turn, quat.fromEuler([], -90, 0, 0))).toBeLessThan(1e-3)
    expect(vec3.distance(positions.Tail5, place([0, 0.6, -0.8]))).toBeLessThan(6)
  })

  test.each([
    ['T-pose', person()],
    ['gown', person({ arm: inAPose, extras: [cone(0.2, 1.1, 0.4, 0.15)] })],
    ['square figure with no gaps', blockPerson(0)],
  ])('cut out flat as a %s keeps its joints in its plane', (_, figure) => {
    const { positions, turn } = fitWithin(0.11, flattened(figure))
    expect(turn).toEqual([0, 0, 0, 1])
    for (const [, , z] of Object.values(positions)) expect(z).toBeCloseTo(0.25, 6)
  })
})

describe('a quadruped', () => {
  test('that faces +X is turned, and gets every joint', () => {
    const { positions, turn, warnings } = fitWithin(
      0.08,
      moved(animal(), ([x, y, z]) => [z, y, -x]),
      'quadruped',
    )
    expect(quat.getAngle(turn, quat.fromEuler([], 0, -90, 0))).toBeLessThan(1e-3)
    expect(warnings).toEqual([])
    expect(Object.keys(positions).sort()).toEqual(TEMPLATES.quadruped.joints.map(({ name }) => name).sort())
    expect(vec3.distance(positions.Head, [0.9, 1.32, 0])).toBeLessThan(0.12)
    expect(vec3.distance(positions.Tail5, [-1.3, 0.82, 0])).toBeLessThan(0.06)
  })

  test('that grazes, with no tail, has its head low and gets no tail', () => {
    const { positions } = fitWithin(0.08, animal({ head: [-0.55, 0.95], tail: null }), 'quadruped')
    expect(vec3.distance(positions.Head, [0, 0.37, 0.95])).toBeLessThan(0.12)
    expect(positions.Tail1).toBeUndefined()
  })

  test('cut out flat is seen from the side, and is not turned', () => {
    const { positions, turn, warnings } = fitWithin(
      0.08,
      moved(animal(), ([, y, z]) => [-z, y, 0]),
      'quadruped',
    )
    expect(turn).toEqual([0, 0, 0, 1])
    expect(warnings).toEqual([expect.stringMatching(/flat animal/)])
    for (const [, , z] of Object.values(positions)) expect(z).toBeCloseTo(0, 6)
  })
})

describe.each(BODIES)('as a %s', (body) => {
  const { attributes, index } = box([0, 0, 0], [3, 0.2, 0.1])
  test.each([
    ['a plank', attributes.position.array, index.array],
    ['one triangle', [0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2]],
  ])('%s gets a warning and bones that have length', (_, positions, triangles) => {
    const fitted = fitJoints({ positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) }, body)
    expect(fitted.warnings).not.toEqual([])
    for (const { name, parent } of TEMPLATES[body].joints.filter(({ name }) => !/Hips|Tail|Toes/.test(name))) {
      expect(vec3.distance(fitted.positions[name], fitted.positions[parent]), name).toBeGreaterThan(1e-3)
    }
  })

  test('a mesh with no triangles is refused', () => {
    expect(() => fitJoints({ positions: new Float32Array(9), triangles: new Uint32Array() }, body)).toThrow(
      /no triangles/,
    )
  })
})
