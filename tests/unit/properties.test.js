import fc from 'fast-check'
import { expect, test } from 'vitest'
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

test('saving and opening, and undoing and redoing, give the same poses back', () =>
  holds(25, puppet, commandsWith(anywhere), async (options, commands) => {
    const project = await openPuppet(options)
    const history = [project.pose(1.1)]
    for (const [i, command] of commands.entries()) {
      // The renaming makes a step even of a command that changes nothing.
      if (runIfPossible(project, command, { do: 'renameClip', name: `Step ${i}` })) history.push(project.pose(1.1))
    }
    remember(project, TIMES, 1e-9)(await open('saved.bunraku', await project.export('bunraku')))
    for (const [step, poses] of [
      ['undo', history.toReversed()],
      ['redo', history],
    ]) {
      for (const pose of poses.slice(1)) {
        project[step]()
        expectSamePose(project.pose(1.1), pose, 1e-12)
      }
    }
  }))
