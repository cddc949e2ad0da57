import { expect, test } from 'vitest'
import { BUILDS, degreesBetween, expectNear, key, openPuppet, remember, take, vector } from '../support/puppets.js'
import { placeOf, setChain, solveMode } from '../support/scenes.js'
import { human } from '../support/skeletons.js'

const NAMES = ['thumb', 'index', 'middle', 'ring', 'little']
const fingersOf = (side, count) =>
  NAMES.slice(0, count).map((name, i) => ({ name, joints: [0, 1, 2].map((n) => `digit${i}_${n}.${side}`) }))

/** In a T-pose, with palms down and thumbs forward. */
async function openHands(options, fingers = (side) => fingersOf(side, 5)) {
  const project = await openPuppet({ figure: human(), ...options })
  const arms = project.inspect().actors[0].chains.filter(({ type }) => type === 'arm')
  project.run(arms.map(({ name, joints }) => setChain(name, { fingers: fingers(joints[0].at(-1)) })))
  return project
}

const boneOf = (project, digit, n, side, time = 0) =>
  vector(placeOf(project, `digit${digit}_${n + 1}.${side}`, time))
    .sub(vector(placeOf(project, `digit${digit}_${n}.${side}`, time)))
    .normalize()

test.each(['a T-pose', 'centimetres with Z up', 'a mirrored armature'])(
  'fingers close and part in %s',
  async (build) => {
    const project = await openHands(BUILDS[build])
    for (const { name, fingers } of project.inspect().actors[0].chains.filter(({ type }) => type === 'arm')) {
      // In a mirrored armature, the joints named for one side are on the other.
      const [side, outward] = [fingers[0].joints[0].at(-1), name === 'leftArm' ? 1 : -1]
      project.run([key(`${name}.curl`, 0, { value: 45 })])
      expectNear(boneOf(project, 2, 0, side), [outward * Math.SQRT1_2, -Math.SQRT1_2, 0], 0.05)
      expectNear(boneOf(project, 2, 1, side), [0, -1, 0], 0.05)
      const thumb = boneOf(project, 0, 1, side)
      expect([thumb.y < -0.2, thumb.z < -0.2]).toEqual([true, true])
      project.run([key(`${name}.curl`, 0, { value: 0 }), key(`${name}.spread`, 0, { value: 15 })])
      expect(degreesBetween(boneOf(project, 1, 0, side), boneOf(project, 4, 0, side))).toBeCloseTo(30, 1)
      expect(boneOf(project, 1, 0, side).z).toBeGreaterThan(0.2)
    }
  },
)

test.each(['a T-pose', 'a mirrored armature'])('a preset shapes each finger by itself in %s', async (build) => {
  const project = await openHands(BUILDS[build])
  const side = project
    .inspect()
    .actors[0].chains.find(({ name }) => name === 'leftArm')
    .joints[0].at(-1)
  const bends = () =>
    [1, 2, 3, 4].map((n) => Math.round(degreesBetween(boneOf(project, n, 0, side), boneOf(project, n, 1, side))))
  const shape = (preset) => project.run([{ do: 'poseFingers', chain: 'leftArm', preset, time: 0 }])
  shape('point')
  expect(bends()).toEqual([0, 80, 80, 80])
  shape('fist')
  expect(bends()).toEqual([80, 80, 80, 80])
  project.undo()
  expect(bends()).toEqual([0, 80, 80, 80])
  expect(() => shape('claw')).toThrow(/must be one of "open"/)
  expect(() => project.run([{ do: 'poseFingers', chain: 'leftLeg', preset: 'fist', time: 0 }])).toThrow(/no fingers/)
})

test('a mitten closes toward its palm too', async () => {
  const project = await openHands({}, (side) => fingersOf(side, 3).slice(2))
  project.run([key('leftArm.curl', 0, { value: 45 }), key('rightArm.curl', 0, { value: 45 })])
  for (const side of 'LR') expect(boneOf(project, 2, 1, side).y).toBeLessThan(-0.9)
})

test('a curl of zero changes nothing, and a take of it goes with the hand over a clip, in IK and in FK', async () => {
  const project = await openHands({ sway: true })
  const expectAsBefore = remember(project, [0, 1.3], 1e-12)
  project.run([key('leftArm.curl', 0, { value: 0 }), key('leftArm.spread', 0, { value: 0 })])
  expectAsBefore()
  project.run([take('Grip', 'leftArm.curl', [0, 2], (time) => 30 * time, 'value'), solveMode('leftArm', 'fk', 1.5)])
  for (const time of [1, 2]) {
    expect(degreesBetween(boneOf(project, 1, 0, 'L', time), boneOf(project, 1, 1, 'L', time))).toBeCloseTo(30 * time, 0)
  }
})
