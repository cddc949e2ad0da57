import { field, int } from './binary.ts'
import type { FbxFile, ObjectId } from './fbx-file.ts'
import { properties, property, ticksOf } from './properties.ts'

/** Values with straight lines between them, a channel's width of them at each time. */
export interface Keys {
  times: ArrayLike<number>
  values: ArrayLike<number>
}

/** A property that some take moves. */
export interface Channel {
  target: ObjectId
  property: string
  /** Three numbers, or one. */
  rest: readonly number[]
  /** In each take. Where it has none it is held at rest, as readers carry values over from another take. */
  keys: readonly (Keys | undefined)[]
}

const CURVE_NODE_NAMES: Record<string, string> = { 'Lcl Translation': 'T', 'Lcl Rotation': 'R', 'Lcl Scaling': 'S' }
/** Linear, with tangents that are left as given. */
const KEY_FLAGS = Int32Array.of(0x404)
/** Two slopes, two weights of a third packed into one float's bits, and a velocity. */
const KEY_DATA = new Float32Array(Int32Array.of(0, 0, 0x0d050d05, 0).buffer)

export function addTakes(
  file: FbxFile,
  takes: readonly { name: string; duration: number }[],
  channels: readonly Channel[],
  fps: number,
): void {
  // Times were rounded to single precision, and would lie just off their frames in Maya.
  const ticksAt = (time: number): bigint => {
    const frameTime = Math.round(time * fps) / fps
    return ticksOf(Math.fround(frameTime) === time ? frameTime : time)
  }
  for (const [take, { name, duration }] of takes.entries()) {
    const spans = ['Local', 'Reference'].flatMap((span) => [
      property.time(`${span}Start`, 0),
      property.time(`${span}Stop`, duration),
    ])
    const stack = file.add('AnimStack', name, '', [properties(...spans)])
    // Blender adds a layer's name to its actions' unless it is the take's.
    const layer = file.add('AnimLayer', name, '', [])
    file.connect(layer, stack)
    const end = Math.fround(duration)
    for (const channel of channels) {
      const { times, values } = channel.keys[take] ?? stillKeys(channel.rest, duration)
      const ticks = BigInt64Array.from(Array.from(times), (time) => (time === end ? ticksOf(duration) : ticksAt(time)))
      file.connect(addCurveNode(file, channel, ticks, values), layer)
    }
  }
}

function stillKeys(rest: readonly number[], duration: number): Keys {
  const times = duration > 0 ? [0, Math.fround(duration)] : [0]
  return { times, values: times.flatMap(() => rest) }
}

function addCurveNode(file: FbxFile, channel: Channel, ticks: BigInt64Array, values: ArrayLike<number>): ObjectId {
  const width = channel.rest.length
  const parts = (width === 1 ? [channel.property] : [...'XYZ']).map((part) => `d|${part}`)
  const name = CURVE_NODE_NAMES[channel.property] ?? channel.property
  const curveNode = file.add('AnimCurveNode', name, '', [
    properties(...parts.map((part, i) => property.number(part, values[i]))),
  ])
  file.connect(curveNode, channel.target, channel.property)
  for (const [i, part] of parts.entries()) {
    const curve = file.add('AnimCurve', '', '', [
      field('Default', values[i]),
      field('KeyVer', int(4008)),
      field('KeyTime', ticks),
      field(
        'KeyValueFloat',
        new Float32Array(ticks.length).map((_, key) => values[key * width + i]),
      ),
      field('KeyAttrFlags', KEY_FLAGS),
      field('KeyAttrDataFloat', KEY_DATA),
      field('KeyAttrRefCount', Int32Array.of(ticks.length)),
    ])
    file.connect(curve, curveNode, part)
  }
  return curveNode
}
