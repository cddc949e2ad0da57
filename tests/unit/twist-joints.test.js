import { MathUtils, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { subtreeEndsOf } from '../../src/rig/skeleton.ts'
import { TwistJoints } from '../../src/rig/twist-joints.ts'

// Arms along X, depth first, as [name, parent, x, y]. A name that starts with "bare" owns no skin.
const IN_LINE = [
  ['chest', null, -0.2],
  ['upper', 'chest', 0],
  ['upperTwist', 'upper', 0.1],
  ['barePivot', 'upperTwist', 0.4],
  ['lower', 'barePivot', 0.4],
  ['nearTwist', 'lower', 0.5, 0.005],
  ['farTwist', 'nearTwist', 0.7],
  ['hand', 'farTwist', 0.8],
  ['finger', 'hand', 0.9, 0.02],
]
const BESIDE = [
  ['chest', null, -0.2],
  ['upper', 'chest', 0],
  ['upperTwist', 'upper', 0.1],
  ['sleeve', 'upper', 0.2, -0.1],
  ['lower', 'upper', 0.4],
  ['nearTwist', 'lower', 0.5, 0.005],
  ['farTwist', 'nearTwist', 0.7],
  ['watch', 'farTwist', 0.7, 0.08],
  ['bareMarker', 'lower', 0.6],
  ['hand', 'lower', 0.8],
  ['finger', 'hand', 0.9, 0.02],
]

const turnAbout = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis), MathUtils.degToRad(degrees))

/** Every joint's local axes are scrambled. */
function armOf(joints, scale = 1) {
  const names = joints.map(([name]) => name)
  const parents = Int32Array.from(joints, ([, parent]) => names.indexOf(parent))
  const turns = joints.map((_, i) => new Quaternion(Math.sin(i), Math.cos(3 * i), Math.sin(5 * i), 0.4).normalize())
  const places = joints.map(([, , x, y = 0]) => new Vector3(x, y, 0))
  const locals = [...parents].flatMap((parent, node) => {
    const undo = turns[parent]?.clone().invert() ?? new Quaternion()
    const offset = places[node].clone().sub(places[parent] ?? new Vector3())
    return [...offset.applyQuaternion(undo), ...undo.multiply(turns[node]), 1, 1, 1]
  })
  const nodes = [...names.keys()]
  const skeleton = {
    names,
    parents,
    subtreeEnds: subtreeEndsOf(parents),
    restLocals: Float64Array.from(locals),
    joints: nodes,
  }
  const owners = Int32Array.from(nodes.filter((node) => !names[node].startsWith('bare')))
  const pose = new PoseBuffer(skeleton, { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale })
  const [upper, lower, end] = ['upper', 'lower', 'hand'].map((name) => names.indexOf(name))
  const twist = new TwistJoints({ upper, lower, end }, pose, { skeleton, surface: { owners }, constraints: [] })
  const turn = (name, axis, degrees) => pose.turnBy(names.indexOf(name), [...turnAbout(axis, degrees)])
  const snapshot = () =>
    nodes.map((node) => [new Vector3(...pose.positionOf(node, [])), new Quaternion(...pose.rotationOf(node, []))])

  /** Sharing turns the named joints by so many degrees about the axis, and changes nothing else. */
  function expectShared(axis, degrees) {
    const before = snapshot()
    twist.share(pose)
    for (const [node, [position, rotation]] of snapshot().entries()) {
      const wanted = turnAbout(axis, degrees[names[node]] ?? 0).multiply(before[node][1])
      expect(position.distanceTo(before[node][0]), names[node]).toBeLessThan(1e-9)
      expect(rotation.angleTo(wanted), names[node]).toBeLessThan(1e-6)
    }
  }
  twist.note(pose)
  return {
    found: twist.nodes.map((node) => names[node]),
    note: () => twist.note(pose),
    turn,
    expectShared,
    snapshot,
    share: () => twist.share(pose),
  }
}

const X = [1, 0, 0]
const Y = [0, 1, 0]
const Z = [0, 0, 1]

describe.each([
  ['in line', IN_LINE, 1],
  ['beside the limb', BESIDE, 1],
  ['in line, on a mirrored rig', IN_LINE, -1],
])('twist joints %s', (_, joints, scale) => {
  test('are told from pivots, markers and cloth', () => {
    expect(armOf(joints, scale).found).toEqual(['upperTwist', 'nearTwist', 'farTwist'])
  })

  test.each([-179, -170, 0, 40, 170, 179])("share a bent wrist's roll of %i°", (degrees) => {
    const arm = armOf(joints, scale)
    arm.turn('hand', X, degrees)
    arm.turn('hand', Y, 30)
    arm.turn('lower', Z, 90)
    arm.expectShared(Y, { nearTwist: degrees / 4, farTwist: (degrees * 3) / 4 })
  })

  test("undo the upper bone's roll, most near the shoulder", () => {
    const arm = armOf(joints, scale)
    arm.turn('upper', X, 80)
    arm.turn('upper', Y, -90)
    arm.expectShared(Z, { upperTwist: -60 })
  })

  test("keep a clip's own roll, and ignore a turn of the whole body", () => {
    const arm = armOf(joints, scale)
    arm.turn('hand', X, 100)
    arm.turn('upper', X, 50)
    arm.note()
    arm.turn('chest', X, 70)
    arm.turn('hand', X, 120)
    arm.expectShared(X, { nearTwist: 30, farTwist: 90 })
  })

  test('stay still under a hand that is folded right back', () => {
    const arm = armOf(joints, scale)
    arm.turn('hand', Y, 180)
    arm.expectShared(X, {})
  })
})

test('bones of no length have no twist joints', () => {
  const arm = armOf(IN_LINE.map(([name, parent]) => [name, parent, 0]))
  arm.turn('hand', X, 90)
  expect(arm.found).toEqual([])
  arm.expectShared(X, {})
})

test('twist joints that hang from the bone above go with their own bone, and a sleeve is none', () => {
  const joints = [
    ['chest', null, 0],
    ['upper', 'chest', 0.2],
    ['lower', 'upper', 0.5],
    ['hand', 'lower', 0.8],
    ['sleeve', 'upper', 0.6],
    ['cuff', 'sleeve', 0.6, -0.2],
    ['first', 'upper', 0.5],
    ['second', 'first', 0.65],
  ]
  const { found, turn, share, snapshot } = armOf(joints)
  expect(found).toEqual(['first', 'second'])
  turn('lower', [0, 0, 1], 90)
  share()
  expect(snapshot()[7][0].distanceTo(new Vector3(0.5, 0.15, 0))).toBeLessThan(1e-9)
})
