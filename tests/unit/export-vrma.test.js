import { Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { distance } from '../support/gltf-readers.js'
import { performed } from '../support/performance.js'
import { BUILDS, degreesApart, key, quaternion, steps } from '../support/puppets.js'
import { human, turnAbout, withArmsLowered } from '../support/skeletons.js'
import { JOINTS, playOnVrm, vrmBytes } from '../support/vrm.js'

const placeOf = (vrm, role) => vrm.humanoid.getRawBoneNode(role).getWorldPosition(new Vector3()).toArray()

test.each(['an A-pose with soft elbows', 'centimetres with Z up', 'knock knees'])(
  'a VRMA from a biped with %s plays on a VRM of the same body as it does here',
  async (build) => {
    const project = await performed(BUILDS[build])
    const { bytes, report } = await project.exportWithReport('vrma', { fps: 30 })
    expect(report.warnings).toEqual([])
    const at = await playOnVrm(bytes)
    // Knock knees leave the feet aslant, and a little off the floor, at rest.
    const slack = build === 'knock knees' ? 0.015 : 0.002
    for (const time of steps(0, 2, 13)) {
      const [vrm, { joints }] = [at(time), project.pose(time)]
      for (const [role, joint] of Object.entries(JOINTS))
        expect(distance(placeOf(vrm, role), joints[joint].position), `${role} at ${time}`).toBeLessThan(slack)
    }
  },
)

test('its rest is a T-pose with straight fingers, and only the hips move', async () => {
  const { json } = unpackGlb(await (await performed({ figure: withArmsLowered(human(), 50) })).export('vrma'))
  const { specVersion, humanoid } = json.extensions.VRMC_vrm_animation
  expect([specVersion, Object.keys(humanoid.humanBones).length]).toEqual(['1.0', 51])
  for (const [role, { node }] of Object.entries(humanoid.humanBones)) {
    const { translation, rotation } = json.nodes[node]
    const along = /LowerArm|Hand|(Index|Middle|Ring|Little)(Inter|Distal)/.test(role) && [
      role.startsWith('left') ? 1 : -1,
      0,
      0,
    ]
    if (along) expect(distance(new Vector3(...translation).normalize().toArray(), along), role).toBeLessThan(1e-6)
    expect(rotation).toBeUndefined()
  }
  const others = json.animations[0].channels.map(({ target }) => target).filter(({ path }) => path !== 'rotation')
  expect(others).toEqual([{ node: humanoid.humanBones.hips.node, path: 'translation' }])
})

test("a VRM's expressions and eyes play back, and its GLB is still a VRM", async () => {
  const project = await performed({}, await open('puppet.vrm', vrmBytes()))
  const rest = quaternion((await open('puppet.vrm', vrmBytes())).pose(0).joints['eye.L'].rotation)
  const glance = quaternion(turnAbout([0, 1, 0], -6)).multiply(quaternion(turnAbout([1, 0, 0], 3)))
  project.run([
    key('expression:happy', 0, { value: 0 }),
    key('expression:happy', 2, { value: 1 }),
    key('expression:口', 0, { value: 0.25 }),
    { do: 'key', joint: 'eye.L', time: 0, rotation: rest.clone().invert().multiply(glance).multiply(rest).toArray() },
  ])
  const bytes = await project.export('vrma')
  const { humanoid, expressions } = unpackGlb(bytes).json.extensions.VRMC_vrm_animation
  expect([humanoid.humanBones.leftEye, ...Object.values(expressions).map(Object.keys)]).toEqual([
    undefined,
    ['happy'],
    ['口'],
  ])
  const vrm = (await playOnVrm(bytes))(1)
  expect(['happy', '口'].map((name) => vrm.expressionManager.getValue(name))).toEqual([expect.closeTo(0.5, 2), 0.25])
  const eye = vrm.humanoid.getRawBoneNode('leftEye').getWorldQuaternion(new Quaternion())
  expect(degreesApart(eye.toArray(), project.pose(1).joints['eye.L'].rotation)).toBeLessThan(0.2)
  expect(unpackGlb(await project.export('glb')).json.extensions).toEqual(unpackGlb(vrmBytes()).json.extensions)
})

test('what is no biped is refused', async () => {
  await expect((await open('arm.glb', skinnedArm().glb())).export('vrma')).rejects.toThrow(/for a biped.*has no/)
})
