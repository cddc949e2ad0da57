import { strFromU8, unzipSync } from 'fflate'
import { beforeEach, describe, expect, test } from 'vitest'
import { bendMode, expectNear, key, openPuppet, puppetFile, take } from '../support/puppets.js'
import { addChain, follow, pin, prop, setChain, solveMode } from '../support/scenes.js'

let project
beforeEach(async () => {
  project = await openPuppet()
})

const saved = async () => strFromU8(unzipSync(await project.export('bunraku'))['project.json'])
const rootAt = (x, time = 0) => key('root', time, { position: [x, 0, 0] })
const rootX = () => project.pose(0).controls.root.position[0]
const clipNames = () => project.inspect().clips.map(({ name }) => name)
const hinge = { kind: 'hinge', axis: [1, 0, 0], minDegrees: 0, maxDegrees: 90 }
const recording = (fields) => ({ ...take('One', 'root', [0, 0.05], () => [0, 0, 0]), ...fields })

test.each([
  [null, /its name in "do"/],
  [{ do: 'dance' }, /no command "dance". There are: \w+, /],
  [{ do: 'newclip' }, /no command "newclip". There are: newClip, /],
  [{ do: 'constructor' }, /no command "constructor"/],
  [{ do: 'newClip' }, /"name" must be text/],
  [{ do: 'newClip', name: ' ' }, /"name" must not be empty/],
  [{ do: 'newClip', name: 'x'.repeat(201) }, /at most 200 characters/],
  [{ do: 'newClip', name: 'Clip' }, /already a clip named "Clip"/],
  [{ do: 'useClip', name: 'Run' }, /no clip "Run". There are: Clip/],
  [{ do: 'renameClip', name: '' }, /"name" must not be empty/],
  [{ do: 'deleteClip' }, /at least one clip/],
  [{ do: 'deleteClip', name: 'Clip' }, /no field "name"/],
  [key('tail.target', 0), /no control "tail.target".*leftArm.target/],
  [key('root', 0, { actor: 'Nobody' }), /no actor "Nobody"/],
  [key('root', 0, { postion: [0, 0, 0] }), /no field "postion"/],
  ...[undefined, -1, Number.NaN, 1e9, '1'].map((time) => [
    key('root', time),
    /"time" must be a number from 0 to 86400/,
  ]),
  [key('root', 0, { position: [0, 0] }), /"position" must be three numbers/],
  [key('root', 0, { position: [0, Number.NaN, 0] }), /"position.1" must be a number/],
  [key('root', 0, { position: [1e6, 0, 0] }), /"position.0" .* 100000 metres/],
  [key('root', 0, { rotation: [0, 0, 0, 0] }), /"rotation" must be a quaternion/],
  [key('root', 0, { rotation: [0, 90, 0] }), /"rotation" must be a quaternion/],
  [key('root', 0, { value: 3 }), /root has no value/],
  [key('leftArm.goal', 0, { rotation: [0, 0, 0, 1] }), /leftArm.goal has no rotation/],
  [key('leftArm.angle', 0, { position: [0, 0, 0] }), /leftArm.angle has no position/],
  [key('leftArm.angle', 0, { value: 1e5 }), /36000 degrees/],
  [key('root', 0, { tween: 'bounce' }), /"tween" must be one of "smooth", "linear", "step"/],
  [{ do: 'deleteKey', control: 'root', time: 1 }, /root has no key at 1 s/],
  [{ do: 'setTween', control: 'root', time: 1, tween: 'step' }, /root has no key at 1 s/],
  [bendMode('tail', 'goal', 0), /no chain "tail"/],
  [bendMode('leftArm', 'pole', 0), /"mode" must be one of "angle", "goal"/],
  [{ do: 'move', control: 'root', time: 0 }, /Give root one of: position, rotation/],
  [{ do: 'keyMoves' }, /"time" must be a number/],
  [{ do: 'revertMoves', time: 0 }, /no field "time"/],
  ...[[], [1, 0], [-1, 0], [0, 90_000]].map((times) => [
    recording({ times }),
    /"times" must be one or more rising times/,
  ]),
  [recording({ samples: {} }), /"samples" needs one of: position, rotation/],
  [recording({ samples: { value: [0, 0] } }), /root has no value/],
  [recording({ samples: { position: [0, 0, 0] } }), /2 times need 6 numbers/],
  [recording({ samples: { position: [0, 0, 0, 0, 0, Number.NaN] } }), /"samples.position" must be a flat list/],
  [recording({ samples: { position: new Array(6) } }), /"samples.position" must be a flat list/],
  [recording({ samples: { rotation: [0, 0, 0, 1, 0, 0, 0, 0] } }), /rotation.* must be a quaternion/],
  [recording({ raw: { position: [0, 0, 0] } }), /2 times need 6 numbers/],
  [recording({ raw: { rotation: [0, 0, 0, 1, 0, 0, 0, 1] } }), /"raw" has a rotation.*"samples"/],
  [recording({ gaps: [{ from: 0.04, to: 0.01 }] }), /gap must/],
  [recording({ gaps: [{ from: 0, to: 7 }] }), /gap must/],
  [{ do: 'deleteTake', name: 'One' }, /no take "One"/],
  [{ do: 'removeActor' }, /at least one actor/],
  [{ do: 'key', time: 0 }, /either a "control" or a "joint"/],
  [key('root', 0, { joint: 'hips' }), /either a "control" or a "joint"/],
  [{ do: 'key', joint: 'hips', time: 0, position: [0, 1, 0] }, /use "moveJoint"/],
  [key('leftArm.weight', 0, { value: 2 }), /a weight, from 0 to 1/],
  [key('leftArm.roll', 0, { value: 2 }), /no control "leftArm.roll"/],
  [{ do: 'moveJoint', joint: 'tail', time: 0, position: [0, 0, 0] }, /no joint "tail"/],
  [{ do: 'moveJoint', joint: 'neck', time: 0 }, /a "position", a "rotation", or both/],
  [solveMode('leftArm', 'both', 0), /"mode" must be one of "ik", "fk"/],
  [{ do: 'convertChain', chain: 'leftArm', mode: 'fk', from: 1, to: 1 }, /"to" must be later/],
  [{ do: 'convertChain', chain: 'leftArm', mode: 'ik', from: 0, to: 1 }, /already in IK/],
  [{ do: 'convertChain', chain: 'leftArm', mode: 'fk', from: 0, to: 4000 }, /At most 3600 seconds/],
  [addChain('leftArm', 'long', 'spine', 'head'), /already a chain named/],
  [addChain('new', 'long', 'head', 'spine'), /spine does not lie under head/],
  [addChain('new', 'simple', 'neck', 'head'), /needs a joint between/],
  [addChain('new', 'long', 'clavicle.L', 'hand.L'), /already in the chain "leftArm"/],
  [{ ...addChain('new', 'simple', 'spine', 'head'), middle: 'hips' }, /"middle" must lie between/],
  [{ ...addChain('new', 'leg', 'spine', 'head'), clavicle: 'hips' }, /Only an arm/],
  [{ do: 'removeChain', name: 'tail' }, /no chain "tail"/],
  [setChain('leftArm', { softness: 1 }), /"softness" must be a number from 0 to 0.5/],
  [{ do: 'setTrunk', chest: 'thigh.L' }, /head must lie under the chest/],
  [{ do: 'setJoint', joint: 'head', limit: { ...hinge, axis: [0, 0, 0] } }, /must be a direction/],
  [{ do: 'setJoint', joint: 'head', limit: { ...hinge, minDegrees: 91 } }, /least angle is above/],
  [{ do: 'setLimits', preset: 'dog' }, /"preset" must be one of/],
  [pin('hips', 2, 1), /must end later/],
  [pin('leftArm.angle', 0, 1), /cannot be fastened/],
  [pin('hips', 0, 1, { object: { actor: 'Box' } }), /no actor "Box"/],
  [{ do: 'unpin', control: 'hips', time: 0 }, /hips has no pin at 0 s/],
  [follow('leftArm.shoulder', {}), /cannot be fastened/],
  [prop('puppet', [0, 0, 0]), /already an actor named/],
  [prop('Box', [0, 0, 0], { size: [1, 0, 1] }), /"size.1" must be a number from 0.001/],
  [{ do: 'setActor', size: [1, 1, 1] }, /imported model/],
])('%j is refused by cause, and the commands before it are not kept', async (command, message) => {
  const before = await saved()
  expect(() => project.run([command])).toThrow(message)
  expect(() => project.run([rootAt(1), command])).toThrow(/^Command 2: /)
  expect(await saved()).toBe(before)
})

test('commands come in a list', () => {
  expect(() => project.run(rootAt(1))).toThrow(/in a list/)
})

test('the project shares no array with a command or a pose', () => {
  const [keyed, recorded] = [rootAt(1), take('One', 'hips', [0, 1], () => [0, 0.8, 0])]
  project.run([keyed, recorded])
  const pose = project.pose(0)
  const copy = structuredClone(pose)
  for (const numbers of [keyed.position, recorded.samples.position, pose.controls.root.position]) numbers.fill(9)
  expect(project.pose(0)).toEqual(copy)
})

describe('undo', () => {
  test('goes back a run at a time, and stops at either end', () => {
    project.run([rootAt(1), rootAt(2)])
    project.run([rootAt(3)])
    const seen = ['undo', 'undo', 'undo', 'redo', 'redo', 'redo'].map((step) => {
      project[step]()
      return rootX()
    })
    expect(seen).toEqual([2, 0, 0, 2, 3, 3])
  })

  test('keeps what can be redone through an empty or refused run, but not through a change', () => {
    project.run([rootAt(1)])
    project.undo()
    project.run([])
    project.run([{ do: 'useClip', name: 'Clip' }, { do: 'revertMoves' }])
    expect(() => project.run([rootAt(5), rootAt(Number.NaN)])).toThrow()
    project.redo()
    expect(rootX()).toBe(1)
    project.undo()
    project.run([rootAt(2)])
    project.redo()
    expect(rootX()).toBe(2)
  })
})

test('clips are made, used, renamed and deleted, each with its own keys', () => {
  project.run([rootAt(1), { do: 'newClip', name: 'Walk' }])
  expect(rootX()).toBe(0)
  expect(() => project.run([{ do: 'renameClip', name: 'Clip' }])).toThrow(/already a clip/)
  project.run([rootAt(2, 3), { do: 'renameClip', name: 'Run' }, { do: 'useClip', name: 'Clip' }])
  expect(project.inspect().clips).toEqual([
    { name: 'Clip', duration: 0 },
    { name: 'Run', duration: 3 },
  ])
  expect(rootX()).toBe(1)
  project.run([{ do: 'deleteClip' }])
  expect([clipNames(), project.inspect().clip, rootX()]).toEqual([['Run'], 'Run', 2])
})

test('a second actor stands beside the first, and is moved only by name', async () => {
  await project.add('puppet.glb', puppetFile({ sway: true }).glb())
  expect(project.inspect().actors.map(({ name }) => name)).toEqual(['puppet', 'puppet 2'])
  expect(clipNames()).toEqual(['Clip', 'Sway'])
  project.run([key('leftArm.target', 0, { actor: 'puppet 2', position: [1.8, 1.2, 0.3] })])
  expectNear(project.pose(0).joints['hand.L'].position, [0.72, 1.43, 0])
  project.run([{ do: 'removeActor' }])
  expectNear(project.pose(0).joints['hand.L'].position, [1.8, 1.2, 0.3])
  expect(rootX()).toBe(1.5)
})
