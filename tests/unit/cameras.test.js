import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Steadier } from '../../src/curves/steadier.ts'
import { Cameras } from '../../src/editor/cameras.ts'
import { Comparison } from '../../src/editor/comparison.ts'
import { Editor } from '../../src/editor/editor.ts'
import { Filming } from '../../src/editor/filming.ts'
import { shotThrough } from '../../src/editor/shot.ts'
import { openFile } from '../../src/project/open.ts'
import { loadInThree } from '../support/gltf-readers.js'
import { expectNear, key, puppetFile, take } from '../support/puppets.js'
import { HAND, pin, prop } from '../support/scenes.js'
import { human, turnAbout } from '../support/skeletons.js'
import { rmsAboutMean, trembling } from '../support/trembling.js'

const CAMERA = { actor: 'Camera' }
const add = (fields) => ({ do: 'addCamera', name: 'Camera', position: [2, 1.5, 3], ...fields })

async function studioWith(...commands) {
  const project = await openFile('puppet.glb', puppetFile().glb())
  project.run(commands)
  const editor = new Editor(project)
  return { project, editor, cameras: new Cameras(editor), comparison: new Comparison(editor) }
}

const radiansBetween = (a, b) => new Quaternion(...a).angleTo(new Quaternion(...b))

describe('a camera', () => {
  test.each([[[0, 1, 0]], [[5, 4, 3]], [[2, 1.5, 9]]])('looks at %j as one of three does', async (lookAt) => {
    const { editor } = await studioWith(add({ lookAt, fovDegrees: 30 }))
    const { position, rotation, fovDegrees } = shotThrough(editor.evaluators, 'Camera')
    const look = new Matrix4().lookAt(new Vector3(2, 1.5, 3), new Vector3(...lookAt), new Vector3(0, 1, 0))
    expectNear(position, [2, 1.5, 3])
    expect(radiansBetween(rotation, new Quaternion().setFromRotationMatrix(look))).toBeLessThan(1e-3)
    expect(fovDegrees).toBe(30)
  })

  test.each([{}, { leg: 0.4, head: 0.9 }])('is added with all of a body in its picture: %j', async (build) => {
    const file = puppetFile({ figure: human({ ...build, fingers: 0 }) })
    const editor = new Editor(await openFile('puppet.glb', file.glb()))
    new Cameras(editor).add()
    const { position, rotation, fovDegrees } = shotThrough(editor.evaluators, 'Camera')
    const body = (await loadInThree(file.glb())).nodes.find(({ name }) => name === 'Body')
    const { max } = new Box3().setFromBufferAttribute(body.geometry.attributes.position)
    for (const height of [0, max.y]) {
      const { y, z } = new Vector3(0, height, 0)
        .sub(new Vector3(...position))
        .applyQuaternion(new Quaternion(...rotation).invert())
      expect(Math.abs(y / z)).toBeLessThan(0.9 * Math.tan((fovDegrees * Math.PI) / 360))
    }
  })

  test('is keyed at the present view, and is saved with its keys and its lens', async () => {
    const { project, editor, cameras } = await studioWith(add({ lookAt: [0, 1, 0] }), key('root', 0, CAMERA))
    const view = { position: [-1, 2, -2], rotation: new Quaternion(0.1, 0.9, 0.2, 0.3).normalize().toArray() }
    cameras.presentView = () => view
    editor.transport.seek(1)
    cameras.moveToView()
    project.run([{ do: 'setActor', ...CAMERA, fovDegrees: 22 }])
    const scene = (await openFile('saved.bunraku', await project.export('bunraku'))).newScene()
    const [first, last] = [0, 1].map((time) => {
      scene.evaluateWithControls(time)
      return shotThrough(scene.actors, 'Camera')
    })
    expectNear(first.position, [2, 1.5, 3])
    expectNear(last.position, view.position)
    expect(radiansBetween(last.rotation, view.rotation)).toBeLessThan(1e-3)
    expect(last.fovDegrees).toBe(22)
  })

  test('goes along with what it is pinned to', async () => {
    const slide = [key('root', 0), key('root', 1, { position: [1, 0, 0] })]
    const ride = pin('root', 0, 1, { ...CAMERA, object: { actor: 'puppet' } })
    const { editor } = await studioWith(add({ lookAt: [0, 1, 0] }), ...slide, ride)
    editor.transport.seek(1)
    expectNear(shotThrough(editor.evaluators, 'Camera').position, [3, 1.5, 3])
  })

  const TILT = turnAbout([1, 2, 3], 40)
  const STAND = { actor: 'Stand' }
  test.each([
    ['moved', [key('root', 1, { ...CAMERA, position: [1, 1, 1] })]],
    ['turned', [key('root', 0, CAMERA), key('root', 1, { ...CAMERA, rotation: TILT })]],
    ['performed', [{ ...take('Pan', 'root', [0, 1], (t) => turnAbout([0, 1, 0], 30 * t), 'rotation'), ...CAMERA }]],
    ...[STAND, { ...STAND, joint: 'Prop' }].map((object) => [
      `pinned to ${JSON.stringify(object)}`,
      [
        prop('Stand', [1, 0, 2], { rotation: TILT }),
        key('root', 0, STAND),
        key('root', 1, { ...STAND, rotation: turnAbout([0, 1, 0], 50) }),
        pin('root', 0, 1, { ...CAMERA, object }),
      ],
    ]),
  ])('that is %s sees the image of a mirrored clip, and is mirrored back', async (_, commands) => {
    const { project } = await studioWith(add({ lookAt: [0, 1, 0] }), key(HAND, 1), ...commands)
    const pointsInView = () => {
      const scene = project.newScene()
      scene.evaluateWithControls(0.6)
      const { position, rotation } = shotThrough(scene.actors, 'Camera')
      const inScene = (point) => point.applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...position))
      return [new Vector3(), new Vector3(0, 0, -1), new Vector3(0, 1, 0)].map(inScene)
    }
    const before = pointsInView()
    for (const side of [-1, 1]) {
      project.run([{ do: 'mirrorClip' }])
      for (const [i, point] of pointsInView().entries())
        expectNear(point, [side * before[i].x, before[i].y, before[i].z], 1e-5)
    }
  })

  test('is not exported without its scene, and gives and takes no motion', async () => {
    const { project } = await studioWith(add(), add({ name: 'Other' }), key('root', 1, CAMERA))
    for (const format of ['glb', 'fbx', 'bvh', 'vrma'])
      await expect(project.export(format, CAMERA)).rejects.toThrow(
        /is a camera, which goes out only with the whole scene/,
      )
    expect(() => project.run([{ do: 'retargetClip', ...CAMERA, onto: 'Other' }])).toThrow(/Camera is a camera/)
  })

  test('that outlasts an untouched clip leaves its length as written', async () => {
    const project = await openFile('puppet.glb', puppetFile({ sway: true }).glb())
    project.run([add(), key('root', 5, CAMERA)])
    const { bytes, report } = await project.exportWithReport('glb')
    expect(report.clips[0].duration).toBe((await loadInThree(bytes)).animations[0].duration)
  })

  test('stays in use when it is renamed, and gives way when it is removed', async () => {
    const { editor, cameras } = await studioWith(add({ name: 'Wide' }))
    cameras.addAtView()
    editor.run([{ do: 'setActor', ...CAMERA, name: 'Close' }])
    expect(cameras.state).toEqual({ chosen: 'Close', isLookingThrough: true })
    editor.run([{ do: 'removeActor', actor: 'Close' }])
    expect(cameras.state).toEqual({ chosen: 'Wide', isLookingThrough: false })
    editor.run([{ do: 'removeActor', actor: 'Wide' }])
    expect(cameras.state.chosen).toBeNull()
  })

  test.each([
    [[add({ fovDegrees: 180 })], /"fovDegrees" must be a number from 1 to 150/],
    [[add(), { do: 'setActor', ...CAMERA, scale: 2 }], /no size to set/],
    [[add({ lookAt: [2, 1.5, 3] })], /its own position/],
    [[add({ lookAt: [0, 0, 0], rotation: [0, 0, 0, 1] })], /not both/],
    [[add(), { do: 'setActor', ...CAMERA, size: [1, 1, 1] }], /is a camera/],
    [[add(), { do: 'setActor', ...CAMERA, ground: true }], /cannot be ground/],
    [[{ do: 'setActor', fovDegrees: 40 }], /not a camera/],
  ])('refuses %j', (commands, message) => expect(studioWith(...commands)).rejects.toThrow(message))

  test('trembles half as much as a hand does, or less', () => {
    const [hand, camera] = [1, 0.25].map((quickness) => {
      const steadier = Object.assign(new Steadier(), { quickness })
      const turns = trembling(900).map(({ offset, turn }) => {
        steadier.follow(offset, turn, 1 / 90)
        return steadier.rotation.slice(0, 3)
      })
      return rmsAboutMean(turns)
    })
    expect(camera).toBeLessThan(0.55 * hand)
  })
})

describe('a comparison', () => {
  const [LOW, HIGH] = [1.1, 1.5].map((y) => [0.3, y, 0.2])
  const take = (name, place, fields) => ({
    ...{ do: 'record', control: HAND, take: name, times: [0, 2], samples: { position: [...place, ...place] } },
    ...fields,
  })
  const handsOf = (comparison) => comparison.posed().map(([puppet]) => puppet.control(HAND).position.value)

  test.each([
    ['layers', [take('A', LOW), take('B', HIGH)]],
    ['layers, one muted', [take('A', LOW), take('B', HIGH), { do: 'setLayer', layer: 'B', isMuted: true }]],
    ['laps', [take('A', LOW, { lapOf: 'T' }), take('B', HIGH, { lapOf: 'T' }), { do: 'chooseLap', name: 'A' }]],
    ['clips', [take('A', HIGH), { do: 'newClip', name: 'Other' }, take('A', LOW)]],
  ])('shows two %s at one time, and changes nothing', async (_, commands) => {
    const { project, editor, comparison } = await studioWith(...commands)
    const { document } = project
    comparison.start()
    editor.transport.seek(1)
    const [left, right] = handsOf(comparison)
    expectNear(left, LOW)
    expectNear(right, HIGH)
    expect(project.document).toBe(document)
  })

  test('plays to the end of the longer clip, and ends when that is deleted', async () => {
    const other = [{ do: 'newClip', name: 'Long' }, take('A', HIGH, { times: [0, 5] })]
    const { editor, comparison } = await studioWith(...other, { do: 'newClip', name: 'Short' }, take('A', LOW))
    comparison.start()
    editor.transport.play()
    for (const seconds of [0, 4]) editor.tick(seconds)
    expect(editor.transport.time).toBe(4)
    editor.run([{ do: 'useClip', name: 'Long' }, { do: 'deleteClip' }])
    expect(comparison.pair).toBeNull()
  })
})

test.each([
  [[], /Nothing moves in this clip/],
  [[key(HAND, 601)], /can last 10 minutes/],
  [[key(HAND, 1)], /cannot encode video/],
])('a video that cannot be made says why: %j', async (commands, message) => {
  const { editor, cameras } = await studioWith(...commands)
  const downloads = []
  const filming = new Filming(editor, cameras, { download: (name) => downloads.push(name) })
  filming.loadFilm = async () => ({ dispose() {} })
  await filming.download('video')
  expect(editor.state.notice.text).toMatch(message)
  expect([downloads, filming.state.job]).toEqual([[], null])
})
