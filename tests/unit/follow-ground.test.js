import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { walkBvh } from '../support/motions.js'
import { expectNear, openPuppet, steps, take } from '../support/puppets.js'

const HEIGHT = 0.3
const platform = {
  do: 'addProp',
  name: 'Platform',
  shape: 'box',
  ground: true,
  position: [0, HEIGHT / 2, 0],
  size: [4, HEIGHT, 4],
}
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

test('a walk that misses the ground is told so', async () => {
  const project = await walker()
  expect(() => project.run([{ ...platform, position: [9, 0, 0] }, FOLLOW])).toThrow(/crosses no higher ground/)
})
