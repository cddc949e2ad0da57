import { Group, Matrix4, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { loadCast } from '../../src/player.ts'
import { BEND, skinnedArm } from '../support/gltf-files.js'
import { BUILDS, degreesBetween, expectNear, key, openPuppet, plus, quaternion, vector } from '../support/puppets.js'

const HAND = 'leftArm.target'
const NUDGE = {
  format: 'bunraku-motion-layer',
  version: 1,
  name: 'Nudge',
  bone: HAND,
  translation: {
    y: [
      { time: 0, value: 0, tween: 'linear' },
      { time: 1, value: 0.1 },
    ],
  },
}

/** The project's character in a game's world, where it is moved, turned and scaled. */
async function inGame(project) {
  const cast = await loadCast(await project.export('bunraku'))
  const character = clone((await new GLTFLoader().parseAsync(await cast.glb(), '')).scene)
  const stand = new Group().add(character)
  stand.position.set(3, 1, -2)
  stand.rotation.set(0.2, 1, 0)
  stand.scale.setScalar(2)
  const objects = []
  character.traverse((object) => objects.push(object))
  const objectOf = (name) => objects.find(({ userData }) => userData.name === name)
  const sceneToFile = new Matrix4().fromArray(project.inspect().actors[0].matrix).invert()
  const sceneToWorld = () => new Matrix4().compose(stand.position, stand.quaternion, stand.scale).multiply(sceneToFile)
  return {
    ...{ cast, character, stand, objects, objectOf, sceneToWorld },
    player: cast.bind(character),
    placeOf: (name) => objectOf(name).getWorldPosition(new Vector3()).toArray(),
    toWorld: (point) => vector(point).applyMatrix4(sceneToWorld()).toArray(),
  }
}

test.each(['a T-pose', 'centimetres with Z up', 'a mirrored armature'])(
  "with %s, three's joints are where the project's are, lap after lap",
  async (build) => {
    const project = await openPuppet({ ...BUILDS[build], sway: true })
    project.run([key(HAND, 1, { position: [0.3, 1.2, 0.3] }), key('root', 1, { position: [0, 0, 0.5] })])
    const { player, placeOf, toWorld, cast } = await inGame(project)
    expect(cast.clips).toEqual(project.inspect().clips)
    for (const time of [0.3, 5.2]) {
      player.evaluate(time)
      for (const [name, { position }] of Object.entries(project.pose(time % 2).joints))
        expectNear(placeOf(name), toWorld(position), 1e-5)
    }
    expectNear(player.jointPosition('hand.L', []), placeOf('hand.L'))
    expectNear(player.jointPosition('hand.L', vector([0, 0, 0])), placeOf('hand.L'))
  },
)

test('a hold stays in the world as the character moves and the clip changes, until it is released', async () => {
  const project = await openPuppet({ ...BUILDS['centimetres with Z up'], sway: true })
  project.run([{ do: 'newClip', name: 'Still' }])
  const { player, placeOf, toWorld, stand, objectOf } = await inGame(project)
  const handTurn = () => objectOf('hand.L').getWorldQuaternion(quaternion([0, 0, 0, 1]))
  const [handle, turn, atRest] = [toWorld([0.25, 1.2, 0.25]), quaternion([0.2, 0.1, 0, 1]).normalize(), handTurn()]
  player.hold(HAND, vector([...handle]), turn)
  player.hold('leftArm.angle', [20])
  player.evaluate(0)
  expect(degreesBetween(handTurn(), turn.clone().multiply(atRest))).toBeLessThan(0.01)
  stand.position.x += 0.1
  player.play('Sway', 1, { fadeSeconds: 0 })
  player.evaluate(1.1)
  expectNear(placeOf('hand.L'), handle, 1e-5)
  player.release(HAND)
  player.release('leftArm.angle')
  player.play('Still', 2, { fadeSeconds: 0 })
  player.evaluate(2)
  expectNear(placeOf('hand.L'), toWorld(project.pose(0).joints['hand.L'].position), 1e-5)
})

test('pins hold before a clip starts and after it ends, while a linked layer plays on', async () => {
  const project = await openPuppet({ sway: true })
  project.run([{ do: 'pin', control: HAND, from: 0, to: 2 }])
  const { player, placeOf, toWorld } = await inGame(project)
  const pinned = project.pose(0).joints['hand.L'].position
  player.play('Sway', 10, { loop: false })
  player.linkLayer(NUDGE, 20)
  for (const [time, rise] of [
    [9, 0],
    [15, 0],
    [20.5, 0.05],
  ]) {
    player.evaluate(time)
    expectNear(placeOf('hand.L'), toWorld(plus(pinned, [0, rise, 0])), 1e-4)
  }
})

test('a clip fades in from the pose that is shown, and one that does not loop holds its end', async () => {
  const project = await openPuppet()
  project.run([key('root', 0, { position: [0, 0, 0] }), key('root', 1, { position: [0, 0, 1] })])
  project.run([{ do: 'newClip', name: 'Aside' }, key('root', 0, { position: [1, 0, 0] })])
  const { player, placeOf, toWorld, cast } = await inGame(project)
  const hips = project.inspect().actors[0].hips
  const aside = project.pose(0).joints[hips].position
  player.evaluate(10)
  player.play(cast.clips[0].name, 10, { loop: false, fadeSeconds: 4 })
  for (const [time, offset] of [
    [10, [0, 0, 0]],
    [12, [-0.5, 0, 0.5]],
    [14.5, [-1, 0, 1]],
  ]) {
    player.evaluate(time)
    expectNear(placeOf(hips), toWorld(plus(aside, offset)), 1e-5)
  }
})

test("a linked layer runs on the game's clock, across the end of a lap and a change of clip", async () => {
  const project = await openPuppet()
  const at = [0.25, 1.1, 0.25]
  project.run([key(HAND, 2, { position: at }), { do: 'newClip', name: 'Other' }, key(HAND, 2, { position: at })])
  const { player, placeOf, toWorld, cast } = await inGame(project)
  const expectRise = (time, metres) => {
    player.evaluate(time)
    expectNear(placeOf('hand.L'), toWorld(plus(at, [0, metres, 0])), 1e-5)
  }
  player.linkLayer(NUDGE, 101.75)
  expectRise(101.5, 0)
  expectRise(102.25, 0.05)
  player.play(cast.clips[0].name, 102.25, { fadeSeconds: 0 })
  expectRise(102.5, 0.075)
  player.linkLayer(NUDGE, 104)
  expectRise(103.9, 0.1)
  expectRise(104.5, 0.05)
  player.unlinkLayers()
  expectRise(104.5, 0)
})

test.each([
  ['repeated', 'bone.L'],
  ['no', undefined],
])('joints with %s names are each found, and morph targets play', async (_, name) => {
  const file = skinnedArm().edit(({ nodes, skins, meshes: [mesh] }, built) => {
    for (const joint of skins[0].joints) nodes[joint].name = name
    mesh.primitives[0].targets = [{ POSITION: built.accessor('VEC3', Array(9).fill(1)) }]
  })
  file.animate('Bend', [BEND, { node: 4, path: 'weights', times: [0, 1], values: [0, 1] }])
  const { player, objects } = await inGame(await open('arm.glb', file.glb()))
  player.evaluate(0.5)
  const skin = objects.find(({ isSkinnedMesh }) => isSkinnedMesh)
  expect(skin.morphTargetInfluences).toEqual([0.5])
  expect(skin.skeleton.bones.map(({ rotation }) => Math.round(Math.abs(rotation.z * 180) / Math.PI))).toEqual([0, 45])
})

test('what is wrong is named', async () => {
  const { cast, player } = await inGame(await openPuppet())
  expect(() => cast.bind(new Group())).toThrow(/has no joint "/)
  expect(() => player.play('Dance', 0)).toThrow(/no clip "Dance"/)
  expect(() => player.hold(HAND, [0, Number.NaN, 0])).toThrow(/finite numbers/)
  expect(() => player.linkLayer({ ...NUDGE, bone: 'wing' }, 0)).toThrow(/"wing"/)
  player.evaluate(0)
  await expect(loadCast(new Uint8Array(9))).rejects.toThrow(/not a Bunraku project/)
})
