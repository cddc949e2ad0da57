import { expect, test } from 'vitest'
import { primitiveGlb } from '../../src/formats/primitives.ts'
import { openFile } from '../../src/project/open.ts'
import { givenFiles, readModelFiles } from '../../src/project/read-file.ts'
import { withModelReloaded } from '../../src/project/reload-model.ts'
import { walkBvh } from '../support/motions.js'
import { BUILDS, expectNear, key, nodeNamed, plus, puppetFile, steps, take } from '../support/puppets.js'
import { human, rope, turnAbout } from '../support/skeletons.js'

const HAND = 'leftArm.target'
const TIMES = steps(0, 2, 3)

async function reload(project, glb) {
  const [model] = await readModelFiles(givenFiles('newer.glb', glb), async () => undefined)
  const { document, mismatches } = withModelReloaded(project.document, 'puppet', model, project.assets)
  project.commit(document)
  return mismatches
}

/** Over the file's own clip, it has an IK key, an FK key and a pin. */
async function animated() {
  const project = await openFile('puppet.glb', puppetFile({ sway: true }).glb())
  project.run([
    key(HAND, 1, { position: plus(project.pose(1).controls[HAND].position, [-0.05, 0.1, 0.05]) }),
    { do: 'key', joint: 'neck', time: 0, rotation: turnAbout([1, 0, 0], 20) },
    { do: 'pin', control: 'rightLeg.target', from: 0, to: 1 },
  ])
  return project
}

const posesOf = (project) => TIMES.map((time) => project.pose(time).joints)

function expectPoses(project, wanted, metres = 1e-4) {
  for (const [index, joints] of posesOf(project).entries())
    for (const [name, { position }] of Object.entries(wanted[index]))
      expectNear(joints[name].position, position, metres)
}

test('joints are matched by name in any order, clips by name, and it is one undo step that is saved', async () => {
  const project = await animated()
  const [before, document] = [posesOf(project), project.document]
  const newer = puppetFile({ sway: true }).edit((json, file) => {
    for (const { children } of json.nodes) children?.reverse()
    json.nodes[nodeNamed(json.nodes, 'hips')].children.unshift(json.nodes.push({ name: 'holster' }) - 1)
    file.animate('Hop', [{ node: 1, path: 'translation', times: [0, 1], values: [0, 0, 0, 0, 1, 0] }])
    json.animations.reverse()
  })
  expect(await reload(project, newer.glb())).toEqual([])
  expect(project.inspect().clips.map(({ name }) => name)).toEqual(['Sway', 'Hop'])
  expectPoses(project, before)
  expectPoses(await openFile('saved.bunraku', await project.export('bunraku')), before)
  project.undo()
  expect(project.document).toBe(document)
})

test('a file in other units and axes, and without its animation, plays as before', async () => {
  const project = await animated()
  const before = posesOf(project)
  const mismatches = await reload(project, puppetFile(BUILDS['centimetres with Z up']).glb())
  expect(mismatches).toEqual([expect.stringMatching(/^Animations .*: Sway\.$/)])
  expectPoses(project, before, 1e-3)
})

test('with every bone rolled, keys and takes of joints and a retargeted clip play as before', async () => {
  const project = await animated()
  await project.add('walk.bvh', walkBvh())
  project.run([
    { do: 'mirrorClip' },
    { do: 'key', joint: 'chest', time: 0, rotation: turnAbout([1, 0, 1], 20) },
    take('Nod', 'joint:neck', [0, 1], (time) => turnAbout([1, 0, 0], 30 * time), 'rotation'),
  ])
  const before = posesOf(project)
  await reload(project, puppetFile({ seed: 2 }).glb())
  expectPoses(project, before)
})

test('with longer arms, a hand still reaches its key', async () => {
  const project = await openFile('puppet.glb', puppetFile().glb())
  const place = plus(project.pose(0).controls[HAND].position, [-0.2, -0.1, 0.2])
  project.run([key(HAND, 0, { position: place })])
  const elbow = project.pose(0).joints['forearm.L'].position
  await reload(project, puppetFile({ figure: human({ fingers: 0, arm: 0.64 }) }).glb())
  const { joints } = project.pose(0)
  expectNear(joints['hand.L'].position, place, 1e-4)
  expect(joints['forearm.L'].position).not.toEqual(elbow)
})

test("work done in Rest mode stays while the file's nodes do, and its loss is told", async () => {
  const project = await openFile('puppet.glb', puppetFile().glb())
  project.run([
    { do: 'setBone', joint: 'neck', name: 'throat' },
    { do: 'key', joint: 'throat', time: 0, rotation: turnAbout([1, 0, 0], 20) },
  ])
  const before = posesOf(project)
  expect(await reload(project, puppetFile().glb())).toEqual([])
  expectPoses(project, before)
  const longer = puppetFile({ figure: human({ fingers: 0, arm: 0.64 }) })
  expect(await reload(project, longer.glb())).toEqual([expect.stringContaining('Rest mode')])
  expectNear(project.pose(0).joints.head.position, before[0].head.position, 1e-4)
})

test('a long chain takes in a joint that is new, and does without one that is gone', async () => {
  const ropeWith = (name) =>
    puppetFile({ figure: rope(6) }).edit(({ nodes }) => Object.assign(nodes[3], name && { name }))
  const project = await openFile('puppet.glb', ropeWith().glb())
  const names = project.inspect().actors[0].joints.map(({ name }) => name)
  project.run([{ do: 'addChain', name: 'rope', type: 'long', first: names[0], last: names.at(-1) }])
  const [{ joints }] = project.inspect().actors[0].chains
  const { name } = ropeWith().json.nodes[3]
  expect(joints.slice(1, -1)).toContain(name)
  await reload(project, ropeWith('knot').glb())
  expect(project.inspect().actors[0].chains[0].joints).toEqual(joints.with(joints.indexOf(name), 'knot'))
})

test('what no longer matches is named, and a model with nothing in common is refused', async () => {
  const project = await animated()
  const { document } = project
  await expect(reload(project, primitiveGlb('box', [1, 1, 1]))).rejects.toThrow('none of the joints')
  expect(project.document).toBe(document)
  const renamed = puppetFile({ sway: true }).edit(({ nodes }) => {
    nodes[nodeNamed(nodes, 'forearm.L')].name = 'lowerarm.L'
  })
  const [joints, chains] = await reload(project, renamed.glb())
  expect([joints, chains]).toEqual([expect.stringContaining('forearm.L'), expect.stringMatching(/: leftArm\.$/)])
  expect(project.inspect().actors[0].chains.map(({ name }) => name)).toContain('rightArm')
})
