import { expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { LongCommands } from '../../src/editor/long-commands.ts'
import { open } from '../../src/index.ts'
import { openFile } from '../../src/project/open.ts'
import { walkBvh } from '../support/motions.js'
import { expectNear, key, openPuppet, plus, steps, take } from '../support/puppets.js'
import { FOOT, HAND, placeOf } from '../support/scenes.js'
import { performedWalk, worstSlide } from '../support/walks.js'

const HEIGHT = 0.3
const platform = {
  do: 'addProp',
  name: 'Platform',
  shape: 'box',
  ground: true,
  position: [0, HEIGHT / 2, 0],
  size: [4, HEIGHT, 4],
}
const LOCK = { do: 'lockFeet' }
const FOLLOW = { do: 'followGround' }

async function walker() {
  const project = await openPuppet()
  await project.add('walk.bvh', walkBvh())
  return project
}

const pathOf = (project, joint) => steps(0, 1, 10).map((time) => project.pose(time).joints[joint].position)

test('on a platform a walk is as it was on the floor, however often it is asked for, and is saved and undone', async () => {
  const project = await walker()
  project.run([take('Wave', 'rightArm.target', [0, 1], (time) => [-0.3, 1.3, 0.2 + 0.8 * time])])
  const joints = ['hips', 'hand.L', 'hand.R', 'shin.L', 'foot.R']
  const level = joints.map((joint) => pathOf(project, joint))
  project.run([platform])
  project.run([FOLLOW, FOLLOW])
  const saved = await open('walk.bunraku', await project.export('bunraku'))
  for (const [i, joint] of joints.entries())
    for (const [frame, [x, y, z]] of pathOf(saved, joint).entries())
      expectNear([x, y - HEIGHT, z], level[i][frame], 0.01)
  project.undo()
  expect(pathOf(project, 'hips')).toEqual(level[0])
})

test('a foot steps up onto a box, and the hips come after it', async () => {
  const project = await walker()
  const [hips, left, right] = ['hips', 'foot.L', 'foot.R'].map((joint) => pathOf(project, joint))
  project.run([{ ...platform, position: [0, 0.1, 2.37], size: [4, 0.2, 4] }, FOLLOW])
  const riseOf = (joint, level, frame) => pathOf(project, joint)[frame][1] - level[frame][1]
  expect(riseOf('foot.R', right, 7)).toBeCloseTo(0.2, 2)
  expect(riseOf('foot.L', left, 10)).toBeCloseTo(0.2, 1)
  expect(riseOf('hips', hips, 10)).toBeGreaterThan(0.12)
  expect(project.check().faults.filter(({ kind }) => kind === 'penetration')).toEqual([])
})

test('a walk that is on the platform already is not raised again', async () => {
  const project = await walker()
  project.run([platform, { do: 'key', control: 'root', time: 0, position: [0, HEIGHT, 0] }])
  const before = pathOf(project, 'hips')
  project.run([FOLLOW])
  for (const [frame, position] of pathOf(project, 'hips').entries()) expectNear(position, before[frame], 0.005)
})

test('a walk is aimed along ground that it would miss, unless its root has been placed', async () => {
  const project = await walker()
  const runway = { ...platform, position: [1.2, HEIGHT / 2, 0], size: [2, HEIGHT, 0.8] }
  for (const position of [runway.position, [9, HEIGHT / 2, 5]]) {
    project.run([{ ...runway, position }, FOLLOW])
    const [x, y, z] = pathOf(project, 'foot.L').at(-1)
    expect(Math.abs(x - position[0])).toBeLessThan(1)
    expect(Math.abs(z - position[2])).toBeLessThan(0.4)
    expect(y).toBeGreaterThan(HEIGHT)
    project.undo()
  }
  project.run([key('root', 0, { position: [0, 0, 0] })])
  expect(() => project.run([{ ...platform, position: [9, 0, 0] }, FOLLOW])).toThrow(/crosses no higher ground/)
})

test('a walk starts on top of ground that buries it, and stays under a table', async () => {
  const project = await walker()
  const level = pathOf(project, 'hips')[0][1]
  const roof = { ...platform, name: 'Roof', position: [0, 3.5, 0] }
  project.run([{ ...platform, position: [0, 0.5, 0], size: [4, 1, 4] }, roof, FOLLOW])
  expect(pathOf(project, 'hips')[0][1]).toBeCloseTo(level + 1, 2)
})

test('a character that flies up over the ground is not brought down', async () => {
  const project = await openPuppet()
  project.run([platform, ...[0, 2, 2].map((y, time) => key('root', time, { position: [0, y, 0] })), FOLLOW])
  expect(placeOf(project, 'foot.L', 1.9)[1]).toBeGreaterThan(2)
})

/** A walk that slides, up a slope of one in five. */
async function onRamp() {
  const { project, feet } = await performedWalk({ drift: 0.03 })
  project.run([{ ...platform, shape: 'ramp', position: [0, 0.4, 1], size: [4, 0.8, 4] }, FOLLOW, LOCK])
  return { project, feet }
}
const rampHeightAt = (z) => 0.2 * (z + 1)

test('on a slope, standing feet lie along it and do not slide, and other clips are left alone', async () => {
  const { project, feet } = await onRamp()
  expect(project.check().faults).toEqual([])
  expect(worstSlide(project, feet)).toBeLessThan(0.005)
  const ankleHeight = (await openPuppet()).pose(0).joints['foot.L'].position[1]
  const { position, rotation } = project.pose(1.1).controls[FOOT]
  expect(position[1] - rampHeightAt(position[2])).toBeCloseTo(ankleHeight * Math.hypot(1, 0.2), 2)
  expect(2 * Math.asin(rotation[0])).toBeCloseTo(-Math.atan(0.2), 2)
  project.run([{ do: 'newClip', name: 'Other' }])
  expect(placeOf(project, 'foot.L')[1]).toBeCloseTo(ankleHeight, 5)
})

test('a locked foot that is moved takes its whole step along, onto the ground, and keeps it when locked again', async () => {
  const { project, feet } = await onRamp()
  const footAt = (time) => placeOf(project, 'foot.L', time)
  const [before, earlier] = [footAt(1.1), footAt(0.05)]
  project.run([key(FOOT, 1.1, { position: plus(before, [0.05, 0.07, -0.1]) })])
  for (const commands of [[], [FOLLOW]]) {
    project.run(commands)
    for (const time of [0.9, 1.3]) expectNear(footAt(time), plus(before, [0.05, -0.02, -0.1]), 0.003)
    expectNear(footAt(0.05), earlier, 0.002)
    expect(worstSlide(project, feet)).toBeLessThan(0.005)
    expect(project.check().faults).toEqual([])
    expect(project.inspect().warnings).toEqual([])
  }
})

test('a warning says when the path or the ground has changed, for as long as it has', async () => {
  const { project } = await onRamp()
  const warningsAfter = (...commands) => {
    project.run(commands)
    const { warnings } = project.inspect()
    project.undo()
    return warnings.join()
  }
  const shift = (z) => ({ do: 'setActor', actor: 'Platform', home: [0, 0.4, z] })
  expect(warningsAfter(shift(1.5))).toMatch(/ground under it, has changed/)
  expect(warningsAfter(key('root', 0, { position: [0, 0, 0.5] }))).toMatch(/^[^.]*ground under it, has changed\.$/)
  expect(warningsAfter({ do: 'removeActor', actor: 'Platform' })).toMatch(/ground that is gone/)
  expect(warningsAfter(shift(1.5), shift(1))).toBe('')
  expect(warningsAfter(key(HAND, 0, { position: [0.3, 1.4, 0.2] }), { do: 'retimeClip', duration: 3 })).toBe('')
  project.run([shift(1.5)])
  const saved = await open('walk.bunraku', await project.export('bunraku'))
  expect(saved.inspect().warnings).toHaveLength(1)
  saved.run([FOLLOW])
  expect(saved.inspect().warnings).toEqual([])
  expect(saved.check().faults).toEqual([])
})

test('the page locks feet between frames, and a cancel or an edit meanwhile leaves the project as it is', async () => {
  const { project: walk, feet } = await performedWalk({ drift: 0.03 })
  const project = await openFile('walk.bunraku', await walk.export('bunraku'))
  const editor = new Editor(project)
  const long = new LongCommands(editor)
  const { document } = project
  const untilBegun = () => new Promise((resolve) => long.store.subscribe(({ job }) => job?.share > 0 && resolve()))
  long.run('Locking', LOCK)
  await untilBegun()
  long.cancel()
  expect(project.document).toBe(document)
  long.run('Locking', LOCK)
  await untilBegun()
  project.run([{ do: 'renameClip', name: 'Stroll' }])
  expect(editor.state.notice.text).toMatch(/called off/)
  long.run('Locking', LOCK)
  await expect.poll(() => long.store.getState().job, { timeout: 20_000 }).toBeNull()
  expect(project.document.currentClip).toBe('Stroll')
  expect(worstSlide(project, feet)).toBeLessThan(0.005)
  project.undo()
  expect(worstSlide(project, feet)).toBeGreaterThan(0.02)
})
