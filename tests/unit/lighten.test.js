import { Matrix3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { finished } from '../../src/math/work.ts'
import { boundToAll } from '../../src/rig/bound-to-all.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import { weightTableOf } from '../../src/rig/weight-table.ts'
import { ACTORS_BUDGET, allowancesOf, shareOut } from '../../src/viewport/budget.ts'
import { Character } from '../../src/viewport/character.ts'
import { lighten } from '../../src/viewport/light/lighten.ts'
import { simplify } from '../../src/viewport/light/simplify.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { piecesOf } from '../../src/viewport/pieces.ts'
import { WeightView } from '../../src/viewport/weight-view.ts'
import { heavyFigure } from '../support/heavy-figure.js'
import { turnAbout } from '../support/skeletons.js'

const renderer = { xr: {}, getRenderTarget() {}, setRenderTarget() {}, render() {} }
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0)

async function lightened(kind, allowance) {
  const { glb, model } = await readModel('heavy.glb', heavyFigure(kind))
  const loaded = await loadMeshes(glb, model)
  const primitivesOf = (node) => loaded[node]
  const workshop = { simplify, renderer, finish: async (work) => finished(work) }
  const outfit = await lighten(piecesOf(model, primitivesOf), { ...ACTORS_BUDGET, ...allowance }, workshop)
  const pose = new PoseBuffer(model.skeleton, { position: [1, 0, 2], rotation: turnAbout([0, 1, 0], 30), scale: 2 })
  for (const joint of model.skeleton.joints) pose.turnBy(joint, turnAbout([1, joint, 3], 20))
  const posed = (shown, worn) => {
    const character = new Character(shown, primitivesOf, worn)
    character.show(pose)
    for (const { mesh } of character.drawn) mesh.morphTargetInfluences?.fill(0.5)
    character.group.updateMatrixWorld()
    return character
  }
  const light = posed(model, outfit)
  return { model, outfit, posed, light, seen: light.drawn.filter(({ mesh }) => !mesh.castShadow) }
}

const placeOf = (mesh, vertex) => mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld)

/** As three's shader has it. */
function normalOf(mesh, vertex) {
  const normal = new Vector3().fromBufferAttribute(mesh.geometry.attributes.normal, vertex)
  if (mesh.isSkinnedMesh)
    normal.copy(mesh.applyBoneTransform(vertex, normal.clone())).sub(mesh.applyBoneTransform(vertex, new Vector3()))
  return normal.applyNormalMatrix(new Matrix3().getNormalMatrix(mesh.matrixWorld))
}

test('a simplified and merged character has its vertices where the whole one has them, and faces outward', async () => {
  const kind = { triangles: 24_000, meshes: 50, materials: 3, morphs: 3 }
  const { model, outfit, posed, light, seen } = await lightened(kind, { triangles: 12_000 })
  const whole = posed(model).drawn.flatMap(({ mesh }) =>
    Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) => [mesh, vertex]),
  )
  // One for each material, and the face. The trunk's targets do nothing.
  expect(seen.map(({ mesh }) => mesh.morphTargetInfluences?.length ?? 0).sort()).toEqual([0, 0, 0, 3])
  expect(light.drawn).toHaveLength(5)
  const triangles = sum(seen.map(({ mesh }) => mesh.geometry.index.count / 3))
  expect(triangles).toBeGreaterThan(7500)
  expect(triangles).toBeLessThan(8050)
  expect(outfit.changes).toEqual([expect.stringMatching(/^3\d% of its triangles$/)])

  for (const { mesh, surfaceVertices } of seen) {
    const own = [...surfaceVertices].map((_, vertex) => [placeOf(mesh, vertex), normalOf(mesh, vertex)])
    const misses = own.map(([place, normal], vertex) => {
      const theirs = whole[surfaceVertices[vertex]]
      return Math.max(place.distanceTo(placeOf(...theirs)), normal.distanceTo(normalOf(...theirs)) / 100)
    })
    expect(Math.max(...misses)).toBeLessThan(1e-5)
    const corners = mesh.geometry.index.array
    let inward = 0
    for (let at = 0; at < corners.length; at += 3) {
      const [[a, normal], [b], [c]] = [0, 1, 2].map((i) => own[corners[at + i]])
      if (b.clone().sub(a).cross(c.clone().sub(a)).dot(normal) < 0) inward++
    }
    expect(inward / (corners.length / 3)).toBeLessThan(0.01)
  }
})

test.each([
  [{ materials: 6, hasGlass: true }, 6, ['plainer materials']],
  [{ materials: 4, isToon: true }, 8, []],
  [{ materials: 8, isToon: true }, 8, ['no outlines']],
  [{ materials: 40 }, 10, ['plainer materials']],
])('%o is drawn in %i calls, with %j', async (kind, calls, changes) => {
  const { outfit, seen } = await lightened({ triangles: 3000, meshes: 40, ...kind }, { calls: 10.5 })
  const materials = seen.flatMap(({ mesh }) => mesh.material)
  expect(materials).toHaveLength(calls)
  expect(materials.filter(({ transmission }) => transmission > 0)).toEqual([])
  expect(outfit.changes).toEqual(changes)
})

test('a stroke moves the same vertices of a merged character as of the whole one', async () => {
  const { model, outfit, posed } = await lightened({ triangles: 3000, meshes: 30, materials: 2 }, {})
  const bound = boundToAll(model)
  const table = weightTableOf(model)
  const written = [...Array(table.nodes.length / 4).keys()].filter((vertex) => vertex % 3 === 0)
  for (const vertex of written) {
    table.nodes.set([model.skeleton.names.indexOf('LeftHand'), 0, 0, 0], 4 * vertex)
    table.weights.set([1, 0, 0, 0], 4 * vertex)
  }
  const placesAfter = (character) => {
    new WeightView(character, bound.model, bound.slotOfNode).showStroke({ table, written })
    return character.drawn.map(({ mesh }) =>
      Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) => placeOf(mesh, vertex)),
    )
  }
  const whole = placesAfter(posed(bound.model)).flat()
  const light = posed(bound.model, outfit)
  const misses = placesAfter(light).flatMap((places, at) =>
    places.map((place, vertex) => place.distanceTo(whole[light.drawn[at].surfaceVertices[vertex]])),
  )
  expect(Math.max(...misses)).toBeLessThan(1e-5)
})

test('triangles that share no vertices are simplified as if they did', async () => {
  const { positionsInMesh, triangles } = (await readModel('a.glb', heavyFigure({ triangles: 20_000 }))).model.patches[0]
  const positions = Float32Array.from([...triangles].flatMap((at) => [...positionsInMesh.subarray(3 * at, 3 * at + 3)]))
  const loose = { triangles: triangles.map((_, at) => at), positions, looks: new Float32Array(5 * triangles.length) }
  const kept = await simplify(loose, 200)
  expect(kept.length / 3).toBeGreaterThan(190)
  expect(kept.length / 3).toBeLessThanOrEqual(200)
  expect(new Set(kept).size).toBeLessThan(150)
})

test('small needs are met in full, and only an actor that is over its share is lightened', async () => {
  expect(shareOut([400, 1, 100, 0], 61)).toEqual([40, 1, 20, 0])
  const actors = []
  for (const meshes of [20, 200]) {
    const { glb, model } = await readModel('a.glb', heavyFigure({ triangles: 1000, meshes }))
    const loaded = await loadMeshes(glb, model)
    actors.push(piecesOf(model, (node) => loaded[node]))
  }
  const allowances = allowancesOf(actors, { ...ACTORS_BUDGET, calls: 150 })
  expect(allowances).toEqual([null, expect.objectContaining({ calls: expect.closeTo(120) })])
})
