// Small FBX files, written as text or as binary from one description.
import { zlibSync } from 'fflate'

const TICKS_PER_SECOND = 46186158000
export const KEY_FLAGS = { held: 0x2, linear: 0x4, automatic: 0x6108, cubic: 0x408, weighted: 0x3000408 }

export const record = (name, values = [], children = []) => ({ name, values, children })
const fields = (values) => Object.entries(values).map(([name, value]) => record(name, [value]))

function properties(values) {
  const entries = Object.entries(values).map(([name, value]) => record('P', [name, '', '', 'A', ...[value].flat()]))
  return record('Properties70', [], entries)
}

export function layer(name, mapping, values) {
  const isIndexed = Object.keys(values).some((key) => key.endsWith('Index'))
  const kinds = { MappingInformationType: mapping, ReferenceInformationType: isIndexed ? 'IndexToDirect' : 'Direct' }
  return record(`LayerElement${name}`, [0], fields({ ...kinds, ...values }))
}

/** In metres with Y up, unless `settings` say otherwise. Methods that add an object return its id. */
export class FbxFile {
  objects = []
  connections = []
  definitions = []

  constructor(settings = {}, version = 7400) {
    this.settings = { UnitScaleFactor: 100, ...settings }
    this.version = version
  }

  add(type, name, subtype, values = {}, children = []) {
    // These ids are too large for a double to tell apart.
    const id = 2n ** 60n + BigInt(this.objects.length)
    this.objects.push(record(type, [id, { type, name }, subtype], [properties(values), ...children]))
    return id
  }

  connect(source, target, property) {
    this.connections.push(record('C', property ? ['OP', source, target, property] : ['OO', source, target]))
    return source
  }

  defaults(type, values) {
    this.definitions.push(record('ObjectType', [type], [record('PropertyTemplate', [type], [properties(values)])]))
  }

  model(name, subtype, values = {}, parent = 0n) {
    return this.connect(this.add('Model', name, subtype, { RotationActive: 1, ...values }), parent)
  }

  bone(name, translation, parent, values = {}) {
    return this.model(name, 'LimbNode', { 'Lcl Translation': translation, ...values }, parent)
  }

  geometry(model, points, polygons, layers = []) {
    const corners = polygons.flatMap((polygon) => polygon.with(-1, ~polygon.at(-1)))
    const lists = fields({ Vertices: Float64Array.from(points.flat()), PolygonVertexIndex: Int32Array.from(corners) })
    return this.connect(this.add('Geometry', '', 'Mesh', {}, [...lists, ...layers]), model)
  }

  /** `boundAt` is where a bone lay, unturned, and `weights` are by point. The mesh lay at the origin. */
  skin(geometry, clusters) {
    const skin = this.connect(this.add('Deformer', '', 'Skin'), geometry)
    const moveBy = (offset) => Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...offset, 1)
    for (const { bone, boundAt, weights } of clusters) {
      const lists = fields({
        Indexes: Int32Array.from(Object.keys(weights)),
        Weights: Float64Array.from(Object.values(weights)),
        Transform: moveBy(boundAt.map((value) => -value)),
        TransformLink: moveBy(boundAt),
      })
      this.connect(bone, this.connect(this.add('Deformer', '', 'Cluster', {}, lists), skin))
    }
  }

  /** `moves` are by point. Returns the channel. */
  blendShape(geometry, name, moves, percent = 0) {
    const deformer = this.connect(this.add('Deformer', '', 'BlendShape'), geometry)
    const channel = this.connect(this.add('Deformer', name, 'BlendShapeChannel', { DeformPercent: percent }), deformer)
    const lists = {
      Indexes: Int32Array.from(Object.keys(moves)),
      Vertices: Float64Array.from(Object.values(moves).flat()),
    }
    this.connect(this.add('Geometry', name, 'Shape', {}, fields(lists)), channel)
    return channel
  }

  texture(material, property, path, content) {
    const texture = this.add('Texture', '', '', {}, fields({ RelativeFilename: path }))
    const video = this.add(
      'Video',
      '',
      'Clip',
      {},
      fields({ RelativeFilename: path, ...(content && { Content: content }) }),
    )
    this.connect(video, this.connect(texture, material, property))
  }

  /** Returns its layer. `span` is its start and stop, in seconds. */
  take(name, span) {
    const [LocalStart, LocalStop] = (span ?? [0, 0]).map((seconds) => BigInt(seconds * TICKS_PER_SECOND))
    const stack = this.add('AnimationStack', name, '', { LocalStart, LocalStop })
    return this.connect(this.add('AnimationLayer', 'Base', ''), stack)
  }

  /** `curves` holds the values of each part that is keyed, such as `X`. */
  animate(take, target, property, times, curves, { flags = KEY_FLAGS.linear, slopes = [0, 0], weights = [0, 0] } = {}) {
    const curveNode = this.connect(this.connect(this.add('AnimationCurveNode', '', ''), take), target, property)
    const data = Float32Array.of(...slopes, 0, 0)
    new Uint16Array(data.buffer).set(
      weights.map((weight) => weight * 1e4),
      4,
    )
    for (const [part, values] of Object.entries(curves)) {
      const lists = fields({
        KeyTime: BigInt64Array.from(times, (seconds) => BigInt(Math.round(seconds * TICKS_PER_SECOND))),
        KeyValueFloat: Float32Array.from(values),
        KeyAttrFlags: Int32Array.of(flags),
        KeyAttrDataFloat: data,
        KeyAttrRefCount: Int32Array.of(times.length),
      })
      this.connect(this.add('AnimationCurve', '', '', {}, lists), curveNode, `d|${part}`)
    }
  }

  records() {
    return [
      record('FBXHeaderExtension', [], fields({ FBXVersion: this.version })),
      record('GlobalSettings', [], [properties(this.settings)]),
      record('Definitions', [], this.definitions),
      record('Objects', [], this.objects),
      record('Connections', [], this.connections),
    ]
  }

  text() {
    return Buffer.from(
      `; FBX project file\n${this.records()
        .map((each) => textOf(each, ''))
        .join('')}`,
    )
  }

  binary() {
    const head = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(this.version)])
    return Buffer.concat([head, listBytes(this.records(), head.length, this.version >= 7500 ? 8 : 4)])
  }
}

function textOf({ name, values, children }, indent) {
  const textOfValue = (value) => {
    if (typeof value === 'string') return `"${value.replaceAll('"', '&quot;')}"`
    if (typeof value !== 'object') return `${value}`
    if (value.type) return textOfValue(`${value.type}::${value.name}`)
    if (value instanceof Uint8Array) {
      return [value.subarray(0, 10), value.subarray(10)]
        .map((piece) => `,\n "${Buffer.from(piece).toString('base64')}"`)
        .join('')
    }
    const numbers = name === 'KeyAttrDataFloat' ? new Int32Array(value.buffer) : value
    return `*${value.length} {\n${indent}\ta: ${numbers.join().replace(/(.{60},)/g, '$1\n')}\n${indent}}`
  }
  const body = children.map((child) => textOf(child, `${indent}\t`)).join('')
  return `${indent}${name}: ${values.map(textOfValue).join(', ')}${body && ` {\n${body}${indent}}`}\n`
}

const bytesOf = (numbers) => Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength)
const words = (...values) => bytesOf(Uint32Array.from(values))
const LIST_TYPES = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' }

function valueBytes(value) {
  const typed = (type, ...parts) => Buffer.concat([Buffer.from(type), ...parts])
  if (typeof value === 'bigint') return typed('L', bytesOf(BigInt64Array.of(value)))
  if (typeof value === 'number') {
    return (value | 0) === value ? typed('I', words(value)) : typed('D', bytesOf(Float64Array.of(value)))
  }
  if (typeof value === 'string') return typed('S', words(Buffer.byteLength(value)), Buffer.from(value))
  if (value.type) return valueBytes(`${value.name}\0\x01${value.type}`)
  if (value instanceof Uint8Array) return typed('R', words(value.length), value)
  const isDeflated = value.length > 4
  const stored = isDeflated ? zlibSync(bytesOf(value)) : bytesOf(value)
  return typed(LIST_TYPES[value.constructor.name], words(value.length, Number(isDeflated), stored.length), stored)
}

function listBytes(records, start, offsetBytes) {
  let at = start
  const pieces = records.map(({ name, values, children }) => {
    const body = Buffer.concat(values.map(valueBytes))
    at += 3 * offsetBytes + 1 + name.length + body.length
    const nested = children.length > 0 ? listBytes(children, at, offsetBytes) : Buffer.of()
    at += nested.length
    const offsets = [at, values.length, body.length].map((value) => words(value, 0).subarray(0, offsetBytes))
    return Buffer.concat([...offsets, Buffer.of(name.length), Buffer.from(name), body, nested])
  })
  return Buffer.concat([...pieces, Buffer.alloc(3 * offsetBytes + 1)])
}

/** Two bones along Y, with a square from 0 to 2 whose top edge follows the second. */
export function skinnedArm(settings, version) {
  const file = new FbxFile(settings, version)
  const shoulder = file.bone('Shoulder', [0, 0, 0])
  const elbow = file.bone('Elbow', [0, 1, 0], shoulder)
  const mesh = file.model('Sleeve', 'Mesh')
  const geometry = file.geometry(mesh, SQUARE, [[0, 1, 2, 3]])
  file.skin(geometry, [
    { bone: shoulder, boundAt: [0, 0, 0], weights: { 0: 1, 1: 1 } },
    { bone: elbow, boundAt: [0, 1, 0], weights: { 2: 1, 3: 1 } },
  ])
  return { file, shoulder, elbow, mesh, geometry }
}

export const SQUARE = [
  [0, 0, 0],
  [2, 0, 0],
  [2, 2, 0],
  [0, 2, 0],
]
