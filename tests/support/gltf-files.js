// Small glTF files, made and taken apart with none of the product's code.
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 }
const COMPONENT_TYPES = { Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Float32Array: 5126 }

export const turnAboutZ = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)]

export class GltfFile {
  json = { asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [0] }], accessors: [], bufferViews: [] }
  binary = Buffer.alloc(0)

  constructor(nodes) {
    this.json.nodes = nodes
  }

  /** Returns where the bytes lie. */
  append(array) {
    const range = { buffer: 0, byteOffset: this.binary.length, byteLength: array.byteLength }
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength)
    this.binary = Buffer.concat([this.binary, bytes, Buffer.alloc(-bytes.length & 3)])
    return range
  }

  view(array) {
    return this.json.bufferViews.push(this.append(array)) - 1
  }

  accessor(type, values, { Storage = Float32Array, ...more } = {}) {
    const array = Storage.from(values.flat())
    const width = WIDTHS[type]
    const bound = (pick) =>
      Array.from({ length: width }, (_, column) => pick(...array.filter((_, at) => at % width === column)))
    const shape = { type, count: array.length / width, min: bound(Math.min), max: bound(Math.max) }
    const data = { bufferView: this.view(array), componentType: COMPONENT_TYPES[Storage.name] }
    return this.json.accessors.push({ ...data, ...shape, ...more }) - 1
  }

  animate(name, tracks) {
    const samplers = tracks.map(({ path, times, values, interpolation, storage }) => ({
      input: this.accessor('SCALAR', times),
      output: this.accessor({ rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3', values, storage),
      interpolation,
    }))
    const channels = tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } }))
    this.json.animations = [...(this.json.animations ?? []), { name, samplers, channels }]
    return this
  }

  edit(change) {
    change(this.json, this)
    return this
  }

  glb() {
    const json = this.jsonWithBuffer(undefined)
    const words = (...values) => Buffer.from(Uint32Array.from(values).buffer)
    const text = Buffer.from(JSON.stringify(json))
    const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')])
    const chunk = (type, data) => (data.length > 0 ? [words(data.length), Buffer.from(type), data] : [])
    const body = Buffer.concat([...chunk('JSON', padded), ...chunk('BIN\0', this.binary)])
    return new Uint8Array(Buffer.concat([Buffer.from('glTF'), words(2, body.length + 12), body]))
  }

  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    return JSON.stringify(this.jsonWithBuffer(uri), null, 1)
  }

  jsonWithBuffer(uri) {
    if (this.binary.length === 0) return { ...this.json, accessors: undefined, bufferViews: undefined }
    return { ...this.json, buffers: [{ uri, byteLength: this.binary.length }, ...(this.json.buffers ?? [])] }
  }
}

/** Nodes: 0 Armature, 1 Upper at y = 1, 2 Lower at y = 2, 3 Tip (no skin joint) at y = 3, 4 Body. */
export function skinnedArm() {
  return new GltfFile([
    { name: 'Armature', children: [1] },
    { name: 'Upper', translation: [0, 1, 0], children: [2] },
    { name: 'Lower', translation: [0, 1, 0], children: [3] },
    { name: 'Tip', translation: [0, 1, 0] },
    { name: 'Body', mesh: 0, skin: 0 },
  ]).edit((json, file) => {
    const lowered = (metres) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -metres, 0, 1]
    const attributes = {
      POSITION: file.accessor('VEC3', [0.5, 1, 0, 0.5, 2, 0, 0, 3, 0.5]),
      JOINTS_0: file.accessor('VEC4', [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0], { Storage: Uint8Array }),
      WEIGHTS_0: file.accessor('VEC4', [1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0]),
    }
    json.scenes[0].nodes = [0, 4]
    json.meshes = [{ primitives: [{ attributes }] }]
    json.skins = [{ joints: [1, 2], inverseBindMatrices: file.accessor('MAT4', [lowered(1), lowered(2)]) }]
  })
}

export const BEND = { node: 2, path: 'rotation', times: [0, 1], values: [turnAboutZ(0), turnAboutZ(90)] }

export function unpackGlb(bytes) {
  const file = Buffer.from(bytes)
  const jsonEnd = 20 + file.readUInt32LE(12)
  return { json: JSON.parse(file.toString('utf8', 20, jsonEnd)), binary: file.subarray(jsonEnd + 8) }
}
