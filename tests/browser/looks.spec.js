// One file with Draco, KTX2, VRM materials and morph targets, each on a tile of its own colour.
import { decode } from 'fast-png'
import { addKtx2, plainKtx2, withDraco } from '../support/compressed-files.js'
import { GltfFile } from '../support/gltf-files.js'
import { deskOf, expect, test } from './support/desk.js'
import { untilReady } from './support/studio.js'

const COLOURS = {
  red: [1, 0, 0],
  green: [0, 1, 0],
  blue: [0, 0, 1],
  yellow: [1, 1, 0],
  magenta: [1, 0, 1],
  cyan: [0, 1, 1],
}
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
]
const HALF = 0.12
const square = ([x, y]) => CORNERS.map(([right, up]) => [x + HALF * right, y + HALF * up, 0])

/** Where the test looks. Each is an empty node. */
const PLACES = {
  stayed: [-0.6, 0.4],
  left: [-0.6, 0.8],
  moved: [-0.6, 1.2],
  basis: [-0.2, 0.4],
  broken: [-0.2, 0.8],
  toon: [0.2, 1.2],
  outline: [0.2 + HALF + 0.05, 1.2],
  unmorphed: [0.6, 0.4],
  morphed: [0.6, 0.8],
}

async function tiles() {
  // Nodes 1 and 2 are joints. The second has been raised since the skin was bound to it.
  const plain = new GltfFile([
    { name: 'Root', children: [1, 2] },
    { name: 'Still' },
    { name: 'Raised', translation: [0, 0.4, 0] },
    { mesh: 0, skin: 0 },
  ]).edit((json, file) => {
    const slots = [0, 0, 0, 0, 1, 1, 1, 1].map((slot) => [slot, 0, 0, 0])
    const attributes = {
      POSITION: file.accessor('VEC3', [...square(PLACES.stayed), ...square(PLACES.left)]),
      JOINTS_0: file.accessor('VEC4', slots, { Storage: Uint8Array }),
      WEIGHTS_0: file.accessor('VEC4', Array(8).fill([1, 0, 0, 0])),
    }
    const indices = file.accessor('SCALAR', [4, 5, 6, 0, 1, 2, 0, 2, 3, 4, 6, 7], { Storage: Uint16Array })
    json.meshes = [{ primitives: [{ attributes, indices }] }]
    json.skins = [{ joints: [1, 2] }]
    json.scenes[0].nodes.push(3)
  })
  return (await withDraco(plain)).edit((json, file) => {
    const addNode = (node) => json.scenes[0].nodes.push(json.nodes.push(node) - 1)
    const unlit = (colour, texture) => {
      const pbrMetallicRoughness = { baseColorFactor: [...colour, 1] }
      if (texture) pbrMetallicRoughness.baseColorTexture = { index: addKtx2(file, texture) }
      return json.materials.push({ pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } }) - 1
    }
    const addTile = (place, material, { order = [0, 1, 2, 0, 2, 3], normals, targets } = {}) => {
      const attributes = {
        POSITION: file.accessor('VEC3', square(place)),
        NORMAL: normals && file.accessor('VEC3', normals),
      }
      const indices = file.accessor('SCALAR', order, { Storage: Uint16Array })
      addNode({ mesh: json.meshes.push({ primitives: [{ attributes, indices, material, targets }] }) - 1 })
    }
    json.materials = [{}]
    json.extensionsUsed.push('KHR_materials_unlit', 'VRM')
    json.meshes[0].primitives[0].material = unlit(COLOURS.green)
    // This one only makes the camera stand back.
    addTile([0, 1.7], unlit([0, 0, 0]))
    addTile(PLACES.basis, unlit([1, 1, 1], plainKtx2([0, 0, 255])))
    addTile(PLACES.broken, unlit(COLOURS.red, plainKtx2([0, 0, 255]).subarray(0, 60)))

    // An outline is the back of a shape, pushed out along its normals.
    addTile(PLACES.toon, 0, {
      order: [0, 1, 2, 0, 2, 3, 2, 1, 0, 3, 2, 0],
      normals: CORNERS.map(([x, y]) => [0.7 * x, 0.7 * y, -0.14]),
    })
    const black = [0, 0, 0, 1]
    const toon = {
      shader: 'VRM/MToon',
      floatProperties: { _OutlineWidthMode: 1, _OutlineWidth: 15 },
      vectorProperties: {
        _Color: black,
        _ShadeColor: black,
        _EmissionColor: [...COLOURS.cyan, 1],
        _OutlineColor: [...COLOURS.magenta, 1],
      },
    }
    json.extensions = { VRM: { humanoid: { humanBones: [] }, materialProperties: [toon] } }

    addTile(PLACES.unmorphed, unlit(COLOURS.yellow), {
      targets: [{ POSITION: file.accessor('VEC3', Array(4).fill([0, 0.4, 0])) }],
    })
    file.animate('Rise', [{ node: json.nodes.length - 1, path: 'weights', times: [0, 2], values: [0, 2] }])
    for (const [name, [x, y]] of Object.entries(PLACES)) addNode({ name, translation: [x, y, 0] })
  })
}

/** The name of the colour that is drawn at each place, if it is a strong one. */
async function coloursShown(page, desk) {
  const style = '* { visibility: hidden } canvas { visibility: visible }'
  const { data, width, channels } = decode(await page.screenshot({ style }))
  const shown = {}
  for (const joint of Object.keys(PLACES)) {
    const [x, y] = (await desk.locateOnScreen({ joint })).map(Math.round)
    const pixel = data.subarray((y * width + x) * channels)
    const isNear = (colour) => colour.every((on, at) => Math.abs(pixel[at] - 255 * on) < 100)
    const name = Object.keys(COLOURS).find((each) => isNear(COLOURS[each]))
    if (name) shown[joint] = name
  }
  return shown
}

test.use({ isDrawn: true })

test('Draco, KTX2, VRM materials and morphs are drawn, by code that is fetched only then', async ({
  page,
  studioUrl,
  faults,
}) => {
  const fetched = []
  page.on('request', (request) => fetched.push(...(request.url().match(/draco|ktx2|basis|vrm/i) ?? [])))
  await page.goto(studioUrl)
  await untilReady(page)
  expect(fetched).toEqual([])

  const desk = deskOf(page)
  await page.evaluate((bytes) => window.bunraku.open('tiles.glb', bytes), (await tiles()).glb())
  // The page's first frames are slow in software, and hold up all else.
  await desk.frames()
  await expect(page.getByText('is drawn without one of its textures')).toBeVisible()
  expect(faults.splice(0)).toEqual([expect.stringContaining("Couldn't load texture")])
  expect(new Set(fetched.map((name) => name.toLowerCase()))).toEqual(new Set(['draco', 'ktx2', 'basis', 'vrm']))

  const still = { stayed: 'green', moved: 'green', basis: 'blue', broken: 'red', toon: 'cyan', outline: 'magenta' }
  for (const [time, place] of [
    ['1', 'morphed'],
    ['0', 'unmorphed'],
  ]) {
    await desk.type('Time', time)
    await expect.poll(() => coloursShown(page, desk)).toEqual({ ...still, [place]: 'yellow' })
  }
})
