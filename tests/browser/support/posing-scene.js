import { expect } from './studio.js'

const [LEFT, RIGHT] = ['leftArm.target', 'rightArm.target']
const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]))

/** `ui` is a driver from rigging-drivers.js. */
export async function poseInSymmetryAndKeep(ui) {
  const places = async () => {
    const { controls } = await ui.poseAt(0)
    return [LEFT, RIGHT].map((name) => controls[name].position)
  }
  await ui.run({ do: 'newClip', name: 'Posed' })
  const [rest] = await places()
  await ui.open('Pose', 'Aids')
  await ui.press('symmetry')
  await ui.nudge(LEFT)
  await ui.press('symmetry')
  const [left, right] = await places()
  expect(apart(left, rest)).toBeGreaterThan(0.01)
  expect(apart(right, [-left[0], left[1], left[2]])).toBeLessThan(0.001)

  await ui.open('Pose', 'Library')
  await ui.press('keepPose')
  await ui.open('Pose', 'Edit')
  await ui.press('resetPose')
  expect(apart((await places())[0], rest)).toBeLessThan(0.001)
  await ui.open('Pose', 'Library')
  await ui.press('applyPose')
  expect(apart((await places())[1], right)).toBeLessThan(0.001)
}
