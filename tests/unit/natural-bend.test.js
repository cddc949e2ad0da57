import fc from 'fast-check'
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { followEndTurn, headingAlong, naturalBend } from '../../src/rig/natural-bend.ts'

const ARM = { type: 'arm', side: 'left' }
const LEG = { type: 'leg', side: 'left' }
const BUILDS = [ARM, LEG, { ...ARM, side: 'right' }, { ...LEG, side: 'right' }]
const NO_TURN = [0, 0, 0, 1]
const SEEDED = { seed: 7, numRuns: 300 }

const vector = (numbers) => new Vector3(...numbers)
const turnAbout = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(vector(axis).normalize(), MathUtils.degToRad(degrees))
const between = (low, high) => fc.integer({ min: low * 1000, max: high * 1000 }).map((value) => value / 1000)
const anyTurn = fc.tuple(...Array(4).fill(between(-1, 1))).map((parts) => new Quaternion(...parts).normalize())
const anyAxis = anyTurn.map((turn) => new Vector3(0, 1, 0).applyQuaternion(turn))
const anyBuild = fc.constantFrom(...BUILDS)
const always = (...parts) => fc.assert(fc.property(...parts), SEEDED)

const bendOf = (build, axis, extension, trunk = NO_TURN) =>
  vector(naturalBend([0, 0, 0], build, headingAlong([...axis], extension), [...trunk]))
function swivelOf(build, axis, bend, extension, carried, end) {
  const heading = headingAlong([...axis], extension)
  followEndTurn(heading, build, [...bend], [...carried], [...end])
  return heading.followRadians
}

/** A limb of two equal bones and unit length, from the origin. */
function solved(build, place) {
  const [end, axis] = [vector(place), vector(place).normalize()]
  const bend = bendOf(build, axis, end.length())
  const radius = Math.sqrt(1 - end.lengthSq()) / 2
  return { end, axis, bend, middle: end.clone().multiplyScalar(0.5).addScaledVector(bend, radius) }
}

function* placesIn({ x: xs, y: ys, z: zs }, step) {
  for (let x = xs[0]; x <= xs[1]; x += step) {
    for (let y = ys[0]; y <= ys[1]; y += step) {
      for (let z = zs[0]; z <= zs[1]; z += step) {
        if (Math.hypot(x, y, z) > 0.35 && Math.hypot(x, y, z) < 0.97) yield [x, y, z]
      }
    }
  }
}

/** Under 1 inside a trunk 33 cm wide and 22 cm deep, seen from the left shoulder of a 56 cm arm. */
const trunkRadii = ([x, , z]) => Math.hypot((x + 0.33) / 0.3, z / 0.2)

describe('the natural bend', () => {
  test('is a unit vector across the axis, whatever the extension', () => {
    always(anyBuild, anyAxis, fc.double(), anyTurn, (build, axis, extension, trunk) => {
      const bend = bendOf(build, axis, extension, trunk)
      expect(bend.length()).toBeCloseTo(1, 9)
      expect(bend.dot(axis)).toBeCloseTo(0, 9)
    })
  })

  test('turns with the trunk, and is mirrored on the right', () => {
    always(fc.constantFrom(ARM, LEG), anyAxis, between(0, 1), anyTurn, (build, axis, extension, trunk) => {
      const onRight = (left) => vector([-left.x, left.y, left.z]).applyQuaternion(trunk)
      const right = bendOf({ ...build, side: 'right' }, onRight(axis), extension, trunk)
      expect(right.distanceTo(onRight(bendOf(build, axis, extension)))).toBeLessThan(1e-6)
    })
  })

  test.each([
    ['hand overhead', ARM, [0.1, 0.85, 0.15], [1, 0, 0.6]],
    ['hand on the hip', ARM, [0.05, -0.7, 0], [1, 0, -0.7]],
    ['hand raised to wave', ARM, [0.45, 0.45, 0.25], [0.7, -0.7, 0]],
    ['hand at the other shoulder', ARM, [-0.55, 0, 0.25], [0.3, -0.6, 0.7]],
    ['hand behind the back', ARM, [-0.25, -0.65, -0.3], [1, -0.3, -0.2]],
    ['high kick', LEG, [0, 0.5, 0.75], [0, 0.8, -0.55]],
    ['heel raised behind', LEG, [0, -0.4, -0.45], [0, -0.75, 0.65]],
  ])('is a likely one for a %s', (_, build, place, likely) => {
    expect(MathUtils.radToDeg(solved(build, place).bend.angleTo(vector(likely)))).toBeLessThan(25)
  })

  test('keeps the elbow out of the trunk', () => {
    const acrossFront = { x: [-0.7, 0.3], y: [-0.9, 0.2], z: [0.2, 0.9] }
    const behindBack = { x: [-0.45, 0.3], y: [-0.9, -0.35], z: [-0.5, 0.2] }
    const places = [acrossFront, behindBack].flatMap((box) => [...placesIn(box, 0.05)])
    const inside = places.filter((place) => {
      const { axis, middle } = solved(ARM, place)
      const swung = Array.from({ length: 24 }, (_, i) => middle.clone().applyAxisAngle(axis, (i * Math.PI) / 12))
      // An arm that is nearly straight through the trunk has no clear place for its elbow.
      const hasRoom = trunkRadii(place) > 1.3 && swung.some((elbow) => trunkRadii(elbow) > 1.3)
      return hasRoom && middle.y < 0.1 && trunkRadii(middle) < 1
    })
    expect(inside).toEqual([])
  })

  test.each([
    ['hand in front or overhead', ARM, { x: [-0.9, 0.9], y: [-0.9, 0.9], z: [0, 0.9] }],
    ['hand out behind', ARM, { x: [0.3, 0.9], y: [-0.9, 0.9], z: [-0.6, 0] }],
    ['hand behind the back', ARM, { x: [-0.5, 0], y: [-0.9, -0.4], z: [-0.4, 0] }],
    ['foot below the hips', LEG, { x: [-0.9, 0.9], y: [-0.9, -0.2], z: [-0.7, 0.9] }],
    ['foot in a kick', LEG, { x: [-0.4, 0.7], y: [-0.2, 0.8], z: [0.4, 0.9] }],
  ])('does not flip for a %s', (_, build, box) => {
    let steepest = 0
    for (const place of placesIn(box, 0.1)) {
      for (const axis of [0, 1, 2]) {
        const moved = solved(build, place.with(axis, place[axis] + 1e-3)).middle
        steepest = Math.max(steepest, moved.distanceTo(solved(build, place).middle) / 1e-3)
      }
    }
    expect(steepest).toBeLessThan(4)
  })
})

describe("the swivel for an end's turn", () => {
  /** How far from straight ahead the knee faces, in degrees outward, over a level foot. */
  function kneeYaw(place, footYaw) {
    const { end, axis, bend, middle } = solved(LEG, place)
    const [left, up] = [axis.clone().cross(bend).negate(), middle.clone().sub(end).normalize()]
    const carried = new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(left, up, left.clone().cross(up)))
    bend.applyAxisAngle(axis, swivelOf(LEG, axis, bend, end.length(), carried, turnAbout([0, 1, 0], footYaw)))
    return MathUtils.radToDeg(Math.asin(bend.x))
  }

  test('is zero for an end that follows the lower bone', () => {
    always(anyBuild, anyAxis, fc.double(), anyTurn, (build, axis, extension, turn) => {
      expect(swivelOf(build, axis, bendOf(build, axis, extension), extension, turn, turn)).toBeCloseTo(0, 12)
    })
  })

  test('is bounded and smooth through a whole turn', () => {
    always(anyBuild, anyAxis, between(0, 2), anyAxis, (build, axis, extension, about) => {
      const bend = bendOf(build, axis, extension)
      const swivels = Array.from({ length: 73 }, (_, i) =>
        MathUtils.radToDeg(swivelOf(build, axis, bend, extension, NO_TURN, turnAbout(about, 5 * i))),
      )
      expect(Math.max(...swivels.map(Math.abs))).toBeLessThan(70)
      expect(Math.max(...swivels.slice(1).map((swivel, i) => Math.abs(swivel - swivels[i])))).toBeLessThan(5 * 1.5)
    })
  })

  test('is mirrored on the right', () => {
    always(fc.constantFrom(ARM, LEG), anyAxis, anyTurn, (build, axis, turn) => {
      const bend = bendOf(build, axis, 0.7)
      const [rightAxis, rightBend] = [axis, bend].map(({ x, y, z }) => [-x, y, z])
      const rightTurn = [turn.x, -turn.y, -turn.z, turn.w]
      const right = swivelOf({ ...build, side: 'right' }, rightAxis, rightBend, 0.7, NO_TURN, rightTurn)
      expect(right).toBeCloseTo(-swivelOf(build, axis, bend, 0.7, NO_TURN, turn), 9)
    })
  })

  test('takes the knee part of the way after the foot', () => {
    for (const footYaw of [-40, 40]) {
      const share = (kneeYaw([0, -0.75, 0], footYaw) - kneeYaw([0, -0.75, 0], 0)) / footYaw
      expect(share).toBeGreaterThan(0.4)
      expect(share).toBeLessThan(0.9)
    }
  })

  test('leaves the knee ahead in a deep crouch on a flat foot', () => {
    for (const place of placesIn({ x: [0, 0], y: [-0.9, -0.25], z: [-0.2, 0.3] }, 0.05)) {
      expect(Math.abs(kneeYaw(place, 0))).toBeLessThan(8)
    }
  })
})
