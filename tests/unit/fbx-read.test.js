import { WebIO } from '@gltf-transform/core'
import { ALL_EXTENSIONS } from '@gltf-transform/extensions'
import { encode } from 'fast-png'
import { Euler, Matrix4, Triangle, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { fbxToGlb } from '../../src/formats/fbx/fbx-to-glb.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { FbxFile, KEY_FLAGS, layer, SQUARE, skinnedArm } from '../support/fbx-files.js'
import { unpackGlb } from '../support/gltf-files.js'
import { distance, loadInThree, validatorErrors } from '../support/gltf-readers.js'

const PNG = encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) })
const WEBP = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64')
const UVS = layer('UV', 'ByVertice', { UV: Float64Array.of(0, 0, 1, 0, 1, 0.75, 0, 1) })
const RADIANS = Math.PI / 180

/** Every file is converted from text and from binary, which must give one GLB, and a valid one. */
async function convert(file, sideFiles = {}) {
  const { glb, warnings } = await fbxToGlb(file.binary(), async (path) => sideFiles[path])
  const fromText = await fbxToGlb(file.text(), async (path) => sideFiles[path])
  expect(unpackGlb(fromText.glb).json).toEqual(unpackGlb(glb).json)
  expect(Buffer.compare(fromText.glb, glb)).toBe(0)
  expect(await validatorErrors(glb)).toEqual([])
  const { json } = unpackGlb(glb)
  // three needs a page to read images.
  const three = json.images ? {} : await loadInThree(glb)
  const { model } = await readModel('model.glb', glb)
  const at = (name) => json.nodes.findIndex((node) => node.name === name)
  return {
    json,
    model,
    warnings,
    three,
    play: three.play,
    root: (await new WebIO().registerExtensions(ALL_EXTENSIONS).readBinary(glb)).getRoot(),
    jointNames: model.skeleton.joints.map((node) => model.skeleton.names[node]),
    nodeOf: (name) => three.nodes[at(name)],
    pointOf: (name, point) => three.pointOf(at(name), point),
    vertexOf: (name, vertex) => three.vertexOf(at(name), vertex),
  }
}

const expectNear = (point, expected, slack = 1e-5) => expect(distance(point, expected), `${point}`).toBeLessThan(slack)
const move = (offset) => new Matrix4().makeTranslation(...offset)
/** three names the axes from the last turn to the first. */
const turn = (degrees, order = 'XYZ') =>
  new Matrix4().makeRotationFromEuler(
    new Euler(...degrees.map((angle) => angle * RADIANS), [...order].reverse().join('')),
  )
const through = (point, ...matrices) =>
  matrices.reduceRight((moved, matrix) => moved.applyMatrix4(matrix), new Vector3(...point)).toArray()

describe('nodes', () => {
  test('a skeleton with no mesh keeps its names as written, and its bones are its joints', async () => {
    const names = ['mixamorig:Hips', 'hand.L', 'Upper Arm', '左腕', 'a::b "c"; {d}', '__proto__']
    const file = new FbxFile()
    const tip = names.reduce((parent, name) => file.bone(name, [0, 1, 0], parent), file.model('Group', 'Null'))
    file.model('Camera', 'Camera', {}, tip)
    const { jointNames, json, pointOf } = await convert(file)
    expect(jointNames).toEqual(names)
    expect(json.nodes.map(({ name }) => name)).toEqual(['Group', ...names])
    expectNear(pointOf('左腕'), [0, 4, 0])
  })

  test.each([
    ['centimetres', { UnitScaleFactor: 1 }, [0.01, 0.02, 0.03]],
    [
      'inches and Z up',
      { UnitScaleFactor: 2.54, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 },
      [0.0254, 0.0762, -0.0508],
    ],
    ['-X up', { UpAxis: 0, UpAxisSign: -1, FrontAxis: 2, CoordAxis: 1 }, [2, -1, 3]],
  ])('a file in %s comes out upright in metres, with its own numbers kept', async (_, settings, expected) => {
    const file = new FbxFile(settings)
    file.bone('Bone', [1, 2, 3])
    const { json, pointOf } = await convert(file)
    expectNear(pointOf('Bone'), expected)
    expect(json.nodes[0].translation).toEqual([1, 2, 3])
  })

  test.each(['XYZ', 'XZY', 'YZX', 'YXZ', 'ZXY', 'ZYX'].map((order, code) => [order, code]))(
    'pivots, offsets and rotations before and after, in the order %s, follow the formula of FBX',
    async (order, RotationOrder) => {
      const values = {
        'Lcl Translation': [1, 2, 3],
        'Lcl Rotation': [20, 50, -70],
        'Lcl Scaling': [2, -1, 0.5],
        PreRotation: [10, 80, 30],
        PostRotation: [-40, 15, 5],
        RotationOffset: [0.1, 0, 0.3],
        RotationPivot: [0.5, 1, 0],
        ScalingOffset: [0, 0.2, 0],
        ScalingPivot: [-1, 0, 0.4],
      }
      const shape = { GeometricTranslation: [3, 0, 0], GeometricRotation: [0, 90, 10], GeometricScaling: [1, 2, 3] }
      const file = new FbxFile()
      const part = file.model('Part', 'Mesh', { ...values, ...shape, RotationOrder })
      file.geometry(part, SQUARE, [[0, 1, 2, 3]])
      file.model('Child', 'Null', { 'Lcl Translation': [1, 1, 1] }, part)
      file.animate(file.take('Turn'), part, 'Lcl Rotation', [0, 1], { X: [20, 120], Z: [-70, 30] })
      const local = (degrees) => [
        ...[values['Lcl Translation'], values.RotationOffset, values.RotationPivot].map(move),
        ...[turn(values.PreRotation), turn(degrees, order), turn(values.PostRotation).invert()],
        ...[move(values.RotationPivot).invert(), move(values.ScalingOffset), move(values.ScalingPivot)],
        ...[new Matrix4().makeScale(2, -1, 0.5), move(values.ScalingPivot).invert()],
      ]
      const { pointOf, vertexOf, play } = await convert(file)
      const geometric = [move([3, 0, 0]), turn([0, 90, 10]), new Matrix4().makeScale(1, 2, 3)]
      expectNear(vertexOf('Part', 2), through(SQUARE[2], ...local([20, 50, -70]), ...geometric))
      expectNear(pointOf('Part'), through(values.RotationPivot, ...local([20, 50, -70])))
      play('Turn', 0.5)
      expectNear(pointOf('Child'), through([1, 1, 1], ...local([70, 50, -20])))
    },
  )

  test('a property that an object leaves out comes from the defaults for its type', async () => {
    const file = new FbxFile()
    file.defaults('Model', { RotationActive: 0, 'Lcl Translation': [0, 5, 0] })
    file.add('Model', 'Inactive', 'Null', { PreRotation: [0, 0, 90] })
    expectNear((await convert(file)).pointOf('Inactive', [1, 0, 0]), [1, 5, 0])
  })

  test("a bone that ignores its parent's scale is moved by it but keeps its size", async () => {
    const file = new FbxFile()
    const upper = file.bone('Upper', [0, 0, 0], 0n, { 'Lcl Scaling': [2, 2, 2] })
    file.bone('Tip', [0, 1, 0], file.bone('Lower', [0, 1, 0], upper, { InheritType: 2 }))
    file.animate(file.take('Stretch'), upper, 'Lcl Scaling', [0, 1], { Y: [2, 4] })
    const { pointOf, play } = await convert(file)
    expectNear(pointOf('Tip'), [0, 3, 0])
    play('Stretch', 0.5)
    expectNear(pointOf('Tip'), [0, 4, 0])
  })

  test('long offsets, other line ends and a byte-order mark change nothing, and nothing is left behind', async () => {
    const globals = Object.keys(globalThis)
    const logs = ['log', 'warn', 'error'].map((name) => vi.spyOn(console, name))
    const glbOf = async (bytes) => (await fbxToGlb(bytes, async () => undefined)).glb
    const text = skinnedArm().file.text().toString()
    const variants = [
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\uFEFF${text.replaceAll('\t', '  ')}`,
    ]
    const clean = await glbOf(Buffer.from(text))
    for (const variant of variants) expect(await glbOf(Buffer.from(variant))).toEqual(clean)
    expect(await glbOf(skinnedArm({}, 7700).file.binary())).toEqual(clean)
    expect(Object.keys(globalThis)).toEqual(globals)
    for (const log of logs) expect(log).not.toHaveBeenCalled()
  })
})

describe('meshes', () => {
  test('corners share a vertex unless their normals differ', async () => {
    const counts = []
    for (const tilt of [0, 1]) {
      const file = new FbxFile()
      const indices = Int32Array.of(0, 0, 0, tilt, tilt, tilt)
      const normals = layer('Normal', 'ByPolygonVertex', {
        Normals: Float64Array.of(0, 0, 2, 0, 0, 0),
        NormalsIndex: indices,
      })
      file.geometry(
        file.model('Sheet', 'Mesh'),
        SQUARE,
        [
          [0, 1, 2],
          [0, 2, 3],
        ],
        [normals],
      )
      counts.push((await convert(file)).model.surface.positionsInFile.length / 3)
    }
    expect(counts).toEqual([4, 6])
  })

  test.each([
    ['+Z', ([x, y]) => [x, y, 0], [0, 0, 3], [1, 1, 1]],
    ['-Y', ([x, y]) => [x, 0, y], [0, -3, 0], [1, 1, 1]],
    ['+X, mirrored', ([x, y]) => [0, x, y], [3, 0, 0], [1, -1, 1]],
  ])('a concave polygon that faces %s is filled exactly', async (_, place, areaVector, GeometricScaling) => {
    const file = new FbxFile()
    const outline = [
      [2, 0],
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 0],
    ]
    file.geometry(file.model('Ell', 'Mesh', { GeometricScaling }), outline.map(place), [
      [0, 1, 2, 3, 4, 5],
      [0, 1],
    ])
    const { index, attributes } = (await convert(file)).nodeOf('Ell').geometry
    const sum = new Vector3()
    let area = 0
    for (let at = 0; at < index.count; at += 3) {
      const triangle = new Triangle().setFromAttributeAndIndices(attributes.position, ...index.array.slice(at, at + 3))
      sum.addScaledVector(triangle.getNormal(new Vector3()), triangle.getArea())
      area += triangle.getArea()
    }
    expect(area).toBeCloseTo(3)
    expectNear(sum.toArray(), areaVector)
  })

  test('each polygon has its material, and colours and UVs are as glTF means them', async () => {
    const file = new FbxFile()
    const sheet = file.model('Sheet', 'Mesh')
    const slots = layer('Material', 'ByPolygon', { Materials: Int32Array.of(1, 0) })
    const colours = layer('Color', 'AllSame', { Colors: Float64Array.of(0.5, 1, 0, 1) })
    file.geometry(
      sheet,
      SQUARE,
      [
        [0, 1, 2],
        [0, 2, 3],
      ],
      [slots, colours, UVS],
    )
    file.connect(file.add('Material', 'Red', '', { DiffuseColor: [1, 0, 0], TransparencyFactor: 1 }), sheet)
    file.connect(file.add('Material', 'Glass', '', { DiffuseColor: [0, 0, 1], Opacity: 0.25 }), sheet)
    const primitives = (await convert(file)).root.listMeshes()[0].listPrimitives()
    const looks = primitives
      .map((each) => each.getMaterial())
      .map((each) => [each.getBaseColorFactor(), each.getAlphaMode()])
    expect(looks).toEqual([
      [[0, 0, 1, 0.25], 'BLEND'],
      [[1, 0, 0, 1], 'OPAQUE'],
    ])
    expect(primitives[0].getAttribute('TEXCOORD_0').getElement(2, [])).toEqual([1, 0.25])
    expectNear(primitives[0].getAttribute('COLOR_0').getElement(0, []), [0.214, 1, 0], 1e-3)
  })

  test.each([
    ['embedded', 'C:\\art\\skin.png', PNG, {}, PNG],
    ['in a folder beside it', 'maps\\skin.png', undefined, { 'maps/skin.png': PNG }, PNG],
    ["named by a path on the author's machine", 'C:\\art\\skin.png', undefined, { 'textures/skin.png': PNG }, PNG],
    ['in WebP', 'skin.webp', WEBP, {}, WEBP],
    ['a TGA, saved again as a PNG', 'skin.TGA', undefined, { 'skin.TGA': WEBP.slice(1), 'skin.png': PNG }, PNG],
    ['missing', 'skin.png', undefined, {}, /"skin.png" did not come with/],
    ['in another format', 'skin.tga', undefined, { 'skin.tga': new Uint8Array(30) }, /"skin.tga" is not a PNG/],
  ])('a texture that is %s', async (_, path, content, sideFiles, expected) => {
    const file = new FbxFile()
    const material = file.add('Material', 'Skin', '', { DiffuseColor: [0.5, 0.5, 0.5] })
    for (const layers of [[UVS], []]) {
      const sheet = file.model('Sheet', 'Mesh')
      file.geometry(sheet, SQUARE, [[0, 1, 2, 3]], layers)
      file.connect(material, sheet)
    }
    file.texture(material, 'DiffuseColor', path, content)
    file.texture(material, 'EmissiveColor', path)
    const { root, warnings } = await convert(file, sideFiles)
    const isShown = !(expected instanceof RegExp)
    expect(warnings).toEqual(isShown ? [] : [expect.stringMatching(expected)])
    expect(root.listTextures().map((texture) => [...texture.getImage()])).toEqual(isShown ? [[...expected]] : [])
    expect(root.listMaterials().map((each) => each.getBaseColorFactor()[0])).toEqual([isShown ? 1 : 0.5, 0.5])
  })

  test('blend shapes keep their names, their resting values and their animation', async () => {
    const { file, geometry } = skinnedArm()
    const smile = file.blendShape(geometry, 'Smile', { 3: [0, 0, 1], 2: [0, 0, -1] })
    file.blendShape(geometry, 'まばたき', { 2: [1, 0, 0] }, 50)
    file.blendShape(geometry, 'Nothing', {})
    file.animate(file.take('Talk'), smile, 'DeformPercent', [0, 2], { DeformPercent: [0, 100] })
    const { json, play, vertexOf } = await convert(file)
    expect(json.meshes[0].extras.targetNames).toEqual(['Smile', 'まばたき', 'Nothing'])
    expectNear(vertexOf('Sleeve', 2), [2.5, 2, 0])
    play('Talk', 0.5)
    expectNear(vertexOf('Sleeve', 2), [2.5, 2, -0.25])
  })

  test('only the finest level of detail is drawn', async () => {
    const file = new FbxFile()
    const group = file.model('Levels', 'LodGroup')
    for (const name of ['Fine', 'Coarse']) file.geometry(file.model(name, 'Mesh', {}, group), SQUARE, [[0, 1, 2, 3]])
    const { json, warnings } = await convert(file)
    expect(json.nodes.filter((node) => 'mesh' in node).map(({ name }) => name)).toEqual(['Fine'])
    expect(warnings).toEqual([expect.stringMatching(/level of detail/)])
  })
})

describe('skins', () => {
  test('two skins, bound in different poses, and a rigid part follow one skeleton', async () => {
    const { file, elbow } = skinnedArm()
    const cuff = file.geometry(file.model('Cuff', 'Mesh', { GeometricTranslation: [0, 0, 1] }), SQUARE, [[0, 1, 2]])
    file.skin(cuff, [{ bone: elbow, boundAt: [0, 3, 0], weights: { 0: 0.5, 1: 0.5, 2: 0.5 } }])
    file.geometry(file.model('Watch', 'Mesh', { 'Lcl Translation': [0, 1, 0] }, elbow), SQUARE, [[0, 1, 2]])
    file.bone('Pole', [5, 0, 0])
    file.animate(file.take('Bend'), elbow, 'Lcl Rotation', [0, 1], { Z: [0, 90] })
    const { play, vertexOf, jointNames } = await convert(file)
    expect(jointNames).toEqual(['Shoulder', 'Elbow', 'Pole'])
    expectNear(vertexOf('Cuff', 2), [2, 0, 1])
    play('Bend', 1)
    expectNear(vertexOf('Sleeve', 1), [2, 0, 0])
    expectNear(vertexOf('Sleeve', 2), [-1, 3, 0])
    expectNear(vertexOf('Cuff', 2), [1, 3, 1])
    expectNear(vertexOf('Watch', 1), [-1, 3, 0])
  })

  test('six weights are all kept, heaviest first, and a vertex with none is reported', async () => {
    const file = new FbxFile()
    const clusters = [1, 2, 3, 4, 5, 6].map((n) => ({
      bone: file.bone(`B${n}`, [0, 0, n]),
      boundAt: [0, 0, 0],
      weights: { 0: n, 1: 1 },
    }))
    file.skin(file.geometry(file.model('Sheet', 'Mesh'), SQUARE, [[0, 1, 2]]), clusters)
    const { model, root, warnings } = await convert(file)
    const [primitive] = root.listMeshes()[0].listPrimitives()
    const ofFirstVertex = (name) => [0, 1].flatMap((set) => primitive.getAttribute(`${name}_${set}`).getElement(0, []))
    expect(ofFirstVertex('JOINTS')).toEqual([5, 4, 3, 2, 1, 0, 0, 0])
    expect(ofFirstVertex('WEIGHTS')).toEqual([6, 5, 4, 3, 2, 1, 0, 0].map((weight) => Math.fround(weight / 21)))
    expectNear(model.surface.positionsInFile.slice(6), [2, 2, 1])
    expect(warnings).toEqual([expect.stringMatching(/"Sheet" have no weights. They follow "B1"/)])
  })

  /** Its group was turned after binding, and it was saved with both bones bent. */
  function savedMidBend() {
    const file = new FbxFile()
    const group = file.model('Group', 'Null', { 'Lcl Rotation': [0, 180, 0] })
    const shoulder = file.bone('Shoulder', [0, 0, 0], group, { 'Lcl Rotation': [0, 0, 90] })
    const elbow = file.bone('Elbow', [0, 1, 0], shoulder, { 'Lcl Rotation': [0, 0, 90] })
    file.skin(file.geometry(file.model('Sleeve', 'Mesh', {}, group), SQUARE, [[0, 1, 2, 3]]), [
      { bone: shoulder, boundAt: [0, 0, 0], weights: { 0: 1, 1: 1 } },
      { bone: elbow, boundAt: [0, 1, 0], weights: { 2: 1, 3: 1 } },
    ])
    return { file, shoulder, elbow }
  }

  test('a posed character with no takes keeps its pose', async () => {
    expectNear((await convert(savedMidBend().file)).vertexOf('Sleeve', 2), [3, -1, 0])
  })

  test('an animated character rests as it was bound, and each take still plays as saved', async () => {
    const { file, shoulder, elbow } = savedMidBend()
    file.animate(file.take('Lift'), shoulder, 'Lcl Rotation', [0, 1], { Z: [0, 90] })
    file.animate(file.take('Bend'), elbow, 'Lcl Rotation', [0, 1], { Z: [0, 90] })
    const { play, vertexOf } = await convert(file)
    expectNear(vertexOf('Sleeve', 2), [-2, 2, 0])
    for (const take of ['Lift', 'Bend']) {
      play(take, 1)
      expectNear(vertexOf('Sleeve', 2), [3, -1, 0])
    }
  })
})

describe('takes', () => {
  async function animated(property, times, curves, options) {
    const file = new FbxFile()
    file.animate(file.take('Take'), file.bone('Bone', [0, 0, 0]), property, times, curves, options)
    const { play, pointOf } = await convert(file)
    return (time, point) => {
      play('Take', time)
      return pointOf('Bone', point)
    }
  }

  test('each take with curves is an animation that starts at zero, and two joints with one name move apart', async () => {
    const file = new FbxFile()
    const twins = [file.bone('Twin', [0, 0, 0]), file.bone('Twin', [0, 0, 7])]
    file.take('Empty')
    const cut = file.take('Armature|歩く', [2, 4])
    file.animate(cut, twins[0], 'Lcl Translation', [0, 10], { X: [0, 10] })
    file.animate(cut, twins[1], 'Lcl Translation', [0, 10], { Y: [0, -10] })
    file.animate(file.take('Early'), twins[0], 'Lcl Translation', [-1, 2], { X: [0, 1] })
    const { model, three } = await convert(file)
    expect(model.animations.map(({ name, duration }) => [name, duration])).toEqual([
      ['Armature|歩く', 2],
      ['Early', 3],
    ])
    three.play('Armature|歩く', 1)
    expectNear(three.pointOf(0), [3, 0, 0])
    expectNear(three.pointOf(1), [0, -3, 7])
  })

  test.each([1 / 30, 1])('keys %f s apart that pass from 179° to -179° give a short turn', async (seconds) => {
    const at = await animated('Lcl Rotation', [0, seconds], { Z: [179, -179] })
    expectNear(at(seconds / 2, [1, 0, 0]), [-1, 0, 0])
  })

  test.each([1 / 30, 1])('keys %f s apart that pass through 90° of yaw give a short turn', async (seconds) => {
    const at = await animated('Lcl Rotation', [0, seconds], { X: [0, 180], Y: [80, 80], Z: [0, 180] })
    expectNear(at(seconds / 2, [1, 1, 0]), [0, 1, -1])
  })

  test('two keys make a whole spin', async () => {
    const at = await animated('Lcl Rotation', [0, 1], { Z: [0, 360] })
    expectNear(at(0.25, [1, 0, 0]), [0, 1, 0])
  })

  test.each([
    ['held', {}, 0.99, 0],
    ['cubic', { slopes: [3, 0] }, 0.5, 0.875],
    // Half-way along its Bézier curve, whose handles reach 0.6 and 0.2 of the span.
    ['weighted', { slopes: [1, 0], weights: [0.6, 0.2] }, 0.65, 0.725],
    ['automatic', {}, 0.2, 0.104],
  ])('%s keys play as written', async (kind, options, time, expected) => {
    const at = await animated('Lcl Translation', [0, 1], { X: [0, 1] }, { flags: KEY_FLAGS[kind], ...options })
    expectNear(at(time), [expected, 0, 0], 1e-3)
  })

  test('a layer over the base one is reported', async () => {
    const file = new FbxFile()
    const bone = file.bone('Bone', [0, 0, 0])
    const stack = file.add('AnimationStack', 'Layered', '')
    for (const reach of [1, 5]) {
      file.animate(file.connect(file.add('AnimationLayer', '', ''), stack), bone, 'Lcl Translation', [0, 1], {
        X: [0, reach],
      })
    }
    const { play, pointOf, warnings } = await convert(file)
    play('Layered', 1)
    expectNear(pointOf('Bone'), [1, 0, 0])
    expect(warnings).toEqual([expect.stringMatching(/base layer of take "Layered"/)])
  })
})
