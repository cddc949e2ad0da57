// A character that is too much for a headset, in whichever of the usual ways is asked for.
import { encode } from 'fast-png'
import { Color, Matrix4, Quaternion, SphereGeometry, Vector3 } from 'three'
import { GltfFile } from './gltf-files.js'

const range = (length) => Array.from({ length }, (_, i) => i)
const COMPONENT_TYPES = { Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 }
const UP = new Vector3(0, 1, 0)

/** Each joint has its place, and the thickness of the flesh that leads to it. Those past the body's are hair. */
function jointsOf(count) {
  const joints = [{ name: 'Hips', at: new Vector3(0, 1, 0), parent: -1 }]
  const line = (from, places) =>
    places.reduce((parent, [name, x, y, z, girth]) => {
      return joints.push({ name, at: new Vector3(x, y, z), parent, girth }) - 1
    }, from)
  const chest = line(0, [
    ['Spine', 0, 1.15, 0, 0.14],
    ['Chest', 0, 1.42, 0, 0.17],
  ])
  const head = line(chest, [
    ['Neck', 0, 1.5, 0, 0.05],
    ['Head', 0, 1.57, 0, 0.05],
  ])
  line(head, [['HeadTop_End', 0, 1.8, 0, 0.11]])
  for (const [side, x] of Object.entries({ Left: 1, Right: -1 })) {
    const sided = (from, places) =>
      line(
        from,
        places.map(([name, out, ...rest]) => [side + name, x * out, ...rest]),
      )
    sided(chest, [
      ['Arm', 0.18, 1.42, 0, 0.06],
      ['ForeArm', 0.46, 1.42, -0.01, 0.05],
      ['Hand', 0.72, 1.42, 0, 0.04],
    ])
    sided(0, [
      ['UpLeg', 0.1, 0.94, 0, 0.09],
      ['Leg', 0.1, 0.51, 0.01, 0.08],
      ['Foot', 0.1, 0.08, 0, 0.06],
      ['Toe', 0.1, 0.04, 0.15, 0.04],
    ])
  }
  for (let i = 0; joints.length < count; i++)
    line(head, [[`Hair${i}`, 0.12 * Math.cos(i), 1.7 - 0.001 * i, -0.12 * Math.abs(Math.sin(i))]])
  return joints
}

/** Two colours in squares, at one bit a pixel. */
function checks(size, hue) {
  const shade = (lightness) =>
    new Color()
      .setHSL(hue, 0.6, lightness)
      .toArray()
      .map((part) => Math.round(255 * part))
  const squareOf = (pixel) => Math.floor((8 * pixel) / size)
  const data = new Uint8Array((size * size) / 8).map(
    (_, at) => 255 * ((squareOf((8 * at) % size) + squareOf((8 * at) / size)) % 2),
  )
  return encode({ width: size, height: size, data, depth: 1, channels: 1, palette: [shade(0.4), shade(0.75)] })
}

/**
 * Flesh on each bone has nine tenths of the triangles, and a face that the morph targets move. The other meshes are
 * studs, which ride on joints: unevenly scaled, and every second one mirrored.
 */
export function heavyFigure({
  triangles,
  meshes = 20,
  materials = 1,
  textureSizes = [],
  morphs = 0,
  joints: jointCount = 0,
  isToon = false,
  hasGlass = false,
}) {
  const joints = jointsOf(jointCount)
  const nodes = joints.map(({ name, at, parent }) => ({
    name,
    translation: at
      .clone()
      .sub(joints[parent]?.at ?? new Vector3())
      .toArray(),
  }))
  const file = new GltfFile(nodes)
  const { json } = file
  // The file's own way copies all that it has for each view.
  const chunks = []
  file.append = ({ buffer, byteOffset, byteLength }) => {
    const range = { buffer: 0, byteOffset: chunks.reduce((sum, { length }) => sum + length, 0), byteLength }
    chunks.push(Buffer.from(buffer, byteOffset, byteLength), Buffer.alloc(-byteLength & 3))
    return range
  }
  const adopt = (parent, child) => (nodes[parent].children = [...(nodes[parent].children ?? []), child])
  for (const [joint, { parent }] of joints.entries()) if (parent >= 0) adopt(parent, joint)
  const accessor = (type, array, count, more) =>
    json.accessors.push({
      bufferView: file.view(array),
      componentType: COMPONENT_TYPES[array.constructor.name],
      type,
      count,
      ...more,
    }) - 1
  const ballOf = (count) => {
    const rings = Math.max(Math.round(Math.sqrt(count / 4)), 3)
    return new SphereGeometry(1, 2 * rings, rings + 1)
  }
  const addMesh = (ball, more = {}, targets = undefined) => {
    const { position, normal, uv } = ball.attributes
    ball.computeBoundingBox()
    const bounds = { min: ball.boundingBox.min.toArray(), max: ball.boundingBox.max.toArray() }
    const attributes = {
      POSITION: accessor('VEC3', position.array, position.count, bounds),
      NORMAL: accessor('VEC3', normal.array, normal.count),
      TEXCOORD_0: accessor('VEC2', uv.array, uv.count),
      ...more,
    }
    const indices = accessor('SCALAR', ball.index.array, ball.index.count)
    json.meshes ??= []
    return (
      json.meshes.push({ primitives: [{ attributes, indices, targets, material: json.meshes.length % materials }] }) - 1
    )
  }

  const fleshed = joints.filter(({ girth }) => girth)
  for (const joint of fleshed) {
    const { name, at, parent, girth } = joint
    const [along, isHead] = [at.clone().sub(joints[parent].at), name === 'HeadTop_End']
    const ball = ballOf((0.9 * triangles) / fleshed.length)
    const { count, array: onBall } = ball.attributes.position
    const [slots, weights] = [new Uint16Array(4 * count), new Float32Array(4 * count)]
    for (let vertex = 0; vertex < count; vertex++) {
      const share = Math.max(onBall[3 * vertex + 1], 0) / 2
      slots.set([parent, share > 0 ? joints.indexOf(joint) : 0], 4 * vertex)
      weights.set([1 - share, share], 4 * vertex)
    }
    // As exporters write them, the trunk has the face's targets too, and they do nothing there.
    const hasTargets = morphs > 0 && (isHead || name === 'Chest')
    const bulge = onBall.map((z, at) => (isHead && at % 3 === 2 ? 0.2 * Math.max(z - 0.7, 0) : 0))
    const POSITION = hasTargets && accessor('VEC3', bulge, count, { min: [0, 0, 0], max: [0, 0, isHead ? 0.06 : 0] })
    const size = new Vector3(girth, 0.62 * along.length(), girth)
    const turn = new Quaternion().setFromUnitVectors(UP, along.clone().normalize())
    ball.applyMatrix4(new Matrix4().compose(at.clone().lerp(joints[parent].at, 0.5), turn, size))
    const skin = { JOINTS_0: accessor('VEC4', slots, count), WEIGHTS_0: accessor('VEC4', weights, count) }
    const mesh = addMesh(ball, skin, hasTargets ? range(morphs).map(() => ({ POSITION })) : undefined)
    json.scenes[0].nodes.push(nodes.push({ name: `Flesh${mesh}`, mesh, skin: 0 }) - 1)
  }
  for (const stud of range(meshes - fleshed.length)) {
    const { at, parent, girth } = fleshed[stud % fleshed.length]
    const turn = stud / 3
    const translation = at
      .clone()
      .sub(joints[parent].at)
      .multiplyScalar(0.5)
      .add(new Vector3(Math.sin(turn), 0, Math.cos(turn)).multiplyScalar(girth))
    const mesh = addMesh(ballOf((0.1 * triangles) / (meshes - fleshed.length)))
    const scale = [stud % 2 ? -0.02 : 0.02, 0.035, 0.02]
    adopt(parent, nodes.push({ name: `Stud${stud}`, mesh, translation: translation.toArray(), scale }) - 1)
  }

  const inverses = joints.flatMap(({ at }) => new Matrix4().makeTranslation(at.clone().negate()).elements)
  json.skins = [
    { joints: range(joints.length), inverseBindMatrices: accessor('MAT4', Float32Array.from(inverses), joints.length) },
  ]
  if (textureSizes.length > 0) {
    json.images = textureSizes.map((size, i) => ({
      bufferView: file.view(checks(size, 0.13 * i)),
      mimeType: 'image/png',
    }))
    json.textures = textureSizes.map((_, source) => ({ source }))
  }
  const toon = {
    specVersion: '1.0',
    outlineWidthMode: 'worldCoordinates',
    outlineWidthFactor: 0.004,
    shadeColorFactor: [0.4, 0.3, 0.4],
  }
  json.materials = range(materials).map((i) => ({
    pbrMetallicRoughness: {
      metallicFactor: 0,
      ...(i < textureSizes.length
        ? { baseColorTexture: { index: i } }
        : { baseColorFactor: [...new Color().setHSL(0.13 * i, 0.6, 0.4).toArray(), 1] }),
    },
    extensions: isToon
      ? { VRMC_materials_mtoon: toon }
      : hasGlass && i === materials - 1
        ? { KHR_materials_transmission: { transmissionFactor: 1 } }
        : undefined,
  }))
  json.extensionsUsed = isToon ? ['VRMC_materials_mtoon'] : hasGlass ? ['KHR_materials_transmission'] : undefined
  file.binary = Buffer.concat(chunks)
  return file.glb()
}
