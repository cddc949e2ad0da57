import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { runExport } from '../../src/export/writers.ts'
import { open } from '../../src/index.ts'
import { openFile } from '../../src/project/open.ts'
import { bvhText } from '../support/bvh-files.js'
import { BEND, skinnedArm, turnAboutZ, unpackGlb } from '../support/gltf-files.js'
import { distance, loadInThree, validatorErrors } from '../support/gltf-readers.js'
import { performed } from '../support/performance.js'
import { BUILDS, key, nodeNamed, openPuppet, puppetFile, quaternion, steps, vector } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

async function exported(project, options) {
  const { bytes, report } = await project.exportWithReport('glb', options)
  expect(await validatorErrors(bytes)).toEqual([])
  const [three, { json }] = [await loadInThree(bytes), unpackGlb(bytes)]
  const toScene = new Matrix4()
  if (options?.contents !== 'scene') toScene.fromArray(project.inspect().actors[0].matrix)
  const inScene = (point) => vector(point).applyMatrix4(toScene).toArray()
  const placeOf = (joint) => inScene(three.pointOf(nodeNamed(json.nodes, joint)))
  return { ...three, bytes, report, json, inScene, placeOf }
}

test.each([
  { fps: 10, tolerance: 0.001 },
  { fps: 30, tolerance: 0.01 },
])('every vertex is within $tolerance m at any time, at $fps frames a second', async (options) => {
  const project = await performed(BUILDS['centimetres with Z up'])
  const file = await exported(project, { ...options, clips: ['Act'] })
  const body = nodeNamed(file.json.nodes, 'Body')
  const { geometry, skeleton } = file.nodes[body]
  // Each vertex rides on one joint, so the editor's joints say where it belongs.
  const rest = (await openPuppet(BUILDS['centimetres with Z up'])).pose(0).joints
  const vertices = Array.from({ length: geometry.attributes.position.count }, (_, vertex) => {
    const joint = file.json.nodes[file.nodes.indexOf(skeleton.bones[geometry.attributes.skinIndex.getX(vertex)])].name
    const fromJoint = vector(file.inScene(file.vertexOf(body, vertex))).sub(vector(rest[joint].position))
    return { vertex, joint, inJoint: fromJoint.applyQuaternion(quaternion(rest[joint].rotation).invert()) }
  })
  let worst = 0
  for (const time of steps(0, 2, 211)) {
    file.play('Act', time)
    const { joints } = project.pose(time)
    for (const { vertex, joint, inJoint } of vertices.filter((_, at) => at % 5 === 0)) {
      const shown = inJoint
        .clone()
        .applyQuaternion(quaternion(joints[joint].rotation))
        .add(vector(joints[joint].position))
      worst = Math.max(worst, distance(file.inScene(file.vertexOf(body, vertex)), shown.toArray()))
    }
  }
  const [{ keys, samples, worstError }] = file.report.clips
  expect(worst).toBeLessThanOrEqual(worstError)
  expect(worst).toBeGreaterThan(worstError / 3)
  expect(worstError).toBeLessThanOrEqual(options.tolerance)
  expect(keys).toBe(file.animations[0].tracks.reduce((sum, { times }) => sum + times.length, 0))
  expect(keys).toBeLessThan(samples / 2)
})

test('with no tolerance the keys lie on frames, and the report says what that costs', async () => {
  const { animations, report } = await exported(await performed(), { fps: 10, tolerance: 0 })
  for (const time of animations[0].tracks.flatMap(({ times }) => [...times]))
    expect(time * 10).toBeCloseTo(Math.round(time * 10), 4)
  expect(report.clips[0].worstError).toBeGreaterThan(0.01)
})

test('a range of a chosen clip starts at zero, with exact ends, and can go without meshes', async () => {
  const project = await performed({ sway: true })
  project.run([{ do: 'useClip', name: 'Sway' }])
  const file = await exported(project, { clips: ['Sway'], from: 0.33, to: 1.21, contents: 'animation' })
  expect(file.animations.map(({ name, duration }) => [name, duration])).toEqual([['Sway', expect.closeTo(0.88, 6)]])
  expect(file.json.meshes).toBeUndefined()
  expect(file.nodes[nodeNamed(file.json.nodes, 'hand.L')].isBone).toBe(true)
  for (const time of [0, 0.88]) {
    file.play('Sway', time)
    expect(distance(file.placeOf('hand.L'), project.pose(0.33 + time).joints['hand.L'].position)).toBeLessThan(1e-5)
  }
})

test('a converted clip is reduced and sheds its old keys, and is not reduced again', async () => {
  const first = await exported(await open('walk.bvh', new TextEncoder().encode(bvhText())), { tolerance: 0.01 })
  const [{ keys, samples }] = first.report.clips
  expect(keys).toBeLessThan(samples / 2)
  expect(first.json.accessors).toHaveLength(2 * first.json.animations[0].samplers.length)
  const second = await exported(await open('walk.glb', first.bytes), { tolerance: 0.1 })
  expect(second.report.clips).toMatchObject([{ keys, samples: keys }])
})

test.each(['character', 'scene'])('every clip of a %s keys every channel that any clip does', async (contents) => {
  const slide = { node: 1, path: 'translation', times: [0, 1], values: [0, 1, 0, 1, 1, 0] }
  const file = skinnedArm()
    .edit(({ meshes: [mesh] }) => {
      mesh.primitives[0].targets = [{ POSITION: 0 }]
      mesh.weights = [0.25]
    })
    .animate('Slide', [slide])
    .animate('Bend', [BEND, { node: 4, path: 'weights', times: [0, 1], values: [0, 1] }])
  const { animations } = await exported(await open('arm.glb', file.glb()), { contents })
  const [slid, bent] = animations.map(({ tracks }) =>
    Object.fromEntries(tracks.map(({ name, values }) => [name, [...values]])),
  )
  expect(Object.keys(slid).sort()).toEqual(Object.keys(bent).sort())
  expect(slid).toMatchObject({ 'Lower.quaternion': [0, 0, 0, 1], 'Body.morphTargetInfluences': [0.25] })
  expect(bent['Upper.position']).toEqual([0, 1, 0])
  expect(animations.map(({ duration }) => duration)).toEqual([1, 1])
})

test('an imported clip stays as written unless its keys are cubic, or too far apart for a blend along the chord', async () => {
  const cubic = { node: 1, path: 'scale', interpolation: 'CUBICSPLINE', times: [0, 1], values: Array(18).fill(1) }
  const project = await open(
    'arm.glb',
    skinnedArm()
      .animate('Near', [{ ...BEND, values: [turnAboutZ(0), turnAboutZ(20)] }])
      .animate('Far', [BEND])
      .animate('Cubic', [cubic])
      .glb(),
  )
  const clipsOf = async (options) => (await exported(project, options)).report.clips
  const [near, far, curved] = await clipsOf({})
  expect([near, far, curved].map(({ samples, keys }) => samples === keys)).toEqual([true, false, false])
  expect(far.worstError).toBeLessThanOrEqual(0.001)
  // The chord lags by 0.016 radians between keys a right angle apart, and the skin reaches 1.118 m from the joint.
  for (const tolerance of [0, 0.02])
    expect((await clipsOf({ tolerance }))[1]).toMatchObject({ keys: 2, worstError: expect.closeTo(0.018, 3) })
})

test('in place takes out the travel of the root and of the hips, and leaves the pose, the height and the turn', async () => {
  const rooted = await performed()
  const walking = await open('walk.bvh', new TextEncoder().encode(bvhText()))
  walking.run([{ do: 'retimeClip', duration: 3 }])
  const turning = await performed({ sway: true })
  turning.run([
    { do: 'newClip', name: 'Round' },
    ...[
      [2, 0],
      [4, 1],
      [2, 3],
      [3, 5],
    ].map(([x, z], step) => key('hips', step * 2, { position: [x, 0.9, z] })),
  ])
  for (const project of [rooted, walking, turning]) {
    const { clip, clips, actors } = project.inspect()
    const [{ hips, head }, { duration }] = [actors[0], clips.find(({ name }) => name === clip)]
    const file = await exported(project, { inPlace: true, clips: [clip], fps: 10 })
    expect(
      distance(project.pose(duration).joints[hips].position, project.pose(0).joints[hips].position),
    ).toBeGreaterThan(0.5)
    for (const time of steps(0, duration, 8)) {
      file.play(clip, time)
      const [read, shown] = [file.placeOf, (joint) => project.pose(time).joints[joint].position]
      expect(Math.hypot(read(hips)[0], read(hips)[2])).toBeLessThan(project === turning ? 0.3 : 0.1)
      expect(read(hips)[1]).toBeCloseTo(shown(hips)[1], 2)
      const leanOf = (place) => vector(place(head)).sub(vector(place(hips)))
      expect(leanOf(read).distanceTo(leanOf(shown))).toBeLessThan(0.002)
    }
  }
})

test('a scene holds every actor, prop and camera where it stands, in one animation for each clip', async () => {
  const project = await performed()
  await project.add('partner.glb', puppetFile({ ...BUILDS['centimetres with Z up'], sway: true }).glb())
  project.run([
    { do: 'useClip', name: 'Act' },
    { do: 'addProp', name: 'Crate', shape: 'box', size: [1, 1, 1], position: [3, 0.5, 0] },
    { do: 'addCamera', name: 'Lens', position: [0, 1, 4], fovDegrees: 30 },
    key('root', 1, { actor: 'Lens', position: [4, 1, 0], rotation: turnAbout([0, 1, 0], 90) }),
  ])
  const file = await exported(project, { contents: 'scene' })
  expect(file.animations.map(({ name }) => name)).toEqual(['Act', 'Sway'])
  file.play('Act', 1.3)
  expect(distance(file.placeOf('hand.L'), project.pose(1.3).joints['hand.L'].position)).toBeLessThan(0.001)
  const camera = file.nodes.find(({ isCamera }) => isCamera)
  expect(camera.fov).toBeCloseTo(30)
  expect(distance(camera.localToWorld(vector([0, 0, -4])).toArray(), [0, 1, 0])).toBeLessThan(0.001)
  const [own, partner, crate] = file.json.nodes.flatMap(({ mesh }, node) => (mesh === undefined ? [] : node))
  expect(distance(file.pointOf(crate), [3, 0.5, 0])).toBeLessThan(1e-6)
  file.play('Sway', 1)
  const alone = await exported(project, { actor: 'partner' })
  alone.play('Sway', 1)
  const placed = vector(alone.vertexOf(nodeNamed(alone.json.nodes, 'Body'), 40))
  placed.applyMatrix4(new Matrix4().fromArray(project.inspect().actors[1].matrix))
  expect(distance(file.vertexOf(partner, 40), placed.toArray())).toBeLessThan(0.001)
  expect(distance(file.vertexOf(partner, 40), file.vertexOf(own, 40))).toBeGreaterThan(0.5)
})

test('progress runs through all of the clips', async () => {
  const project = await performed({}, await openFile('puppet.glb', puppetFile({ sway: true }).glb()))
  const shares = []
  await runExport(project, 'glb', { contents: 'animation', fps: 5, tolerance: 0 }, (share) => shares.push(share))
  expect([...new Set(shares.map((share) => Math.floor(share * 10 + 1e-3)))]).toEqual(steps(0, 10, 10))
})

test('options that cannot be met are refused by name', async () => {
  const project = await performed({ sway: true })
  for (const [format, options, message] of [
    ['glb', { clips: ['Run'] }, /no clip "Run"/],
    ['glb', { clips: [] }, /must name a clip/],
    ['glb', { from: 1, to: 1 }, /later than "from"/],
    ['glb', { from: 5 }, /ends at 2 seconds, before the range/],
    ['glb', { contents: 'scene', inPlace: true }, /scene cannot be in place/],
    ['glb', { inplace: true }, /no field "inplace"/],
    ['bvh', { clips: ['Act', 'Sway'] }, /holds one clip/],
    ['vrma', { contents: 'scene' }, /holds one actor/],
    ['bunraku', { clips: ['Act'] }, /holds the whole project/],
    ['bunraku', { inPlace: true }, /holds the whole project/],
  ])
    await expect(project.export(format, options)).rejects.toThrow(message)
})
