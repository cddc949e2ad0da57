import { strFromU8, unzipSync } from 'fflate'
import { validateBytes } from 'gltf-validator'
import { Quaternion, Raycaster, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { describe, expect, test } from 'vitest'
import { SAMPLES } from '../../src/editor/sample-list.ts'
import { openFile } from '../../src/project/open.ts'
import { buildSamples } from '../../src/samples/build-samples.ts'
import { courseHeight, roughGlb } from '../../src/samples/scenes/course.ts'
import { distance } from '../support/gltf-readers.js'
import { degreesApart } from '../support/puppets.js'

const files = await buildSamples()
const projects = {}
for (const { id } of SAMPLES) projects[id] = await openFile(`${id}.bunraku`, files[id])

const modelsOf = (id) =>
  Object.entries(unzipSync(files[id])).flatMap(([name, bytes]) => (name.endsWith('.glb') ? [bytes] : []))
const sceneOf = async (glb) => (await new GLTFLoader().parseAsync(glb.slice().buffer, '')).scene
const chainsOf = (id) => projects[id].inspect().actors[0].chains
const shapesOf = (id) =>
  Object.fromEntries(chainsOf(id).map(({ name, type, joints }) => [name, `${type} ${joints.length}`]))

function posesOf(id, fps, from = 0, to = projects[id].inspect().clips[0].duration) {
  return Array.from({ length: Math.floor((to - from) * fps) + 1 }, (_, frame) => projects[id].pose(from + frame / fps))
}

/** A function from a pose to where the mannequin's chosen vertices are. None of its joints is turned at rest. */
async function skinner(isChosen) {
  const vertices = []
  const scene = await sceneOf(modelsOf('mannequin')[0])
  for (const { geometry, skeleton } of scene.getObjectsByProperty('isSkinnedMesh', true)) {
    const { position, skinIndex, skinWeight } = geometry.attributes
    for (let at = 0; at < position.count; at++) {
      const point = new Vector3().fromBufferAttribute(position, at)
      if (!isChosen(point, at)) continue
      const influence = (slot) => {
        const joint = skinIndex.getComponent(at, slot)
        const offset = point.clone().applyMatrix4(skeleton.boneInverses[joint])
        return { name: skeleton.bones[joint].name, offset, weight: skinWeight.getComponent(at, slot) }
      }
      vertices.push([0, 1, 2, 3].map(influence))
    }
  }
  const moved = ({ position, rotation }, offset) =>
    offset
      .clone()
      .applyQuaternion(new Quaternion(...rotation))
      .add(new Vector3(...position))
  return ({ joints }) =>
    vertices.map((influences) =>
      influences.reduce(
        (sum, { name, offset, weight }) => sum.addScaledVector(moved(joints[name], offset), weight),
        new Vector3(),
      ),
    )
}

describe.each(SAMPLES.map(({ id }) => id))('the sample %s', (id) => {
  test('has valid models, one clip and no warnings', async () => {
    for (const glb of modelsOf(id)) expect((await validateBytes(glb)).issues.messages).toEqual([])
    expect(projects[id].inspect()).toMatchObject({ clips: [{}], warnings: [] })
  })

  test('moves with no pop', () => {
    const poses = posesOf(id, 90)
    const jolts = poses.slice(2).flatMap(({ joints }, at) =>
      Object.entries(joints).map(([name, { position }]) => {
        const [older, old] = [at, at + 1].map((frame) => poses[frame].joints[name].position)
        return {
          name,
          time: (at + 1) / 90,
          metres: distance(
            position,
            old.map((value, axis) => 2 * value - older[axis]),
          ),
        }
      }),
    )
    // The walk's knees change speed sharply as a foot leaves the ground or strikes it.
    const mostMetres = id === 'rough-ground' ? 0.03 : 0.01
    expect(jolts.filter(({ metres }) => metres > mostMetres)).toEqual([])
  })
})

describe('the fox and the robot', () => {
  test('are rigged', () => {
    expect(shapesOf('fox')).toEqual({
      leftFrontLeg: 'leg 3',
      rightFrontLeg: 'leg 3',
      leftHindLeg: 'leg 4',
      rightHindLeg: 'leg 4',
      tail: 'long 8',
    })
    expect(shapesOf('robot')).toEqual({
      leftArm: 'arm 3',
      rightArm: 'arm 3',
      leftLeg: 'leg 3',
      rightLeg: 'leg 3',
      leftClaw: 'simple 3',
      rightClaw: 'simple 3',
      antenna: 'simple 3',
    })
    for (const id of ['fox', 'robot'])
      expect(projects[id].inspect().actors[0].controls).toEqual(expect.arrayContaining(['hips', 'chest', 'head']))
  })

  test('the robot has hinges and no skin', () => {
    expect(projects.robot.document.actors[0].rig.limits.map(({ kind }) => kind)).toEqual(Array(6).fill('hinge'))
    expect(strFromU8(modelsOf('robot')[0], true)).not.toContain('"skins"')
  })

  test.each(['fox', 'robot'])('the %s ends as it began', (id) => {
    const [first, last] = [0, projects[id].inspect().clips[0].duration].map((time) => projects[id].pose(time).joints)
    for (const name of Object.keys(first))
      expect(distance(first[name].position, last[name].position)).toBeLessThan(1e-5)
  })

  test("the fox's paws and tail reach their targets", () => {
    for (const { joints, controls } of posesOf('fox', 30)) {
      for (const { name, joints: names } of chainsOf('fox')) {
        expect(distance(joints[names.at(-1)].position, controls[`${name}.target`].position), name).toBeLessThan(1e-3)
      }
    }
  })
})

describe('the walk over rough ground', () => {
  test('always has a foot on the ground, and none in it', async () => {
    const rough = await sceneOf(await roughGlb())
    const soles = await skinner(({ y }, at) => y < 0.012 && at % 4 === 0)
    // The course is laid out along +Z, and then turned to run along +X.
    const clearance = ({ x, y, z }) => {
      const [hit] = x < 1.9 ? new Raycaster(new Vector3(-z, 1, x), new Vector3(0, -1, 0)).intersectObject(rough) : []
      return y - (hit?.point.y ?? courseHeight(-z, x))
    }
    const least = posesOf('rough-ground', 15).map((pose) => Math.min(...soles(pose).map(clearance)))
    expect(Math.min(...least)).toBeGreaterThan(-0.003)
    expect(Math.max(...least)).toBeLessThan(0.012)
  }, 30_000)

  test.each(['Left', 'Right'])('keeps the planted %s toes still as the heel lifts', (side) => {
    const { tracks } = projects['rough-ground'].document.clips[0].parts[0].layers[0]
    const { keys } = tracks.find(({ control }) => control === `${side.toLowerCase()}Leg.target`)
    const stances = keys
      .slice(1)
      .flatMap((key, at) => (distance(key.value, keys[at].value) === 0 ? [[keys[at].time, key.time]] : []))
    expect(stances.length).toBeGreaterThan(1)
    for (const [from, to] of stances) {
      // Until then it is still rolling down from its heel.
      const toes = posesOf('rough-ground', 60, from + 0.15, to).map(({ joints }) => joints[`${side}Toe_End`].position)
      expect(Math.max(...toes.map((toe) => distance(toe, toes[0])))).toBeLessThan(1e-4)
    }
  })
})

describe('rising from a table', () => {
  test('leaves both hands on the table while the hips rise, and then lets go', async () => {
    const poses = posesOf('table', 30, 4.3, 6.4)
    expect(poses.at(-1).joints.Hips.position[1] - poses[0].joints.Hips.position[1]).toBeGreaterThan(0.3)
    for (const name of ['LeftHand', 'RightHand', 'LeftHandMiddle3', 'RightHandMiddle3', 'LeftFoot', 'RightFoot']) {
      const places = poses.map(({ joints }) => joints[name].position)
      expect(Math.max(...places.map((place) => distance(place, places[0]))), name).toBeLessThan(1e-4)
    }
    for (const outward of [1, -1]) {
      const hand = await skinner(({ x }) => outward * x > 0.58)
      expect(Math.min(...hand(poses[0]).map(({ y }) => y))).toBeCloseTo(0.74, 2)
    }
    expect(projects.table.pose(7.6).joints.LeftHand.position[1]).toBeGreaterThan(0.85)
  })

  test("does not flick a hand as it passes the table's edge", () => {
    const poses = posesOf('table', 30, 6.4)
    for (const name of ['LeftHand', 'RightHand']) {
      const turns = poses.map(({ joints }) => joints[name].rotation)
      expect(Math.max(...turns.slice(1).map((turn, at) => degreesApart(turn, turns[at]))), name).toBeLessThan(15)
    }
  })

  test('lifts the cup and puts it back', () => {
    const scene = projects.table.newScene()
    const cupAt = (time) => {
      scene.evaluateWithControls(time)
      return [...scene.actors[1].control('root').position.value]
    }
    expect(cupAt(2.5)[1]).toBeGreaterThan(1.05)
    expect(distance(cupAt(7), cupAt(0))).toBeLessThan(1e-4)
  })
})
