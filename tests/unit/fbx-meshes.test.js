import { decode } from 'fast-png'
import { Matrix3, Triangle, Vector2, Vector3 } from 'three'
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { expect, test } from 'vitest'
import { readBinaryRecords } from '../../src/formats/fbx/read-binary.ts'
import { open } from '../../src/index.ts'
import { skinnedArm } from '../support/gltf-files.js'
import { paint, storedPng, webpOf } from '../support/images.js'

const SQUARE = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]
const UVS = [0, 0, 1, 0, 0, 1, 1, 1]
const PNG = storedPng({ width: 1, height: 1, colourType: 2, depth: 8 }, () => [255, 0, 0])
const near = (numbers) => [...numbers].map((number) => expect.closeTo(number, 4))

/** Exports the arm with a square "Flag" on it, as a strip that faces +Z. `change` is given its primitive and node. */
async function withFlag(change) {
  const file = skinnedArm().edit((json, file) => {
    const uvs = { bufferView: file.view(Float32Array.from(UVS)), componentType: 5126, type: 'VEC2', count: 4 }
    const attributes = {
      POSITION: file.accessor('VEC3', SQUARE),
      NORMAL: file.accessor('VEC3', Array(4).fill([0, 0, 1])),
      TEXCOORD_0: json.accessors.push(uvs) - 1,
    }
    const [primitive, node] = [
      { attributes, mode: 5 },
      { name: 'Flag', mesh: 1 },
    ]
    json.meshes.push({ primitives: [primitive] })
    json.nodes[2].children.push(json.nodes.push(node) - 1)
    change({ json, file, primitive, node })
  })
  const project = await open('arm.glb', file.glb())
  const { bytes, report } = await project.exportWithReport('fbx')
  const objects = readBinaryRecords(bytes).find(({ name }) => name === 'Objects').children
  return { bytes, objects, warnings: report.warnings }
}

const childOf = ({ children }, name) => children.find((child) => child.name === name)
const listOf = (record, ...path) => path.reduce(childOf, record).values[0]
const flagIn = (objects) => objects.find(({ name, values }) => name === 'Geometry' && values[1].includes('Flag'))

function textured({ json, file, primitive }, material, image = PNG) {
  json.images = [{ bufferView: file.view(image), mimeType: 'image/png' }]
  json.textures = [{ source: 0 }]
  json.materials = [material]
  primitive.material = 0
}

/** For each triangle as three's loader shows it, how far its front, and then its first normal, face +Z. */
function facingsOf(bytes) {
  const scene = new FBXLoader().parse(new Uint8Array(bytes).buffer, '')
  scene.updateMatrixWorld(true)
  const facings = []
  scene.traverse((mesh) => {
    if (!mesh.isMesh || !mesh.name.startsWith('Flag')) return
    const { position, normal } = mesh.geometry.attributes
    const toScene = new Matrix3().getNormalMatrix(mesh.matrixWorld)
    for (let at = 0; at < position.count; at += 3) {
      const front = new Triangle().setFromAttributeAndIndices(position, at, at + 1, at + 2).getNormal(new Vector3())
      const normals = [front, new Vector3().fromBufferAttribute(normal, at)]
      facings.push(normals.map((each) => Math.round(each.applyNormalMatrix(toScene).z)))
    }
  })
  return facings
}

const indexed =
  (mode, ...order) =>
  ({ file, primitive }) =>
    Object.assign(primitive, { mode, indices: file.accessor('SCALAR', order, { Storage: Uint16Array }) })

function skinned({ json, file, primitive, node }) {
  primitive.attributes.JOINTS_0 = file.accessor('VEC4', Array(16).fill(0), { Storage: Uint8Array })
  primitive.attributes.WEIGHTS_0 = file.accessor('VEC4', Array(4).fill([1, 0, 0, 0]))
  node.skin = 0
  json.scenes[0].nodes.push(json.nodes[2].children.pop())
}

test.each([
  ['a strip', () => {}, 1],
  ['a strip joined by empty triangles', indexed(5, 0, 1, 2, 2, 1, 1, 1, 3, 2), 1],
  ['a strip with a corner that is no vertex', indexed(5, 9, 0, 2, 1, 3), 1],
  ['a fan', indexed(6, 0, 1, 3, 2), 1],
  ['a mirrored part', ({ node }) => Object.assign(node, { scale: [-1, 1, 1] }), 1],
  ['a part mirrored front to back', ({ node }) => Object.assign(node, { scale: [1, 1, -2] }), -1],
  ['a part in a mirrored armature', ({ json }) => Object.assign(json.nodes[0], { scale: [-1, 1, 1] }), 1],
  ['a skin', skinned, 1],
  [
    'a skin that is mirrored with its armature',
    (parts) => {
      skinned(parts)
      const { nodes, scenes } = parts.json
      scenes[0].nodes = [nodes.push({ name: 'Mirror', scale: [-1, 1, 1], children: scenes[0].nodes }) - 1]
    },
    1,
  ],
])('the triangles and normals of %s face as they did', async (_, change, facing) => {
  const plain = facingsOf((await withFlag(() => {})).bytes)[0][0]
  expect(facingsOf((await withFlag(change)).bytes)).toEqual(Array(2).fill([plain * facing, plain * facing]))
})

test('a WebP becomes a PNG of the same pixels, and a damaged one is left out with a warning', async () => {
  const picture = paint(3, 2, (x, y) => [80 * x, 200 * y, 7, x === 2 ? 128 : 255])
  const webp = await webpOf(picture, { lossless: 1, exact: 1 })
  const exported = (image) =>
    withFlag((parts) => {
      textured(parts, { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }, image)
      parts.json.images[0].name = 'flag.webp'
      parts.json.textures = [{ extensions: { EXT_texture_webp: { source: 0 } } }]
    })
  const { objects, warnings } = await exported(webp)
  const video = objects.find(({ name }) => name === 'Video')
  expect([listOf(video, 'Filename'), warnings]).toEqual(['flag_1.png', []])
  expect(decode(listOf(video, 'Content'))).toMatchObject(picture)
  const damaged = await exported(webp.subarray(0, 30))
  expect(damaged.objects.some(({ name }) => name === 'Texture')).toBe(false)
  expect(damaged.warnings).toEqual([expect.stringMatching(/texture was left out/)])
})

const MOVE = { offset: [0.25, 0.5], scale: [2, 3], rotation: 0.4 }
const use = (transform, more) => ({ index: 0, extensions: { KHR_texture_transform: transform }, ...more })

/** The UVs that each texture is drawn with, with V from the top as in glTF. */
function uvsOfTextures(objects) {
  const sets = flagIn(objects).children.filter(({ name }) => name === 'LayerElementUV')
  return objects
    .filter(({ name }) => name === 'Texture')
    .map((texture) => {
      const wanted = childOf(texture, 'Properties70').children.find(({ values }) => values[0] === 'UVSet').values[4]
      const set = sets.find((each) => listOf(each, 'Name') === wanted)
      return [...listOf(set, 'UV')].map((value, at) => (at % 2 ? 1 - value : value))
    })
}

/** The specification's translation, times its rotation, times its scale. V runs down, so the angle is negated. */
function moved({ offset = [0, 0], scale = [1, 1], rotation = 0 }, uvs = UVS) {
  const matrix = new Matrix3().makeTranslation(...offset)
  matrix.multiply(new Matrix3().makeRotation(-rotation)).multiply(new Matrix3().makeScale(...scale))
  return [0, 2, 4, 6].flatMap((at) => new Vector2().fromArray(uvs, at).applyMatrix3(matrix).toArray())
}

test("a texture's transform is put into the UVs of the set that it names", async () => {
  const second = UVS.map((value) => value / 2)
  const { objects, warnings } = await withFlag((parts) => {
    const baseColorTexture = use(MOVE)
    textured(parts, { pbrMetallicRoughness: { baseColorTexture }, normalTexture: use({ scale: [4, 4], texCoord: 1 }) })
    const uvs = { bufferView: parts.file.view(Float32Array.from(second)), componentType: 5126, type: 'VEC2', count: 4 }
    parts.primitive.attributes.TEXCOORD_1 = parts.json.accessors.push(uvs) - 1
  })
  expect(uvsOfTextures(objects)).toEqual([near(moved(MOVE)), near(moved({ scale: [4, 4] }, second))])
  expect(warnings).toEqual([])
})

test('textures that move one set of UVs in two ways follow the colour, with a warning', async () => {
  const material = { name: 'Cloth', pbrMetallicRoughness: { baseColorTexture: use(MOVE) }, normalTexture: { index: 0 } }
  const { objects, warnings } = await withFlag((parts) => textured(parts, material))
  expect(uvsOfTextures(objects)[0]).toEqual(near(moved(MOVE)))
  expect(warnings).toEqual([expect.stringMatching(/textures of Cloth/)])
})

test.each([
  ['three floats', 'VEC3', [0.2, 0, 1], {}, 1],
  ['four bytes', 'VEC4', [51, 0, 255, 102], { Storage: Uint8Array, normalized: true }, 0.4],
])('vertex colours of %s are written in sRGB, as importers read them', async (_, type, colour, storage, alpha) => {
  const { objects } = await withFlag(({ file, primitive }) => {
    primitive.attributes.COLOR_0 = file.accessor(type, Array(4).fill(colour), storage)
  })
  const colours = listOf(flagIn(objects), 'LayerElementColor', 'Colors')
  expect([...colours]).toEqual(near(Array(4).fill([0.48453, 0, 1, alpha]).flat()))
})
