import { expect, test } from 'vitest'
import { bakeClip } from '../../src/bake/bake-clip.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { writeGlb } from '../../src/formats/gltf/write-glb.ts'
import { AFFINE_SIZE, LOCAL_PARTS, LOCAL_SIZE, transformPoint } from '../../src/math/affine.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { GltfFile, skinnedArm, turnAboutZ } from '../support/gltf-files.js'
import { distance, loadInThree, validatorErrors } from '../support/gltf-readers.js'

/** `motion(time)` gives [node, part, value] rows. Nodes have the same indices in these files as in their skeletons. */
async function bake(file, motion, { duration = 2, jumpTimes = [], fps = 30, tolerance = 0.001, scale = 1 } = {}) {
  const { glb, model } = await readModel('test.glb', file.glb())
  const pose = new PoseBuffer(model.skeleton, { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale })
  const evaluate = (time) => {
    pose.reset()
    for (const [node, part, value] of motion(time)) pose.locals.set(value, node * LOCAL_SIZE + LOCAL_PARTS[part].offset)
  }
  const result = bakeClip({ pose, evaluate, duration, jumpTimes }, model, { fps, tolerance })
  const bytes = writeGlb(glb, model, [{ name: 'Baked', fileAnimation: null, tracks: result.tracks }])
  expect(await validatorErrors(bytes)).toEqual([])
  const three = await loadInThree(bytes)
  const metresOff = (time, node, point = [0, 0, 0]) => {
    evaluate(time)
    three.play('Baked', time)
    const played = three.pointOf(node, point).map((units) => units * scale)
    return distance(played, transformPoint([], point, pose.matricesInScene(), node * AFFINE_SIZE))
  }
  return { ...result, metresOff, duration: three.animations[0].duration }
}

const frames = (seconds, fps) => Array.from({ length: seconds * fps + 1 }, (_, frame) => frame / fps)
const twist = (radians) => [0, Math.sin(radians / 2), 0, Math.cos(radians / 2)]

test.each([
  { tolerance: 0.001, scale: 1 },
  { tolerance: 0.01, scale: 1 },
  { tolerance: 0.001, scale: 0.01 },
  { tolerance: 0.001, scale: 5 },
])('a long chain keeps the tolerance $tolerance at scale $scale, with fewer keys', async (options) => {
  const links = [...Array(12).keys()]
  const file = new GltfFile(
    links.map((link) => ({ translation: [0, 0.1, 0], ...(link < 11 && { children: [link + 1] }) })),
  )
  const motion = (time) => [
    [0, 'translation', [Math.sin(time), 0, time]],
    [3, 'scale', [1, 1 + 0.3 * Math.sin(time), 1]],
    ...links.map((link) => [link, 'rotation', turnAboutZ(12 * Math.sin(time + link))]),
  ]
  const baked = await bake(file, motion, { duration: 10, fps: 120, ...options })
  const worst = Math.max(...frames(10, 120).map((time) => baked.metresOff(time, 11)))
  expect(worst).toBeLessThanOrEqual(baked.worstErrorMetres)
  expect(baked.worstErrorMetres).toBeLessThanOrEqual(options.tolerance)
  expect(baked.tracks).toHaveLength(14)
  expect(baked.keyCount).toBeLessThan((14 * baked.sampleCount) / 4)
  for (const time of [0, 10]) expect(baked.metresOff(time, 11)).toBeLessThan(1e-5)
})

test('a twist that moves no joint is kept, as far out as the skin reaches', async () => {
  const baked = await bake(skinnedArm(), (time) => [[2, 'rotation', twist(Math.sin(2 * time))]], { fps: 120 })
  for (const time of frames(2, 120)) expect(baked.metresOff(time, 2, [0, 1, 0.5])).toBeLessThan(0.001)
})

test('a spin keeps its turns and continuous signs, whatever signs it is given', async () => {
  const spin = (time) => twist(7 * time).map((value) => (Math.round(time * 30) % 2 ? -value : value))
  const baked = await bake(skinnedArm(), (time) => [[1, 'rotation', spin(time)]], { duration: 4 })
  const { values } = baked.tracks[0]
  for (let at = 4; at < values.length; at += 4) {
    expect(values[at + 1] * values[at - 3] + values[at + 3] * values[at - 1]).toBeGreaterThan(0)
  }
  for (const time of frames(4, 30)) expect(baked.metresOff(time, 1, [0.5, 0, 0])).toBeLessThan(0.001)
})

test.each([
  { fps: 2, speed: 1 },
  { fps: 30, speed: 7 },
  { fps: 200, speed: 150 },
])('a spin of $speed radians a second at $fps frames keeps the tolerance along the chord', async ({ fps, speed }) => {
  const baked = await bake(skinnedArm(), (time) => [[1, 'rotation', twist(speed * time)]], { fps })
  const { times, values } = baked.tracks[0]
  for (let key = 1; key < times.length; key++) {
    const blend = (pair) => 0.79 * pair[0] + 0.21 * pair[1]
    const [sine, cosine] = [1, 3].map((part) => blend([values[4 * key - 4 + part], values[4 * key + part]]))
    const lag = 2 * Math.atan2(sine, cosine) - speed * blend([times[key - 1], times[key]])
    expect(0.5 * Math.abs(Math.sin(lag))).toBeLessThan(baked.worstErrorMetres)
  }
  expect(baked.worstErrorMetres).toBeLessThanOrEqual(0.001)
})

test('jumps stay instant: on a frame, between frames, late in a clip and at its end', async () => {
  const jumpTimes = [0.1, 0.1 + 0.2, 0.512, 1, 333.333, 400]
  const motion = (time) => [[1, 'translation', [jumpTimes.filter((jump) => time >= jump).length, 0, 0]]]
  const baked = await bake(skinnedArm(), motion, { duration: 400, jumpTimes })
  for (const jump of jumpTimes) {
    for (const time of [jump - 0.0005, jump, jump + 0.0005]) expect(baked.metresOff(time, 1)).toBeLessThan(1e-6)
  }
})

test('the clip ends exactly at its duration, between frames', async () => {
  const baked = await bake(skinnedArm(), (time) => [[1, 'translation', [time ** 3, 0, 0]]], { duration: 1.01 })
  expect(baked.duration).toBe(Math.fround(1.01))
  expect(baked.metresOff(1.01, 1)).toBeLessThan(1e-6)
})

test.each([0, 60])(
  'a still clip of %d seconds is one track of that length, despite rounding noise',
  async (duration) => {
    const baked = await bake(skinnedArm(), (time) => [[2, 'rotation', twist(1e-12 * Math.sin(time))]], { duration })
    expect([baked.tracks.length, baked.keyCount, baked.duration]).toEqual([1, duration ? 2 : 1, duration])
  },
)

test('a held pose is two keys', async () => {
  const baked = await bake(skinnedArm(), () => [[2, 'rotation', turnAboutZ(30)]], { duration: 60 })
  expect(baked.keyCount).toBe(2)
  expect(baked.metresOff(31, 3)).toBeLessThan(1e-6)
})

test('a day at 1000 frames a second is refused before any pose is evaluated', async () => {
  const refused = bake(skinnedArm(), expect.unreachable, { duration: 86_400, fps: 1000 })
  await expect(refused).rejects.toThrow(/too long.*Lower the frame rate/)
})

test('a pose that is not finite is refused', async () => {
  await expect(bake(skinnedArm(), () => [[1, 'scale', [Number.NaN, 1, 1]]])).rejects.toThrow(/not finite/)
})
