import { CompressedTexture, Group } from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { Character } from '../../src/viewport/character.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { shrinkForDisplay } from '../../src/viewport/textures.ts'
import { skinnedArm } from '../support/gltf-files.js'

const toon = (fields, alphaMode) => ({
  alphaMode,
  extensions: { VRMC_materials_mtoon: { specVersion: '1.0', ...fields } },
})

/** One primitive for each material, all of the same vertices. */
async function drawnWith(materials, more = { extensionsUsed: ['VRMC_materials_mtoon'] }) {
  const file = skinnedArm().edit((json) => {
    Object.assign(json, { materials, ...more })
    json.meshes[0].primitives = materials.map((_, material) => ({ ...json.meshes[0].primitives[0], material }))
  })
  const { glb, model } = await readModel('arm.vrm', file.glb())
  const losses = []
  const loaded = await loadMeshes(glb, model, { onLoss: (what) => losses.push(what) })
  const { group, drawn } = new Character(model, (node) => loaded[node])
  return { group, losses, meshes: drawn.map(({ mesh }) => mesh) }
}

test("an outline takes every triangle once, and its width follows the stage's scale", async () => {
  const outlined = toon({ outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 0.01 })
  const { group, meshes } = await drawnWith([outlined, outlined])
  const stage = new Group().add(group)
  for (const mesh of meshes) {
    const { geometry, material } = mesh
    expect(geometry.groups.map(({ count, materialIndex }) => [Math.min(count, 3), materialIndex])).toEqual([
      [3, 0],
      [3, 1],
    ])
    for (const scale of [0.2, 3]) {
      stage.scale.setScalar(scale)
      stage.updateMatrixWorld()
      material[1].onBeforeRender(null, null, null, geometry, mesh)
      expect(material[1].uniforms.outlineWidthFactor.value).toBeCloseTo(0.01 * scale, 9)
    }
  }
})

test("see-through toon materials keep their order, between the floor's shadow and the panels", async () => {
  const { meshes } = await drawnWith([
    toon({ transparentWithZWrite: true }, 'BLEND'),
    toon({ transparentWithZWrite: true, renderQueueOffsetNumber: 9 }, 'BLEND'),
    toon({ renderQueueOffsetNumber: -9 }, 'BLEND'),
    toon({}, 'BLEND'),
  ])
  const orders = [-1, ...meshes.map(({ renderOrder }) => renderOrder), 0]
  for (let at = 1; at < orders.length; at++) expect(orders[at]).toBeGreaterThan(orders[at - 1])
})

test('a cut-out toon material has its threshold', async () => {
  const { meshes } = await drawnWith([{ ...toon({}, 'MASK'), alphaCutoff: 0.3 }])
  expect(meshes[0].material.uniforms.alphaTest.value).toBe(0.3)
})

test('damaged VRM materials give way to the plain ones', async () => {
  const { meshes, losses } = await drawnWith([{}], { extensions: { VRM: { materialProperties: [null] } } })
  expect(meshes[0].material.type).toBe('MeshStandardMaterial')
  expect(losses).toEqual(['its VRM materials'])
})

test('a material does without a texture that is not there', async () => {
  const { meshes, losses } = await drawnWith([{ emissiveTexture: { index: 0 } }], { textures: [{ source: 3 }] })
  expect(meshes[0].material.emissiveMap).toBeNull()
  expect(losses).toEqual(['one of its textures'])
})

test('a large compressed texture is shown from a smaller level', async () => {
  const texture = new CompressedTexture(
    [8192, 4096, 2048, 1024].map((width) => ({ width, height: width / 2 })),
    8192,
    4096,
  )
  await shrinkForDisplay(texture)
  expect(texture.image).toEqual({ width: 2048, height: 1024 })
  expect(texture.mipmaps.map(({ width }) => width)).toEqual([2048, 1024])
})
