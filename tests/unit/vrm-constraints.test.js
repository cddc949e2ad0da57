// VRMC_node_constraint, against three-vrm's own constraint manager.
import { expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { Exports } from '../../src/editor/exports.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { open } from '../../src/index.ts'
import { loadCast } from '../../src/player.ts'
import { openFile } from '../../src/project/open.ts'
import { loadInThree } from '../support/gltf-readers.js'
import { degreesApart, expectNear, expectSamePose, key, quaternion } from '../support/puppets.js'
import { human, turnAbout } from '../support/skeletons.js'
import { readInThreeVrm, vrmBytes } from '../support/vrm.js'

const plain = human({ fingers: 0 })
const placeOf = (name) => plain.find((joint) => joint.name === name).at
const between = (from, to, share) => placeOf(from).map((value, i) => value + (placeOf(to)[i] - value) * share)
const skinned = (name, parent, at) => ({ name, parent, at, skinAt: at })
/** The tassel and the echo come before their sources in the skeleton. The sleeve and the cuff lie as twist joints do. */
const figure = [
  ...plain.slice(0, 2),
  ...['tassel', 'echo'].map((name) => skinned(name, 'hips', [0.1, 1, -0.2])),
  ...plain.slice(2),
  ...['L', 'R'].map((side, i) => ({ name: `eye.${side}`, parent: 'head', at: [0.03 - 0.06 * i, 1.65, 0.08] })),
  skinned('sleeve', 'clavicle.L', placeOf('upperarm.L')),
  skinned('hem', 'sleeve', between('upperarm.L', 'forearm.L', 0.5)),
  skinned('cuff', 'forearm.L', between('forearm.L', 'hand.L', 0.6)),
  skinned('button', 'cuff', between('forearm.L', 'hand.L', 0.7)),
]
const CONSTRAINTS = {
  tassel: ['aim', 'hem', { aimAxis: 'NegativeZ', weight: 0.7 }],
  echo: ['rotation', 'cuff', { weight: 0.8 }],
  sleeve: ['aim', 'forearm.L', { aimAxis: 'PositiveX' }],
  hem: ['roll', 'upperarm.L', { rollAxis: 'Z' }],
  cuff: ['roll', 'hand.L', { rollAxis: 'Y', weight: 0.5 }],
}
const REACH = key('leftArm.target', 1, { position: [0.3, 1.2, 0.3], rotation: turnAbout([1, 0.4, 0.2], 80) })

const avatarWith = (constraints, build) =>
  vrmBytes(
    (_, json, node) => {
      json.extensionsUsed.push('VRMC_node_constraint')
      for (const [name, [kind, source, more]] of Object.entries(constraints)) {
        const constraint = { [kind]: { source: node(source), ...more } }
        json.nodes[node(name)].extensions = { VRMC_node_constraint: { specVersion: '1.0', constraint } }
      }
    },
    { figure, ...build },
  )
const openAvatar = (build) => open('puppet.vrm', avatarWith(CONSTRAINTS, build))
const namedIn = (scene, name) => scene.getObjectsByProperty('isObject3D', true).find((o) => o.userData.name === name)

/** Plays a VRM as a plain GLB, and expects three-vrm's constraints to find nothing left to do. */
async function expectConstraintsMet(project, names = Object.keys(CONSTRAINTS)) {
  const bytes = await project.export('glb', { fps: 4, tolerance: 0 })
  const [three, { vrm }] = [await loadInThree(bytes), await readInThreeVrm(bytes)]
  const constrained = [...vrm.nodeConstraintManager.constraints].map(({ destination }) => destination)
  expect(constrained.map(({ userData }) => userData.name).sort()).toEqual(names.toSorted())
  const rests = constrained.map(({ quaternion }) => quaternion.toArray())
  three.play(three.animations.at(-1).name, 1)
  for (const { userData, position, quaternion } of three.nodes.filter(({ userData }) => userData.name)) {
    namedIn(vrm.scene, userData.name).position.copy(position)
    namedIn(vrm.scene, userData.name).quaternion.copy(quaternion)
  }
  const baked = constrained.map(({ quaternion }) => quaternion.toArray())
  vrm.nodeConstraintManager.update()
  for (const [i, { name, quaternion }] of constrained.entries())
    expect(degreesApart(baked[i], quaternion.toArray()), name).toBeLessThan(0.01)
  return baked.map((turn, i) => degreesApart(turn, rests[i]))
}

test('roll, aim and rotation follow an arm as in three-vrm, whatever their order in the file', async () => {
  const project = await openAvatar()
  project.run([REACH, key('root', 1, { position: [1, 0, 0], rotation: turnAbout([0, 1, 0], 70) })])
  expect(Math.min(...(await expectConstraintsMet(project)))).toBeGreaterThan(2)
})

test('they follow a clip that came with the file, its mirror image, and a retargeted one', async () => {
  const project = await openAvatar({ sway: true })
  await expectConstraintsMet(project)
  project.run([{ do: 'mirrorClip' }])
  await expectConstraintsMet(project)

  const other = await open('dancer.vrm', vrmBytes(undefined, { sway: true, seed: 2 }))
  await other.add('puppet.vrm', avatarWith(CONSTRAINTS))
  other.run([
    { do: 'retargetClip', actor: 'dancer', onto: 'puppet' },
    { do: 'removeActor', actor: 'dancer' },
  ])
  await expectConstraintsMet(other)
})

test('nothing on a constrained branch is also moved as a twist joint', async () => {
  const inCuff = ({ joints }) => quaternion(joints.cuff.rotation).invert().multiply(quaternion(joints.button.rotation))
  const buttonTurn = async (constraints) => {
    const project = await open('puppet.vrm', avatarWith(constraints))
    const atRest = inCuff(project.pose(1)).toArray()
    project.run([REACH])
    return degreesApart(inCuff(project.pose(1)).toArray(), atRest)
  }
  expect(await buttonTurn({})).toBeGreaterThan(1)
  expect(await buttonTurn(CONSTRAINTS)).toBeLessThan(1e-4)
})

test('a turn keyed on a constrained joint does not show, and whoever grabs it is told', async () => {
  const project = await openFile('puppet.vrm', avatarWith(CONSTRAINTS))
  project.run([REACH])
  const before = project.pose(1)
  project.run([key('joint:cuff', 1, { rotation: turnAbout([0, 1, 0], 50) })])
  expectSamePose(project.pose(1), before)
  const editor = new Editor(project)
  editor.grabs.release(editor.grabs.begin({ actor: 'puppet', control: 'joint:cuff' }))
  expect(editor.state.notice.text).toMatch(/VRM constraint turns this joint/)
})

test('a hand that is pinned to a constrained joint finds it posed', async () => {
  const project = await openAvatar()
  project.run([key('leftArm.target', 0, { position: [0.25, 1.25, 0.2] }), { ...REACH, position: [0.1, 1.2, 0.3] }])
  project.run([key('rightArm.target', 0, { position: project.pose(0).joints.button.position })])
  project.run([{ do: 'pin', control: 'rightArm.target', from: 0, to: 2, object: { actor: 'puppet', joint: 'button' } }])
  const { joints, controls } = project.pose(1)
  expectNear(controls['rightArm.target'].position, joints.button.position, 1e-5)
})

test('constraints outlast a rebuild, but for those whose source is deleted or hung under them', async () => {
  const project = await openAvatar()
  project.run([REACH, { do: 'addBone', name: 'pouch', parent: 'tassel', position: [0.1, 0.9, -0.2] }])
  await expectConstraintsMet(project)
  project.run([
    { do: 'deleteBone', joint: 'hem' },
    { do: 'setBone', joint: 'cuff', parent: 'echo' },
  ])
  await expectConstraintsMet(project, ['sleeve', 'cuff'])
})

test('a game gets the constrained joints from the player', async () => {
  const project = await openAvatar()
  project.run([REACH])
  const cast = await loadCast(await project.export('bunraku'))
  const { vrm } = await readInThreeVrm(await cast.glb())
  const turns = () => Object.keys(CONSTRAINTS).map((name) => namedIn(vrm.scene, name).quaternion.toArray())
  cast.bind(vrm.scene).evaluate(0.5)
  const played = turns()
  vrm.nodeConstraintManager.update()
  for (const [i, turn] of turns().entries()) expect(degreesApart(turn, played[i])).toBeLessThan(0.01)
})

test.each([
  [{ echo: ['rotation', 'echo'] }, ['echo'], 'depends on itself'],
  [{ echo: ['rotation', 'button'], cuff: ['rotation', 'echo'] }, ['echo', 'cuff'], 'depends on itself'],
  [{ echo: ['rotation', 'nothing'] }, ['echo'], 'source is not in the scene'],
  [{ echo: ['roll', 'head', { rollAxis: 'W' }] }, ['echo'], 'damaged'],
  [{ echo: ['rotation', 'head', { weight: 7 }] }, ['echo'], 'damaged'],
])('%j is left out with a warning, and the others are kept', async (bad, names, cause) => {
  const { model } = await readModel('puppet.vrm', avatarWith({ tassel: ['rotation', 'echo'], ...bad }))
  expect(model.warnings).toEqual(names.map((name) => expect.stringMatching(`"${name}".*${cause}`)))
  expect(model.constraints.map(({ node }) => model.skeleton.names[node])).toEqual(['tassel'])
})

test('an export is named .vrm until it loses a bone that every VRM must have', async () => {
  const project = await openFile('puppet.vrm', vrmBytes())
  const exports = new Exports(new Editor(project), {})
  project.run([{ do: 'deleteBone', joint: 'eye.L' }])
  expect(exports.fileName).toBe('puppet animated.vrm')
  project.run([{ do: 'deleteBone', joint: 'spine' }])
  expect(exports.fileName).toBe('puppet animated.glb')
  project.undo()
  expect(exports.fileName).toBe('puppet animated.vrm')
})
