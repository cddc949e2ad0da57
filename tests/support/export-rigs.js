// Small rigs that exporters get wrong, each with a clip "Move" that lasts a second.
import { Euler, MathUtils, Quaternion } from 'three'
import { BEND, skinnedArm, turnAboutZ } from './gltf-files.js'
import { storedPng } from './images.js'
import { steps } from './puppets.js'
import { turnAbout } from './skeletons.js'

const rotations = (node, turnAt) => {
  const times = steps(0, 1, 10)
  return { node, path: 'rotation', times, values: times.map(turnAt) }
}
const ofAngles = (...degrees) =>
  new Quaternion().setFromEuler(new Euler(...degrees.map(MathUtils.degToRad), 'ZYX')).toArray()

export const ARMS = {
  'a spin through 180 degrees': () =>
    skinnedArm().animate('Move', [rotations(1, (time) => turnAbout([0.2, 0.1, 1], 400 * time)), BEND]),
  'a turn past gimbal lock': () =>
    skinnedArm().animate('Move', [rotations(1, (time) => turnAbout([0.01, 1, 0.02], 170 * time)), BEND]),
  'a turn out of gimbal lock': () =>
    skinnedArm()
      .edit((json) => Object.assign(json.nodes[2], { rotation: ofAngles(0, 90, 0) }))
      .animate('Move', [rotations(2, (time) => ofAngles(70, 90 - 60 * time, 70))]),
  'a scaled bone, at rest away from its bind pose': () =>
    skinnedArm()
      .edit((json) => {
        Object.assign(json.nodes[0], { rotation: turnAbout([0, 1, 0], 30), translation: [0.1, 0, 0] })
        Object.assign(json.nodes[1], { scale: [0.5, 0.5, 0.5] })
        Object.assign(json.nodes[2], { rotation: turnAboutZ(40) })
      })
      .animate('Move', [BEND]),
  'a mirrored armature': () =>
    skinnedArm()
      .edit((json) => Object.assign(json.nodes[0], { scale: [-1, 1, 1] }))
      .animate('Move', [BEND]),
  'a rigid part, a texture and a morph': () =>
    skinnedArm()
      .edit((json, file) => {
        const [primitive] = json.meshes[0].primitives
        json.meshes.push({ primitives: [{ attributes: { POSITION: primitive.attributes.POSITION } }] })
        json.nodes[2].children.push(json.nodes.push({ name: '盾', mesh: 1, scale: [0.2, 0.2, 0.2] }) - 1)
        const png = storedPng({ width: 4, height: 2, colourType: 2, depth: 8 }, () => [255, 0, 0])
        json.images = [{ bufferView: file.view(png), mimeType: 'image/png' }]
        json.textures = [{ source: 0 }]
        json.materials = [{ name: 'Cloth', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }]
        const bufferView = file.view(Float32Array.of(0, 0, 1, 0.25, 0.5, 1))
        const uvs = { bufferView, componentType: 5126, type: 'VEC2', count: 3 }
        primitive.attributes.TEXCOORD_0 = json.accessors.push(uvs) - 1
        primitive.material = 0
        primitive.targets = [{ POSITION: file.accessor('VEC3', [0, 0, 0, 0.3, 0, 0, 0, 0, 0.2]) }]
        json.meshes[0].extras = { targetNames: ['bulge'] }
      })
      .animate('Move', [
        BEND,
        { node: 4, path: 'weights', times: [0, 1], values: [0, 1] },
        { node: 5, path: 'translation', times: [0, 1], values: [0, 0, 0, 0.3, 0, 0] },
      ]),
}
