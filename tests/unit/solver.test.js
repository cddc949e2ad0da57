import { Matrix4, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { loadInThree } from '../support/gltf-readers.js'
import {
  BUILDS,
  bendMode,
  degreesApart,
  degreesBetween,
  expectFinite,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  LIMBS,
  limbIn,
  nodeNamed,
  openPuppet,
  plus,
  puppetFile,
  quaternion,
  remember,
  steps,
  vector,
} from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

/** One limb of a puppet, with a way to key it and see the result, which leaves the project as it was. */
function limbOf(project, chain) {
  const joints = jointsOf(project, chain)
  const restPose = project.pose(0)
  const rest = limbIn(restPose, joints)
  const reach = rest.lengths[0] + rest.lengths[1]
  const outward = chain.startsWith('left') ? 1 : -1
  return {
    joints,
    rest,
    restPose,
    reach,
    /** A point some share of the limb's length from its first joint. X counts outward. */
    toward: ([x, y, z], share) => new Vector3(x * outward, y, z).setLength(share * reach).add(rest.root),
    solve(target, { goal, angle, rotation } = {}) {
      project.run([
        key(`${chain}.target`, 0, { position: [...target], rotation }),
        ...(angle ? [key(`${chain}.angle`, 0, { value: angle })] : []),
        ...(goal ? [bendMode(chain, 'goal', 0), key(`${chain}.goal`, 0, { position: [...goal] })] : []),
      ])
      const pose = project.pose(0)
      project.undo()
      return { pose, ...limbIn(pose, joints), upperTurn: turnFromRest(pose, restPose, joints[0]) }
    },
  }
}

const turnFromRest = (pose, restPose, joint) =>
  quaternion(pose.joints[joint].rotation).multiply(quaternion(restPose.joints[joint].rotation).invert())
const largestStep = (items, measure) => Math.max(...items.slice(1).map((item, i) => measure(items[i], item)))
const rollStep = (a, b) => degreesApart(a.upperTurn, b.upperTurn)
const isArm = (chain) => chain.endsWith('Arm')

function expectAsThreeShows(project, time, three, nodes) {
  const toScene = new Matrix4().fromArray(project.inspect().actors[0].matrix)
  for (const [name, { position }] of Object.entries(project.pose(time).joints)) {
    expectNear(position, vector(three.pointOf(nodeNamed(nodes, name))).applyMatrix4(toScene), 1e-5)
  }
}

describe.each(Object.entries(BUILDS))('with %s', (_, build) => {
  const isUneven = new Set(build.scale?.map(Math.abs)).size > 1

  test('an untouched rig shows its rest pose and its clip as three does', async () => {
    const file = puppetFile({ ...build, sway: true })
    const [project, three] = [await open('puppet.glb', file.glb()), await loadInThree(file.glb())]
    project.run([{ do: 'newClip', name: 'Rest' }])
    expectAsThreeShows(project, 0, three, file.json.nodes)
    project.undo()
    for (const time of steps(0, 2, 16)) {
      three.play('Sway', time)
      expectAsThreeShows(project, time, three, file.json.nodes)
    }
  })

  test.each([false, true])('keying every control where it is changes nothing (over a clip: %s)', async (sway) => {
    const project = await openPuppet({ ...build, sway })
    const expectUnchanged = remember(project, steps(0, 2, 8), 1e-5)
    project.run(project.inspect().actors[0].controls.map((control) => key(control, 0.7)))
    expectUnchanged()
  })

  test('an export plays in three as it does here', async () => {
    const file = puppetFile({ ...build, sway: true })
    const project = await open('puppet.glb', file.glb())
    project.run([
      key('root', 0),
      key('root', 2, { position: [1, 0, 0.5], rotation: turnAbout([0, 1, 0], 100) }),
      key('hips', 0, { position: [0, 0.8, 0] }),
      key('leftArm.target', 0, { position: [0.3, 1.2, 0.3], rotation: turnAbout([1, 1, 0], 50) }),
      bendMode('leftLeg', 'goal', 0.5),
    ])
    const three = await loadInThree(await project.export('glb', { tolerance: 0, fps: 10 }))
    for (const time of steps(0, 2, 10)) {
      three.play('Sway', time)
      expectAsThreeShows(project, time, three, file.json.nodes)
    }
  })

  test('feet stay planted as the hips sink and turn, and hands go with the trunk', async () => {
    const project = await openPuppet(build)
    const rest = project.pose(0)
    const [hips, turn] = [rest.controls.hips.position, turnAbout([0, 1, 0], 25)]
    project.run([key('hips', 0), key('hips', 1, { position: plus(hips, [0.05, -0.3, -0.05]), rotation: turn })])
    for (const time of steps(0.25, 1, 3)) {
      const pose = project.pose(time)
      for (const chain of ['leftLeg', 'rightLeg']) {
        const joints = jointsOf(project, chain)
        expectNear(pose.joints[joints[2]].position, rest.joints[joints[2]].position, 1e-5)
        expect(degreesApart(pose.joints[joints[2]].rotation, rest.joints[joints[2]].rotation)).toBeLessThan(0.01)
        expect(limbIn(pose, joints).bend.z).toBeGreaterThan(0.8)
      }
    }
    const carried = vector(rest.joints['hand.L'].position).sub(vector(hips)).applyQuaternion(quaternion(turn))
    const { joints, controls } = project.pose(1)
    expectNear(joints['hand.L'].position, plus(controls.hips.position, carried), isUneven ? 0.1 : 1e-6)
  })

  test('root carries the whole actor and its targets', async () => {
    const project = await openPuppet(build)
    project.run([
      key('leftArm.target', 0, { position: [0.3, 1.2, 0.3] }),
      key('hips', 0, { position: [0, 0.8, 0] }),
      bendMode('leftArm', 'goal', 0),
    ])
    const [before, turn, position] = [project.pose(0), turnAbout([0.2, 1, 0], 140), [2, 0.5, -1]]
    project.run([key('root', 0, { position, rotation: turn })])
    for (const [name, joint] of Object.entries(project.pose(0).joints)) {
      expectNear(
        joint.position,
        plus(vector(before.joints[name].position).applyQuaternion(quaternion(turn)), position),
        1e-5,
      )
    }
  })

  // The sides differ only by a mirror, so one build tries all four limbs and the others one of each kind.
  describe.each(build === BUILDS['a T-pose'] ? LIMBS : ['leftArm', 'rightLeg'])('%s', (chain) => {
    const inFront = isArm(chain) ? [0.3, -0.4, 1] : [0, -1, 0.3]

    test('lands on its target, turned as asked, and points at one out of reach', async () => {
      const limb = limbOf(await openPuppet(build), chain)
      const rotation = turnAbout([1, 2, 3], 40)
      for (const share of [0.3, 0.6, 0.8]) {
        const { end, pose } = limb.solve(limb.toward(inFront, share), { rotation })
        expectNear(end, limb.toward(inFront, share), 1e-5)
        expect(degreesApart(turnFromRest(pose, limb.restPose, limb.joints[2]), rotation)).toBeLessThan(0.01)
      }
      const { axis, root, end, lengths } = limb.solve(limb.toward(inFront, 3))
      expect(degreesBetween(axis, limb.toward(inFront, 3).sub(root))).toBeLessThan(0.01)
      expect(root.distanceTo(end)).toBeCloseTo(lengths[0] + lengths[1], 5)
    })

    test('bends the way of its anatomy, with no jump, as the target moves in along its axis', async () => {
      const limb = limbOf(await openPuppet(build), chain)
      const targets = steps(0, 1, 60).map((share) => limb.rest.end.clone().lerp(limb.rest.root, 0.35 * share ** 2))
      const solved = targets.map((target) => limb.solve(target))
      for (const [i, { end }] of solved.entries()) expectNear(end, targets[i], 1e-5)
      expectSamePose(solved[0].pose, limb.restPose, 1e-5)
      expect(solved.at(-1).bend.z * (isArm(chain) ? -1 : 1)).toBeGreaterThan(0.6)
      expect(largestStep(solved, rollStep)).toBeLessThan(5)
    })

    test('turns toward a goal that goes round it, and stays a hinge', async () => {
      const limb = limbOf(await openPuppet(build), chain)
      const target = limb.toward(inFront, 0.7)
      const natural = limb.solve(target)
      const hingeInUpper = ({ axis, bend, upperTurn }) =>
        axis.clone().cross(bend).applyQuaternion(upperTurn.clone().invert())
      for (const radians of steps(0, 2 * Math.PI, 12)) {
        const wanted = natural.bend.clone().applyAxisAngle(natural.axis, radians)
        const solved = limb.solve(target, { goal: natural.root.clone().lerp(target, 0.5).add(wanted) })
        expectNear(solved.end, target, 1e-5)
        expect(degreesBetween(solved.bend, wanted)).toBeLessThan(isUneven ? 15 : 0.01)
        expect(degreesBetween(hingeInUpper(solved), hingeInUpper(natural))).toBeLessThan(isUneven ? 20 : 0.01)
      }
    })

    test('never flips where a person can comfortably reach', async () => {
      const project = await openPuppet(build)
      const [limb, player] = [limbOf(project, chain), project.player()]
      const middleAt = (target) => {
        player.hold(`${chain}.target`, target.toArray())
        player.evaluate(0)
        return vector(player.jointPosition(limb.joints[1], []))
      }
      // An arm goes from across the chest to behind the shoulder, a leg from a back swing to a high kick.
      const direction = isArm(chain)
        ? (u, v) => [Math.cos(v) * Math.cos(u), Math.sin(v), Math.cos(v) * Math.sin(u)]
        : (u, v) => [Math.sin(v), -Math.cos(v) * Math.cos(u), Math.cos(v) * Math.sin(u)]
      const [us, vs] = isArm(chain)
        ? [steps(-1, 2.6, 18), steps(-1.55, 1.55, 16)]
        : [steps(-1, 2, 15), steps(-0.6, 1.2, 9)]
      const nudges = [
        [0.002, 0, 0],
        [0, 0.002, 0],
        [0, 0, 0.002],
      ]
      const targets = [0.4, isUneven ? 0.7 : 0.85].flatMap((share) =>
        us.flatMap((u) => vs.map((v) => limb.toward(direction(u, v), share))),
      )
      const gains = targets.flatMap((target) => {
        const middle = middleAt(target)
        return nudges.map((nudge) => middleAt(vector(nudge).add(target)).distanceTo(middle) / 0.002)
      })
      expect(Math.max(...gains)).toBeLessThan(6)
    })
  })
})

describe.each(LIMBS)('%s', (chain) => {
  const inFront = isArm(chain) ? [0.3, -0.4, 1] : [0, -1, 0.3]

  test('bends alike whatever its local axes, its units and its twist joints', async () => {
    const builds = [{}, { seed: 2 }, { seed: 3 }, BUILDS['centimetres with Z up'], BUILDS['twist joints in line']]
    const limbs = await Promise.all(builds.map(async (build) => limbOf(await openPuppet(build), chain)))
    const [first, ...others] = limbs.map((limb) => limb.solve(limb.toward(inFront, 0.6)))
    for (const { middle, root, upperTurn } of others) {
      expectNear(middle.clone().sub(root), first.middle.clone().sub(first.root), 1e-5)
      expect(degreesApart(upperTurn, first.upperTurn)).toBeLessThan(0.01)
    }
  })

  test('swings right-handedly about its axis by the keyed angle', async () => {
    const limb = limbOf(await openPuppet(), chain)
    const { axis, bend, end } = limb.solve(limb.toward(inFront, 0.6))
    for (const angle of [30, -100, 400]) {
      expectNear(limb.solve(end, { angle }).bend, bend.clone().applyAxisAngle(axis, (angle * Math.PI) / 180))
    }
  })

  test.each([[[1, 0, 0]], [[0, 1, 0]], [[0, 0, 1]]])(
    'moves smoothly as its target sweeps along %j across the line to the goal',
    async (way) => {
      const limb = limbOf(await openPuppet(), chain)
      const [goal, crossing] = [limb.toward(inFront, 2), limb.toward(inFront, 0.7)]
      const solved = steps(-0.08, 0.08, 80).map((metres) =>
        limb.solve(vector(way).multiplyScalar(metres).add(crossing), { goal }),
      )
      expect(largestStep(solved, rollStep)).toBeLessThan(20)
    },
  )

  test('does not roll over as its target passes the point opposite its rest', async () => {
    const limb = limbOf(await openPuppet(), chain)
    const opposite = limb.rest.axis
      .clone()
      .multiplyScalar(-0.7 * limb.reach)
      .add(limb.rest.root)
    for (const way of [[0, 0, 1], isArm(chain) ? [0, 1, 0] : [1, 0, 0]]) {
      const solved = steps(-0.02, 0.02, 20).map((metres) =>
        limb.solve(vector(way).multiplyScalar(metres).add(opposite)),
      )
      expectNear(solved[10].end, opposite)
      expect(largestStep(solved, rollStep)).toBeLessThan(3)
    }
  })

  test('is finite and steady with its target on its first joint, or its goal on its axis', async () => {
    const limb = limbOf(await openPuppet(), chain)
    const target = limb.toward(inFront, 0.7)
    const cases = [[limb.rest.root], ...[-1, 0, 0.3, 0.7, 2].map((share) => [target, limb.toward(inFront, share)])]
    for (const [position, goal] of cases) {
      const { pose } = limb.solve(position, { goal })
      expectFinite(pose)
      limb.solve(limb.toward([1, 1, -1], 0.5))
      expect(limb.solve(position, { goal }).pose).toEqual(pose)
    }
    const onAxis = limb.toward(inFront, 2)
    const trembling = [
      [0, 0, 0],
      [1e-4, 0, 0],
      [-1e-4, 0, 0],
      [0, 0, 1e-4],
    ].map((off) => limb.solve(target, { goal: plus(onAxis, off) }))
    expect(largestStep(trembling, rollStep)).toBeLessThan(0.5)
  })

  test('does not flip as its end turns a full circle about it', async () => {
    const limb = limbOf(await openPuppet(), chain)
    const { axis, end } = limb.solve(limb.toward(inFront, 0.7))
    const solved = steps(0, 360, 72).map((degrees) => limb.solve(end, { rotation: turnAbout(axis.toArray(), degrees) }))
    expect(largestStep(solved, rollStep)).toBeLessThan(5)
  })
})

test.each([[['forearm.L']], [['hand.L']], [['forearm.L', 'hand.L']]])(
  'an arm whose clip shrinks the bones above %j to nothing stays finite',
  async (names) => {
    const file = puppetFile()
    file.animate(
      'Shrunk',
      names.map((name) => ({
        node: nodeNamed(file.json.nodes, name),
        path: 'translation',
        times: [0],
        values: [0, 0, 0],
      })),
    )
    const limb = limbOf(await open('puppet.glb', file.glb()), 'leftArm')
    for (const target of [limb.rest.root, [0.3, 1.2, 0.3]]) {
      const { pose, lengths } = limb.solve(target, { goal: [0, 0, -1] })
      expectFinite(pose)
      expectNear([...lengths, 0], [...limb.rest.lengths, 0])
    }
  },
)

test('with no rotation keys a hand follows its forearm, and a foot keeps its turn', async () => {
  const project = await openPuppet()
  const rest = project.pose(0)
  project.run([
    key('leftArm.target', 0, { position: [0.3, 1.2, 0.3] }),
    key('leftLeg.target', 0, { position: [0.1, 0.4, 0.2] }),
  ])
  const turnOf = (joint) => turnFromRest(project.pose(0), rest, joint)
  expect(degreesApart(turnOf('hand.L'), turnOf('forearm.L'))).toBeLessThan(1e-4)
  expect(degreesApart(turnOf('foot.L'), [0, 0, 0, 1])).toBeLessThan(1e-4)
})

test.each([[[-1, 1, 1]], [[1, -2, 1]], [[-1, -1, 3]]])(
  'a hand with its own scale of %j turns as asked',
  async (scale) => {
    const file = puppetFile().edit(({ nodes }) => Object.assign(nodes[nodeNamed(nodes, 'hand.L')], { scale }))
    const limb = limbOf(await open('puppet.glb', file.glb()), 'leftArm')
    const rotation = turnAbout([1, 2, 3], 170)
    const { pose } = limb.solve([0.3, 1.2, 0.3], { rotation })
    expect(degreesApart(turnFromRest(pose, limb.restPose, 'hand.L'), rotation)).toBeLessThan(1e-4)
  },
)

test('a knee follows its foot about half way', async () => {
  const limb = limbOf(await openPuppet(), 'leftLeg')
  const { bend } = limb.solve(limb.toward([0, -1, 0], 0.8), { rotation: turnAbout([0, 1, 0], 40) })
  const degrees = (Math.atan2(bend.x, bend.z) * 180) / Math.PI
  expect(degrees).toBeGreaterThan(15)
  expect(degrees).toBeLessThan(28)
})
