import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { BEND, GltfFile, skinnedArm } from '../support/gltf-files.js'

const text = (content) => Buffer.from(content, 'latin1')
const animated = (track) => skinnedArm().animate('Bend', [{ ...BEND, ...track }])
const edited = (change) => animated().edit(change).glb()
const assigned = (pick, fields) => edited((json) => Object.assign(pick(json), fields))
const requiring = (name) => assigned((json) => json, { extensionsRequired: [name] })
const chain = (length) => Array.from({ length }, (_, node) => (node + 1 < length ? { children: [node + 1] } : {}))

test.each([
  ['is empty', new Uint8Array()],
  ['is cut off, at 700 of', skinnedArm().glb().slice(0, 700)],
  ['cut off within its header', text('glTF')],
  ['JSON is damaged or cut off', text(skinnedArm().gltf().slice(0, 700))],
  ['a web page', text('<!doctype html><title>Sign in</title>')],
  ['an FBX file', text('Kaydara FBX Binary  \0')],
  ['a zip archive', text('PK\x03\x04')],
  ['a PNG image', text('\x89PNG\r\n')],
  ['a Git LFS pointer', text('version https://git-lfs.github.com/spec/v1')],
  ['not a GLB or glTF', text('hello')],
  ['JSON, but not glTF', text('{"name": "a package"}')],
  ['glTF version 1', text('glTF\x01\0\0\0\x0c\0\0\0')],
  ['glTF version "1.0"', text('{"asset": {"version": "1.0"}}')],
  ['scene is empty', text('{"asset": {"version": "2.0"}}')],
  ['not valid base64', text(skinnedArm().gltf('data:;base64,***'))],
  ['form a cycle', assigned(({ nodes }) => nodes[3], { children: [0] })],
  ['"Tip" has two parents', edited(({ nodes }) => nodes[0].children.push(3))],
  ['refers to node 99', edited(({ skins }) => skins[0].joints.push(99))],
  ['refers to mesh 5', assigned(({ nodes }) => nodes[4], { mesh: 5 })],
  ['refers to skin joint 1', edited(({ skins }) => skins[0].joints.pop())],
  ['claims 2147483648 elements', assigned(({ accessors }) => accessors[0], { count: 2 ** 31 })],
  ['would unpack to more', assigned(({ accessors }) => accessors[0], { count: 2 ** 31, bufferView: undefined })],
  ["past its buffer's end", assigned(({ bufferViews }) => bufferViews[0], { byteLength: 1e6 })],
  ['nodes[1].translation[0]', assigned(({ nodes }) => nodes[1], { translation: [Number.NaN, 0, 0] })],
  ['"Upper" is out of range', assigned(({ nodes }) => nodes[1], { scale: [1e300, 1, 1] })],
  ['nodes[1].name', assigned(({ nodes }) => nodes[1], { name: 'a'.repeat(201) })],
  ['a vertex', edited((_, file) => file.binary.writeFloatLE(Number.NaN, 0))],
  ['key time that is not a finite', animated({ times: [0, Number.NaN] }).glb()],
  ['go backwards', animated({ times: [1, 0] }).glb()],
  ['lasts 1000000000 seconds', animated({ times: [0, 1e9] }).glb()],
  ['3 key times for 2 values', animated({ times: [0, 1, 2] }).glb()],
  ['rotation that is not a finite', animated({ values: Array(8).fill(Number.NaN) }).glb()],
  ['deeper than the limit of 1000', new GltfFile(chain(1001)).glb()],
  ['50001 nodes', new GltfFile(chain(50_001)).glb()],
  [
    'draws 250000 primitives',
    new GltfFile(chain(500).map((node) => ({ ...node, mesh: 0 })))
      .edit((json) => Object.assign(json, { meshes: [{ primitives: Array(500).fill({ attributes: {} }) }] }))
      .glb(),
  ],
  ['"ACME_voxels"', requiring('ACME_voxels')],
])('a file is refused with: %s', async (cause, bytes) => {
  const error = await readModel('bad.glb', bytes).catch((thrown) => thrown)
  expect(error.message).toMatch(/^Cannot open "bad.glb": /)
  expect(error.message).toContain(cause)
})

test('a hierarchy at the limit of depth is read', async () => {
  expect((await readModel('deep.glb', new GltfFile(chain(1000)).glb())).model.skeleton.joints).toHaveLength(1000)
})

const expectReadOrRefused = (bytes) =>
  readModel('bad.glb', bytes).then(
    () => {},
    (error) => void expect(error.message).toMatch(/^Cannot open "bad.glb": /),
  )

test('any wrong value anywhere in the JSON is read or plainly refused', async () => {
  const pathsOf = (value) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[key], ...pathsOf(value[key]).map((path) => [key, ...path])])
      : []
  const source = animated().gltf()
  for (const path of pathsOf(JSON.parse(source))) {
    for (const wrong of [undefined, null, -1, 0, 3, 0.5, 1e12, 'constructor', [], {}]) {
      const json = JSON.parse(source)
      path.slice(0, -1).reduce((parent, key) => parent[key], json)[path.at(-1)] = wrong
      await expectReadOrRefused(Buffer.from(JSON.stringify(json)))
    }
  }
})

test('a damaged byte anywhere is read or plainly refused', () => {
  const bytes = animated().glb()
  const damage = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) =>
    expectReadOrRefused(bytes.with(at, byte)),
  )
  return fc.assert(damage, { seed: 1, numRuns: 1000 })
})
