import { expect, test } from 'vitest'
import { bendMode, expectNear, key, openPuppet, quaternion, remember, steps, vector } from '../support/puppets.js'
import { addChain, fkKey, HAND, placeOf, setChain } from '../support/scenes.js'
import { ADDITIONS, human, posed, randomTurn, seededRandom, turnAbout } from '../support/skeletons.js'

const FLAT = { do: 'setRig', flat: true }
const LAYERS = { upperarm: 0.01, forearm: 0.03, hand: 0.02, shin: 0.02, foot: 0.05, tail2: 0.04, head: 0.03 }
const tailed = posed(ADDITIONS['a tail'](human({ fingers: 0 })), 'tail0', turnAbout([0, 1, 0], 90))
const layered = tailed.map((joint) => ({
  ...joint,
  at: joint.at.with(2, joint.at[2] + (LAYERS[joint.name.split('.')[0]] ?? 0)),
}))

async function openFlat(options) {
  const project = await openPuppet({ figure: layered, ...options })
  const hasTail = project.inspect().actors[0].chains.some(({ name }) => name === 'tail')
  project.run([FLAT, ...(hasTail ? [] : [addChain('tail', 'long', 'tail0', 'tail6')])])
  return project
}

/** Every joint is as deep as at rest, and has turned only about the normal. */
function expectFlat(pose, rest) {
  const { position, rotation } = pose.controls.root
  const undo = quaternion(rotation).invert()
  for (const [name, joint] of Object.entries(pose.joints)) {
    const depth = vector(joint.position).sub(vector(position)).applyQuaternion(undo).z
    expect(depth, name).toBeCloseTo(rest.joints[name].position[2] - rest.controls.root.position[2], 5)
    const turn = undo
      .clone()
      .multiply(quaternion(joint.rotation))
      .multiply(quaternion(rest.joints[name].rotation).invert())
    expect(Math.hypot(turn.x, turn.y), name).toBeLessThan(1e-5)
  }
}

/** Positive where the elbow lies counter-clockwise of the line from the shoulder to the hand. */
function sideOf(project, time = 0) {
  const [shoulder, elbow, hand] = ['upperarm.L', 'forearm.L', 'hand.L'].map((joint) =>
    vector(placeOf(project, joint, time)),
  )
  return Math.sign(hand.sub(shoulder).cross(elbow.sub(shoulder)).z)
}

test.each([[{}], [{ scale: [-100, 100, 100] }]])(
  'no control takes a flat puppet out of its plane: %j',
  async (options) => {
    const project = await openFlat(options)
    const rest = project.pose(0)
    const random = seededRandom(3)
    const pulls = ['neck', 'head'].map((joint) => ({ do: 'setJoint', joint, ik: true }))
    project.run([
      ...pulls,
      setChain('leftArm', { pullsBody: true }),
      setChain('leftLeg', { ground: true }),
      bendMode('rightArm', 'goal', 0),
    ])
    const anywhere = ({ position }) => position.map((part) => part + random(-0.4, 0.4))
    for (const [name, control] of Object.entries(project.pose(0).controls)) {
      const turn = /target|root|hips|chest|head/.test(name) && { rotation: randomTurn(random, 70) }
      const fields =
        control.value === undefined
          ? { position: anywhere(control), ...turn }
          : { value: /eight/.test(name) ? 0.8 : random(-180, 180) }
      project.run([key(name, 0, fields)])
    }
    const layer = { format: 'bunraku-motion-layer', version: 1, name: 'Nod', bone: 'chest' }
    const curves = { x: [{ time: 0, value: 0.1 }], z: [{ time: 0, value: 0.2 }] }
    project.run([
      fkKey('toe.L', 0, randomTurn(random)),
      {
        do: 'moveJoint',
        joint: 'spine',
        time: 0,
        position: anywhere(rest.joints.spine),
        rotation: randomTurn(random, 40),
      },
      { do: 'linkLayer', time: 0, layer: { ...layer, translation: curves, rotation: curves } },
    ])
    expectFlat(project.pose(0), rest)
  },
)

test('being flat moves nothing, and a held end lands under the hand that holds it, at its own depth', async () => {
  const project = await openFlat()
  const expectAsBefore = remember(project, [0], 1e-6)
  project.run(['leftArm', 'leftLeg', 'tail'].map((chain) => key(`${chain}.target`, 0, {})))
  expectAsBefore()
  const [player, rest] = [project.player(), project.pose(0)]
  for (const { name, joints } of project.inspect().actors[0].chains) {
    const [root, end] = [joints[0], joints.at(-1)].map((joint) => vector(rest.joints[joint].position))
    for (const degrees of steps(0, 360, 8)) {
      const target = end
        .clone()
        .sub(root)
        .setZ(0)
        .multiplyScalar(0.6)
        .applyQuaternion(quaternion(turnAbout([0, 0, 1], degrees)))
        .add(root)
      player.hold(`${name}.target`, target.setZ(0.3).toArray(), turnAbout([1, 2, 3], 40))
      player.evaluate(0)
      expectNear(player.jointPosition(joints.at(-1), []), target.setZ(end.z), 1e-5)
    }
  }
})

test('a straight elbow bends down, and a bent one as it rests, wherever the hand goes', async () => {
  for (const [figure, side] of [
    [layered, -1],
    [posed(layered, 'forearm.L', turnAbout([0, 0, 1], -15)), 1],
  ]) {
    const project = await openFlat({ figure })
    for (const position of [
      [0.5, 1.43, 0],
      [0.2, 1.8, 0],
      [-0.1, 1.43, 0],
      [0.2, 1.1, 0],
    ]) {
      project.run([key(HAND, 0, { position })])
      expect(sideOf(project)).toBe(side)
    }
  }
})

test.each([
  ['a negative bend', [setChain('leftArm', { bend: 'negative' })], 1],
  ['an angle of 100', [key('leftArm.angle', 0, { value: 100 })], 1],
  ['an angle of 80', [key('leftArm.angle', 0, { value: 80 })], -1],
  ['a goal above', [bendMode('leftArm', 'goal', 0), key('leftArm.goal', 0, { position: [0.3, 1.7, -2] })], 1],
  ['a positive bend', [setChain('leftArm', { bend: 'positive' }), key('leftArm.angle', 0, { value: 180 })], -1],
])('%s chooses the side, and turns nothing over', async (_, commands, side) => {
  const project = await openFlat()
  const rest = project.pose(0)
  project.run([key(HAND, 0, { position: [0.5, 1.4, 0] }), ...commands])
  expect(sideOf(project)).toBe(side)
  expectNear(placeOf(project, 'hand.L'), [0.5, 1.4, rest.joints['hand.L'].position[2]])
  expectFlat(project.pose(0), rest)
})
