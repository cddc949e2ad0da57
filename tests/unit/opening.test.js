import { encode } from 'fast-png'
import { strToU8, zipSync } from 'fflate'
import { Box3, Matrix4 } from 'three'
import { describe, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { open } from '../../src/index.ts'
import { Handles } from '../../src/interaction/handles.ts'
import { HandlePick, pickAlongRay } from '../../src/interaction/picking.ts'
import { openFile } from '../../src/project/open.ts'
import { givenFiles, readModelFiles } from '../../src/project/read-file.ts'
import { bvhText } from '../support/bvh-files.js'
import { BEND, skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { loadInThree, validatorErrors } from '../support/gltf-readers.js'
import { paint } from '../support/images.js'
import { nodeNamed, puppetFile } from '../support/puppets.js'

const arm = skinnedArm().animate('Bend', [BEND])
const binary = new Uint8Array(arm.binary)
const gltfOf = (uri) => strToU8(arm.gltf(uri))
/** Too many colours for pixel art, so 600 pixels are a metre. */
const drawing = (width, height) => encode(paint(width, height, (x, y) => [2 * x, 2 * y, x + y, 255]))
const namesOf = (project) => project.inspect().actors.map(({ name }) => name)

/** The box round each mesh of an actor's export, in the scene. */
async function boxesOf(project) {
  const glb = await project.export('glb')
  expect(await validatorErrors(glb)).toEqual([])
  const { nodes, meshes, accessors } = unpackGlb(glb).json
  const toScene = new Matrix4().fromArray(project.inspect().actors[0].matrix)
  const three = await loadInThree(glb)
  return nodes.flatMap(({ name, mesh }, node) => {
    if (mesh === undefined) return []
    const { min, max } = accessors[meshes[mesh].primitives[0].attributes.POSITION]
    const corners = [min, max].flatMap((corner) => three.pointOf(node, corner))
    return { name, box: new Box3().setFromArray(corners).applyMatrix4(toScene) }
  })
}

describe('a zip', () => {
  test.each([
    ['where the model says', 'data/arm.bin', { 'a/data/arm.bin': binary, 'arm.bin': new Uint8Array(1) }],
    [
      'beside it, with a namesake in a sub-folder',
      'arm.bin',
      { 'a/a/arm.bin': new Uint8Array(1), 'a/arm.bin': binary },
    ],
    ['above it', '../data/arm.bin', { 'data/arm.bin': binary }],
    ["by a path on its author's machine", 'C:\\Models\\ARM.bin', { 'other/arm.bin': binary }],
    ['with its accents stored apart', '%C3%A9paule%20腕.bin', { 'a/e\u0301paule 腕.bin': binary }],
  ])('opens its model, whose buffer lies %s', async (_, uri, sideFiles) => {
    const clutter = {
      '__MACOSX/a/._arm.gltf': strToU8('x'),
      'a/._arm.gltf': strToU8('x'),
      'a/preview.png': drawing(9, 9),
    }
    const project = await open('download.ZIP', zipSync({ 'a/arm.gltf': gltfOf(uri), ...clutter, ...sideFiles }))
    expect([namesOf(project), project.inspect().clips]).toEqual([['arm'], [{ name: 'Bend', duration: 1 }]])
  })

  test('has its names read as UTF-8 though it does not say so', async () => {
    const zip = Buffer.from(zipSync({ '腕.glb': new Uint8Array(arm.glb()) }))
    zip[zip.indexOf('PK\x01\x02') + 9] = 0
    expect(namesOf(await open('a.zip', zip))).toEqual(['腕'])
  })

  test('gives its name to a model called "scene"', async () => {
    expect(namesOf(await open('Knight.zip', zipSync({ 'scene.gltf': gltfOf() })))).toEqual(['Knight'])
  })

  const claiming = (size, count = 1) => {
    const zip = Buffer.from(
      zipSync(Object.fromEntries(['a.glb', 'b.bin'].slice(0, count).map((name) => [name, binary])), { level: 0 }),
    )
    for (const at of [zip.indexOf('PK\x01\x02'), zip.lastIndexOf('PK\x01\x02')]) zip.writeUInt32LE(size, at + 24)
    return zip
  }
  const crowd = Object.fromEntries(
    Array.from({ length: 10_001 }, (_, i) => [`${i}.txt`, [new Uint8Array(), { level: 0 }]]),
  )
  test.each([
    ['that is cut off', () => zipSync({ 'a.gltf': gltfOf() }).slice(0, 300), /"a.zip": it is cut off/],
    ['that is a web page', () => strToU8('<html>'), /a web page/],
    ['of no model', () => zipSync({ 'notes.txt': binary }), /no model in it/],
    ['of another zip', () => zipSync({ 'b.zip': binary }), /only another zip/],
    ['of two models', () => zipSync({ 'a.glb': binary, 'b/c.fbx': binary }), /not 2: "a.glb", "b\/c.fbx"/],
    ['of a project', () => zipSync({ 'a.bunraku': binary }), /a.bunraku is a project/],
    ['that lacks a buffer', () => zipSync({ 'a.gltf': gltfOf('a.bin') }), /needs "a.bin"/],
    ['whose model is too large', () => claiming(2 ** 30), /a.glb is larger than the limit of 512 MiB/],
    ['that unpacks to too much', () => claiming(2 ** 30, 2), /limit of 2000 MiB/],
    ['of too many files', () => zipSync(crowd), /limit of 10000 files/],
  ])('%s is refused', async (_, make, cause) => {
    await expect(open('a.zip', make())).rejects.toThrow(cause)
  })
})

test('a script gives side files by their paths', async () => {
  const project = await open('models/arm.gltf', gltfOf('data/arm.bin'), { 'data/arm.bin': binary })
  await project.add('other.gltf', gltfOf('b.bin'), { 'b.bin': binary })
  expect(namesOf(project)).toEqual(['arm', 'other'])
})

test('a motion can join as an actor, with its warnings', async () => {
  const project = await open('arm.glb', arm.glb())
  await project.add('walk.bvh', strToU8(bvhText().replace('Frames: 21', 'Frames: 22')), {}, { as: 'actor' })
  expect(namesOf(project)).toEqual(['arm', 'walk'])
  expect(project.inspect().warnings).toContain('The file says that it has 22 frames, but it has 21.')
})

test('a character that its clip carries far from where it was bound can be picked there', async () => {
  const file = puppetFile()
  const node = nodeNamed(file.json.nodes, 'root')
  file.animate('Away', [{ node, path: 'translation', times: [0, 1], values: [0, 0, 0, 500, 0, 0] }])
  const editor = new Editor(await openFile('puppet.glb', file.glb()))
  const handles = new Handles(editor)
  editor.transport.seek(1)
  editor.tick(0)
  handles.update()
  const [x, y, z] = editor.state.project.pose(1).joints['hand.L'].position
  expect(x).toBeGreaterThan(499)
  const { handle } = pickAlongRay(handles.all, { origin: [x, y, z + 2], direction: [0, 0, -1] }, new HandlePick())
  expect(handle.control.name).toBe('leftArm.target')
})

describe('images', () => {
  const images = { 'part 10.png': drawing(12, 18), 'part 2.png': drawing(60, 120), 'part 1.png': drawing(90, 30) }

  test('that come together are one flat actor, side by side, each at its own size', async () => {
    const project = await open('Puppet.zip', zipSync(images))
    expect(project.inspect()).toMatchObject({ actors: [{ name: 'Puppet', flat: true }], warnings: [] })
    const parts = (await boxesOf(project)).sort((a, b) => a.box.min.z - b.box.min.z)
    expect(parts.map(({ name }) => name)).toEqual(['part 1', 'part 2', 'part 10'])
    expect(parts.map(({ box }) => Math.round(600 * (box.max.y - box.min.y)))).toEqual([30, 120, 18])
    for (const { box } of parts) box.max.z = 1
    for (const { box } of parts) expect(parts.filter((other) => other.box.intersectsBox(box))).toHaveLength(1)
  })

  test('and models join an actor as parts in one undo step, and leave their clips behind', async () => {
    const project = await openFile('body.png', drawing(60, 60))
    const before = project.document
    const files = [...givenFiles('hat.png', drawing(30, 30)), ...givenFiles('sleeve.glb', arm.glb())]
    project.addModels(await readModelFiles(files, async () => undefined), 'body')
    expect([namesOf(project), project.document.clips.length]).toEqual([['body'], 1])
    expect((await boxesOf(project)).map(({ name }) => name).sort()).toEqual(['body', 'hat', 'sleeve'])
    project.undo()
    expect(project.document).toBe(before)
  })
})
