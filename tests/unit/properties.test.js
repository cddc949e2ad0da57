import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import {
  BUILDS,
  bendMode,
  degreesApart,
  expectFinite,
  expectNear,
  expectSamePose,
  jointsOf,
  key,
  LIMBS,
  limbIn,
  openPuppet,
  remember,
  steps,
  take,
} from '../support/puppets.js'
import { addChain, fkKey, follow, metresApart, pin, prop, setChain, solveMode } from '../support/scenes.js'
import { ADDITIONS, human } from '../support/skeletons.js'

const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 7, numRuns })
const TIMES = steps(0, 3, 7)

const hundredths = (low, high) => fc.integer({ min: low * 100, max: high * 100 }).map((count) => count / 100)
const anyUpTo = (size) => fc.double({ min: -size, max: size, noNaN: true })
const time = fc.integer({ min: 0, max: 12 }).map((quarters) => quarters / 4)
const chain = fc.constantFrom('leftArm', 'rightLeg')
const carrier = fc.constantFrom('root', 'hips', 'leftArm.target', 'rightLeg.target')
const nearby = fc.tuple(hundredths(-1, 1), hundredths(0, 2), hundredths(-1, 1))
const anywhere = fc.oneof(nearby, fc.tuple(anyUpTo(1e5), anyUpTo(1e5), anyUpTo(1e5)))
const rotation = fc.tuple(...Array(4).fill(hundredths(-1, 1))).filter((parts) => Math.hypot(...parts) > 0.1)
const unit = (parts) => parts.map((part) => part / Math.hypot(...parts))
const tween = fc.constantFrom('smooth', 'linear', 'step')
const mode = fc.constantFrom('goal', 'angle')
const takeName = fc.constantFrom('One', 'Two')
const from = (make, ...parts) => fc.tuple(...parts).map((values) => make(...values))

function commandsWith(position) {
  const placed = fc.oneof(
    fc.record({ control: carrier, position, rotation }, { requiredKeys: ['control', 'position'] }),
    fc.record({ control: chain.map((name) => `${name}.goal`), position }),
    fc.record({ control: chain.map((name) => `${name}.angle`), value: hundredths(-400, 400) }),
  )
  const recorded = ({ control, position, rotation, value }, name, start) => {
    const [channel, numbers] = rotation
      ? ['rotation', unit(rotation)]
      : position
        ? ['position', position]
        : ['value', [value]]
    return take(
      name,
      control,
      [start, start + 0.5],
      (at) => numbers.map((part) => part * (1 - (at - start) / 5)),
      channel,
    )
  }
  const command = fc.oneof(
    {
      weight: 4,
      arbitrary: from((fields, time, tween) => ({ do: 'key', ...fields, time, tween }), placed, time, tween),
    },
    { weight: 3, arbitrary: from(bendMode, chain, mode, time) },
    { weight: 3, arbitrary: from(recorded, placed, takeName, time) },
    from((fields, time) => ({ do: 'move', ...fields, time }), placed, time),
    from((time) => ({ do: 'keyMoves', time }), time),
    from(({ control }, time) => ({ do: 'deleteKey', control, time }), placed, time),
    from((name) => ({ do: 'deleteTake', name }), takeName),
  )
  return fc.array(command, { maxLength: 25, size: 'max' })
}

const puppet = from(
  (build, sway) => ({ ...BUILDS[build], sway }),
  fc.constantFrom(...Object.keys(BUILDS)),
  fc.boolean(),
)

/** Deleting what is not there is the one refusal that these commands can meet. */
function runIfPossible(project, ...commands) {
  try {
    project.run(commands)
    return true
  } catch (error) {
    expect(error.message).toMatch(/has no key at|There is no take/)
    return false
  }
}

async function puppetAfter(options, commands) {
  const project = await openPuppet(options)
  for (const command of commands) runIfPossible(project, command)
  return project
}

test('any commands give finite poses in which bones keep their lengths', () =>
  holds(50, puppet, commandsWith(anywhere), async (options, commands) => {
    const [project, rest] = [await puppetAfter(options, commands), (await openPuppet(options)).pose(0)]
    const limbs = LIMBS.map((name) => jointsOf(project, name))
    const isEven = new Set(options.scale?.map(Math.abs)).size <= 1
    for (const pose of TIMES.map((at) => project.pose(at))) {
      expectFinite(pose)
      for (const joints of isEven ? limbs : [])
        expectNear([...limbIn(pose, joints).lengths, 0], [...limbIn(rest, joints).lengths, 0])
    }
  }))

test('a time gives the same pose, whatever was asked before', () =>
  holds(
    25,
    puppet,
    commandsWith(anywhere),
    fc.shuffledSubarray(TIMES, { minLength: 4 }),
    async (options, commands, order) => {
      const project = await puppetAfter(options, commands)
      const poses = new Map(TIMES.map((at) => [at, project.pose(at)]))
      for (const at of order) expect(project.pose(at)).toEqual(poses.get(at))
    },
  ))

test('a key lands where it is put, whatever lies under it', () =>
  holds(
    60,
    puppet,
    commandsWith(nearby),
    carrier,
    time,
    nearby,
    rotation,
    async (options, commands, control, at, position, turn) => {
      const project = await puppetAfter(options, [...commands, key(control, at, { position, rotation: turn })])
      expectNear(project.pose(at).controls[control].position, position)
      expect(degreesApart(project.pose(at).controls[control].rotation, turn)).toBeLessThan(1e-4)
    },
  ))

test('a bend switch keeps the pose at its time and before it', () =>
  holds(60, puppet, commandsWith(nearby), chain, mode, time, async (options, commands, name, wanted, quarter) => {
    const project = await puppetAfter(options, commands)
    const at = quarter + 0.1
    const expectUnchanged = remember(project, steps(0, at, 12), 1e-3)
    project.run([bendMode(name, wanted, at)])
    expectUnchanged()
  }))

/** `history` is the pose at 1.1 s after each step. */
function expectHistory(project, history) {
  for (const [step, poses] of [
    ['undo', history.toReversed()],
    ['redo', history],
  ]) {
    for (const pose of poses.slice(1)) {
      project[step]()
      expectSamePose(project.pose(1.1), pose, 1e-12)
    }
  }
}

test('saving and opening, and undoing and redoing, give the same poses back', () =>
  holds(25, puppet, commandsWith(anywhere), async (options, commands) => {
    const project = await openPuppet(options)
    const history = [project.pose(1.1)]
    for (const [i, command] of commands.entries()) {
      // The renaming makes a step even of a command that changes nothing.
      if (runIfPossible(project, command, { do: 'renameClip', name: `Step ${i}` })) history.push(project.pose(1.1))
    }
    remember(project, TIMES, 1e-9)(await open('saved.bunraku', await project.export('bunraku')))
    expectHistory(project, history)
  }))

describe('with every command and every type of chain', () => {
  const figure = ADDITIONS.wings(ADDITIONS['a tail'](ADDITIONS['twist joints in line'](human({ fingers: 1 }))))
  const SETUP = [
    addChain('thumb', 'simple', 'digit0_0.L', 'digit0_2.L'),
    addChain('wing', 'leg', 'wing0.L', 'wing3.L'),
    addChain('rope', 'long', 'tail0', 'tail6'),
    prop('Box', [0, 0.05, 0.2], { ground: true }),
  ]
  const anyChain = fc.constantFrom('leftArm', 'rightLeg', 'thumb', 'wing', 'rope')
  const roleOf = (...roles) => from((name, role) => `${name}.${role}`, anyChain, fc.constantFrom(...roles))
  const placeable = fc.oneof(roleOf('target'), fc.constantFrom('root', 'hips', 'chest', 'head'))
  const point = fc.oneof(roleOf('goal'), fc.constantFrom('look', 'leftArm.shoulder'))
  const joint = fc.constantFrom('spine', 'neck', 'forearm.L', 'hand.L', 'shin.R', 'tail3', 'wing1.R', 'wing2.R')
  const object = fc.oneof(fc.constant({ actor: 'Box' }), fc.record({ actor: fc.constant('puppet'), joint }))
  const solve = fc.constantFrom('ik', 'fk')
  const flag = fc.boolean()
  const degrees = hundredths(0, 180)
  const command = (name, fields, requiredKeys = Object.keys(fields)) =>
    fc.record(fields, { requiredKeys }).map((given) => ({ do: name, ...given }))
  const limit = fc.oneof(
    fc.record({ kind: fc.constant('hinge'), axis: nearby, minDegrees: hundredths(-180, 0), maxDegrees: degrees }),
    fc.record({
      kind: fc.constant('cone'),
      axis: nearby,
      minDegrees: hundredths(-180, 0),
      maxDegrees: degrees,
      swingDegrees: degrees,
    }),
  )
  const settings = fc.record(
    {
      bend: fc.constantFrom('free', 'positive', 'negative'),
      ground: flag,
      softness: hundredths(0, 0.5),
      clavicleStrength: hundredths(0, 2),
      endFollows: flag,
      pullsBody: flag,
    },
    { requiredKeys: [] },
  )
  const shake = (bone) => ({
    format: 'bunraku-motion-layer',
    version: 1,
    name: 'Shake',
    bone,
    rotation: { x: [{ time: 0, value: 30 }] },
  })
  const anyCommand = fc.oneof(
    {
      weight: 4,
      arbitrary: command('key', { control: placeable, time, position: anywhere, rotation, tween }, ['control', 'time']),
    },
    command('key', { control: point, time, position: anywhere }),
    command('key', { control: fc.oneof(roleOf('weight'), fc.constant('lookWeight')), time, value: hundredths(0, 1) }),
    command('key', {
      control: fc.oneof(roleOf('angle'), fc.constant('rightLeg.roll')),
      time,
      value: hundredths(-400, 400),
    }),
    command('key', { actor: fc.constant('Box'), control: fc.constant('root'), time, position: nearby, rotation }),
    from(fkKey, joint, time, rotation),
    command('moveJoint', { joint, time, rotation }),
    command('move', { control: placeable, time, position: anywhere }),
    command('keyMoves', { time }),
    command('setTween', { control: placeable, time, tween }),
    command('deleteKey', { control: placeable, time }),
    from((control, start, place) => take('One', control, [start, start + 0.5], () => place), placeable, time, nearby),
    from(bendMode, anyChain, mode, time),
    { weight: 2, arbitrary: from(solveMode, anyChain, solve, time) },
    from(
      (chain, mode, start) => ({ do: 'convertChain', chain, mode, from: start, to: start + 0.25 }),
      anyChain,
      solve,
      time,
    ),
    { weight: 2, arbitrary: from(setChain, anyChain, settings) },
    from(
      (control, start, object) => pin(control, start, start + 1, { object }),
      placeable,
      time,
      fc.option(object, { nil: undefined }),
    ),
    from((start, object) => pin('root', start, start + 1, { actor: 'Box', object }), time, object),
    command('setPin', { control: placeable, time, to: time }),
    command('unpin', { control: placeable, time }),
    from(
      (control, object, keepOffset) => follow(control, object, { keepOffset }),
      fc.oneof(placeable, point),
      fc.option(object),
      flag,
    ),
    command('setJoint', { joint, ik: flag, limit }, ['joint', 'ik']),
    command('setLimits', { preset: fc.constantFrom('human', 'none') }),
    command('linkLayer', { layer: joint.map(shake), time }),
    fc.constantFrom(
      { do: 'removeChain', name: 'rope' },
      { do: 'setTrunk', chest: null },
      { do: 'removeActor', actor: 'Box' },
      { do: 'setActor', actor: 'Box', size: [2, 0.4, 2] },
      { do: 'setActor', home: [0.3, 0, 0] },
      { do: 'unlinkLayer', index: 0 },
      { do: 'deleteTake', name: 'One' },
      { do: 'revertMoves' },
    ),
  )
  const REFUSALS = /There is no|has no|cycle|already|cannot be fastened|must end later|must be a direction|goal mode/

  /** Gives the project, and its pose at one time after each step of its history. */
  async function sceneAfter(sway, commands) {
    const project = await openPuppet({ figure, sway })
    const found = project.inspect().actors[0].chains.filter(({ name }) => !LIMBS.includes(name))
    project.run([...found.map(({ name }) => ({ do: 'removeChain', name })), ...SETUP])
    const history = [project.pose(1.1)]
    for (const [i, each] of commands.entries()) {
      try {
        project.run([each, { do: 'renameClip', name: `Step ${i}` }])
        history.push(project.pose(1.1))
      } catch (error) {
        expect(error.message).toMatch(REFUSALS)
      }
    }
    return { project, history }
  }
  const anyCommands = fc.array(anyCommand, { maxLength: 30, size: 'max' })

  test('poses are finite, keep their bones, and are the same in any order and in a player', () =>
    holds(25, flag, anyCommands, async (sway, commands) => {
      const { project, history } = await sceneAfter(sway, commands)
      const bones = project.inspect().actors[0].joints.filter(({ parent }) => parent !== null && parent !== 'root')
      const lengthsIn = ({ joints }) =>
        bones.map(({ name, parent }) => metresApart(joints[name].position, joints[parent].position))
      const [restLengths, player] = [lengthsIn(history[0]), project.player()]
      for (const [at, pose] of TIMES.map((at) => [at, project.pose(at)]).reverse()) {
        expectFinite(pose)
        const lengths = lengthsIn(pose)
        expect(bones.filter((_, i) => !(Math.abs(lengths[i] - restLengths[i]) < 1e-6))).toEqual([])
        expectSamePose(project.pose(at), pose, 1e-12)
        player.evaluate(at)
        expect(
          bones.filter(({ name }) => !(metresApart(player.jointPosition(name, []), pose.joints[name].position) < 1e-6)),
        ).toEqual([])
      }
    }))

  test('saving and opening, and undoing and redoing, give the same poses back', () =>
    holds(12, flag, anyCommands, async (sway, commands) => {
      const { project, history } = await sceneAfter(sway, commands)
      remember(project, TIMES, 1e-9)(await open('saved.bunraku', await project.export('bunraku')))
      expectHistory(project, history)
    }))

  test('an IK/FK switch keeps every pose before it', () =>
    holds(25, flag, anyCommands, anyChain, time, async (sway, commands, name, quarter) => {
      const { project } = await sceneAfter(sway, [...commands, { do: 'revertMoves' }])
      const at = quarter + 0.1
      const expectUnchanged = remember(project, steps(0, at - 0.01, 5), 1e-4)
      for (const wanted of ['fk', 'ik']) {
        project.run([solveMode(name, wanted, at)])
        expectUnchanged()
      }
    }))
})
