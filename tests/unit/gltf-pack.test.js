import { expect, test, vi } from 'vitest'
import { packGltf } from '../../src/formats/gltf/pack-gltf.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { BEND, skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { validatorErrors } from '../support/gltf-readers.js'

const withImage = (uri) => skinnedArm().edit((json) => Object.assign(json, { images: [{ uri }] }))

test('a .gltf with a byte-order mark, CRLF and a data URI reads as its GLB does', async () => {
  const unknown = { extensionsUsed: ['ACME_rig'], extensions: { ACME_rig: { joints: [1] } } }
  const file = skinnedArm()
    .animate('Bend', [BEND])
    .edit((json) => Object.assign(json, unknown))
  const { glb, model } = await readModel('arm.gltf', Buffer.from(`\uFEFF${file.gltf().replaceAll('\n', '\r\n')}`))
  expect(model).toEqual((await readModel('arm.glb', file.glb())).model)
  expect(unpackGlb(glb)).toEqual(unpackGlb(file.glb()))
  expect(await validatorErrors(glb)).toEqual([])
})

test('side files are packed in, by their decoded paths', async () => {
  const image = Buffer.from('\x89PNG and so on', 'latin1')
  const file = withImage('maps\\100%.png').edit((json) => {
    json.buffers = [{ uri: './second.bin', byteLength: 36 }]
    json.bufferViews[0] = { buffer: 1, byteLength: 36 }
  })
  const second = new Uint8Array(Float32Array.of(7, 1, 0, 7, 2, 0, 7, 3, 0).buffer)
  const sideFiles = { 'an arm.bin': file.binary, 'second.bin': second, 'maps/100%.png': image }
  const glb = await packGltf('arm.gltf', Buffer.from(file.gltf('an%20arm.bin')), async (path) => sideFiles[path])
  const { json, binary } = unpackGlb(glb)
  const { byteOffset, byteLength } = json.bufferViews[json.images[0].bufferView]
  expect(json.images[0].mimeType).toBe('image/png')
  expect(binary.subarray(byteOffset, byteOffset + byteLength)).toEqual(image)
  const { model } = await readModel('arm.gltf', glb)
  expect([...model.surface.positionsInFile]).toEqual([7, 1, 0, 7, 2, 0, 7, 3, 0])
  expect(model.warnings).toEqual([])
})

test('a missing buffer is named, with what to do', async () => {
  await expect(readModel('arm.gltf', Buffer.from(skinnedArm().gltf('arm.bin')))).rejects.toThrow(
    /"arm.gltf".*"arm.bin".*together/,
  )
})

test('an address is never asked for: an image there is a warning, and a buffer an error', async () => {
  const readSideFile = vi.fn()
  const glb = await packGltf('arm.glb', withImage('http://localhost/skin.png').glb(), readSideFile)
  expect((await readModel('arm.glb', glb)).model.warnings).toEqual([expect.stringMatching(/skin.png.*never fetched/)])
  const remote = Buffer.from(skinnedArm().gltf('//localhost/arm.bin'))
  await expect(packGltf('arm.gltf', remote, readSideFile)).rejects.toThrow(/never fetched/)
  expect(readSideFile).not.toHaveBeenCalled()
})
