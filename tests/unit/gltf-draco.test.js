import draco3d from 'draco3d'
import { expect, test } from 'vitest'
import { dracoClaimsOf } from '../../src/formats/gltf/draco-header.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { open } from '../../src/index.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { addKtx2, dracoIo, plainKtx2, withDraco } from '../support/compressed-files.js'
import { BEND, skinnedArm, unpackGlb } from '../support/gltf-files.js'
import { validatorErrors } from '../support/gltf-readers.js'

const DRACO = 'KHR_draco_mesh_compression'
const RUNGS = [...Array(9).keys()]

/** A ribbon up the arm, which belongs more to the lower bone the higher it goes. */
const ribbon = () =>
  skinnedArm().edit(({ meshes }, file) => {
    const eachVertex = (valueAt) => RUNGS.flatMap((rung) => [0, 1].map((side) => valueAt(rung / 8, side)))
    const quads = RUNGS.slice(1).map((rung) => [-2, -1, 0, 0, -1, 1].map((corner) => 2 * rung + corner))
    meshes[0].primitives[0] = {
      indices: file.accessor('SCALAR', quads, { Storage: Uint16Array }),
      attributes: {
        POSITION: file.accessor(
          'VEC3',
          eachVertex((share, side) => [side, 1 + 2 * share, 0]),
        ),
        JOINTS_0: file.accessor(
          'VEC4',
          eachVertex(() => [0, 1, 0, 0]),
          { Storage: Uint8Array },
        ),
        WEIGHTS_0: file.accessor(
          'VEC4',
          eachVertex((share) => [0.9 - 0.8 * share, 0.1 + 0.8 * share, 0, 0]),
        ),
      },
    }
  })

const primitiveOf = ({ json }) => json.meshes[0].primitives[0]
const patchOf = async (file) => (await readModel('ribbon.glb', file.glb())).model.patches[0]

function streamOf({ json, binary }) {
  const { byteOffset = 0, byteLength } = json.bufferViews[primitiveOf({ json }).extensions[DRACO].bufferView]
  return binary.subarray(byteOffset, byteOffset + byteLength)
}

test.each(['EDGEBREAKER', 'SEQUENTIAL'])(
  'a %s mesh has the vertices that glTF-Transform reads, in order',
  async (method) => {
    const file = await withDraco(ribbon(), method)
    const { positionsInMesh, triangles, skin } = await patchOf(file)
    const [theirs] = (await (await dracoIo()).readBinary(file.glb())).getRoot().listMeshes()[0].listPrimitives()
    expect(positionsInMesh).toEqual(theirs.getAttribute('POSITION').getArray())
    expect([...triangles]).toEqual([...theirs.getIndices().getArray()])
    expect(dracoClaimsOf(streamOf(file))).toEqual({ vertices: 18, triangles: 16 })
    for (let vertex = 0; vertex < 18; vertex++) {
      expect(skin.slots[4 * vertex + 1]).toBe(1)
      expect(skin.weights[4 * vertex + 1]).toBeCloseTo(0.1 + 0.4 * (positionsInMesh[3 * vertex + 1] - 1), 2)
    }
  },
)

test("the stream's counts are taken where the accessors' are stale", async () => {
  const file = await withDraco(ribbon())
  const wanted = await patchOf(file)
  const { attributes, indices } = primitiveOf(file)
  for (const accessor of [indices, ...Object.values(attributes)]) file.json.accessors[accessor].count = 6
  expect(await patchOf(file)).toEqual(wanted)
})

test('a mesh that has plain data too is read and drawn from that', async () => {
  const file = ribbon().edit((json) => {
    json.extensionsUsed = [DRACO]
    json.meshes[0].primitives[0].extensions = { [DRACO]: { bufferView: 0, attributes: { POSITION: 0 } } }
  })
  const { glb, model } = await readModel('ribbon.glb', file.glb())
  const [drawn] = (await loadMeshes(glb, model)).flat()
  expect(model.patches[0].positionsInMesh).toHaveLength(18 * 3)
  expect(drawn.geometry.attributes.position.array).toEqual(model.patches[0].positionsInMesh)
})

test('the counts are found behind metadata', async () => {
  const draco = await draco3d.createEncoderModule()
  const [mesh, builder, metadata, out] = [draco.Mesh, draco.MeshBuilder, draco.Metadata, draco.DracoInt8Array].map(
    (Kind) => new Kind(),
  )
  builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2))
  const position = builder.AddFloatAttribute(mesh, draco.POSITION, 3, 3, Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0))
  for (const name of ['name', 'note']) new draco.MetadataBuilder().AddStringEntry(metadata, name, 'x'.repeat(200))
  builder.AddMetadata(mesh, metadata)
  builder.SetMetadataForAttribute(mesh, position, metadata)
  const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, out)
  expect(length).toBeGreaterThan(800)
  expect(dracoClaimsOf(Uint8Array.from({ length }, (_, at) => out.GetValue(at)))).toEqual({ vertices: 3, triangles: 1 })
})

test.each([
  ['is damaged', (file) => streamOf(file).fill(0)],
  ['is damaged', (file) => streamOf(file).fill(0xff, 20)],
  ['is damaged', (file) => (file.json.bufferViews[primitiveOf(file).extensions[DRACO].bufferView].byteLength = 40)],
  ['is damaged', (file) => (primitiveOf(file).extensions[DRACO].attributes.POSITION = 77)],
  ['is damaged', (file) => (file.json.accessors[primitiveOf(file).attributes.WEIGHTS_0].type = 'VEC2')],
  ['buffer view 77', (file) => (primitiveOf(file).extensions[DRACO].bufferView = 77)],
  ['more than the limit', (file) => streamOf(file).set([0xff, 0xff, 0xff, 0x7f], 12)],
])('bad Draco data is refused: %s', async (cause, spoil) => {
  const file = await withDraco(ribbon())
  spoil(file)
  await expect(patchOf(file)).rejects.toThrow(new RegExp(`^Cannot open "ribbon.glb": .*${cause}`))
})

test('an export keeps Draco and KTX2 as they were', async () => {
  const file = (await withDraco(ribbon())).animate('Bend', [BEND])
  addKtx2(file, plainKtx2([0, 0, 255]))
  const project = await open('ribbon.glb', file.glb())
  project.run([{ do: 'key', control: 'root', time: 0, position: [5, 0, 0] }])
  const bytes = await project.export('glb')
  expect(await validatorErrors(bytes)).toEqual([])
  const { json, binary } = unpackGlb(bytes)
  for (const part of ['meshes', 'images', 'textures', 'extensionsRequired']) expect(json[part]).toEqual(file.json[part])
  const bytesIn = ({ json, binary }, view) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[view]
    return binary.subarray(byteOffset, byteOffset + byteLength)
  }
  const packed = json.meshes[0].primitives[0].extensions.KHR_draco_mesh_compression
  for (const { bufferView } of [packed, ...json.images])
    expect(bytesIn({ json, binary }, bufferView)).toEqual(bytesIn(file, bufferView))
})

test('a strip that is compressed has the triangles that its stream decodes to', async () => {
  const file = await withDraco(ribbon())
  const { triangles } = await patchOf(file)
  primitiveOf(file).mode = 5
  expect([triangles.length, (await patchOf(file)).triangles]).toEqual([16 * 3, triangles])
})
