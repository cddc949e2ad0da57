import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { PRIMITIVE_SHAPES } from '../../src/formats/primitives.ts'
import { propModel } from '../../src/formats/prop-model.ts'
import { GltfFile } from '../support/gltf-files.js'
import { validatorErrors } from '../support/gltf-readers.js'

const side = fc.double({ min: 0, max: 1000, noNaN: true })

test.each(PRIMITIVE_SHAPES)('a %s of any size is a valid GLB of one joint, and reads back as the same model', (shape) =>
  fc.assert(
    fc.asyncProperty(fc.tuple(side, side, side), async (size) => {
      const { glb, model } = propModel(shape, size)
      expect(await validatorErrors(glb)).toEqual([])
      expect((await readModel('prop.glb', glb)).model).toEqual(model)
      expect(model.skeleton.joints).toEqual([0])
    }),
    { seed: 7, numRuns: 8 },
  ),
)

/** `primitives` may draw five vertices, which come after the three of another mesh. */
async function trianglesOf(primitives) {
  const file = new GltfFile([{ mesh: 0, children: [1] }, { mesh: 1 }])
  const vertices = (count) => ({ POSITION: file.accessor('VEC3', [...Array(count * 3).keys()]) })
  const attributes = vertices(5)
  const drawn = primitives.map(({ mode, order }) => {
    return { attributes, mode, indices: order && file.accessor('SCALAR', order, { Storage: Uint8Array }) }
  })
  file.json.meshes = [{ primitives: [{ attributes: vertices(3) }] }, { primitives: drawn }]
  return (await readModel('mesh.glb', file.glb())).model.surface.triangles.join('')
}

test.each([
  ['a plain list', [{}], '345'],
  ['a strip, all wound one way', [{ mode: 5 }], '345654567'],
  ['an indexed fan', [{ mode: 6, order: [4, 0, 1, 2] }], '734745'],
  ['two materials', [{ order: [0, 1, 2] }, { order: [4, 3, 2] }], '345765'],
  ['lines and points', [{ mode: 1 }, { mode: 0 }], ''],
  ['an index past the end', [{ order: [0, 1, 9, 2, 3, 4] }], '567'],
])('a surface has the triangles of %s', async (_, primitives, corners) => {
  expect(await trianglesOf(primitives)).toBe(`012${corners}`)
})

test.each([
  ['vertices', { attributes: { POSITION: 1 } }],
  ['triangles', { attributes: { POSITION: 0 }, indices: 2, mode: 5 }],
])('a surface with millions of %s keeps no triangles', async (_, primitive) => {
  const file = new GltfFile([{ mesh: 0 }])
  file.accessor('VEC3', Array(9).fill(0))
  file.json.accessors.push({ type: 'VEC3', componentType: 5126, count: 2_000_001 })
  file.json.accessors.push({ type: 'SCALAR', componentType: 5121, count: 5_000_000 })
  file.json.meshes = [{ primitives: [primitive] }]
  expect((await readModel('dense.glb', file.glb())).model.surface.triangles).toHaveLength(0)
})
