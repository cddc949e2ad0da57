import { LIMITS } from '../../document/limits.ts'
import { FileFault, quoted } from '../file-fault.ts'
import { checkedName } from './conversion.ts'
import { Curve } from './curve.ts'
import { type FbxObject, inputsOf, Properties } from './objects.ts'
import { childOf, type FbxRecord, numberIn } from './records.ts'

/** By the file's `TimeMode`. A zero means that it gives a rate of its own. */
const FRAME_RATES = [30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88]

export interface Clock {
  ticksPerSecond: number
  framesPerSecond: number
}

/** One property of one object, through a take. */
export interface Animated {
  curves: Curve[]
  valuesAt(time: number): number[]
}

export function clockOf(file: FbxRecord): Clock {
  const header = childOf(file, 'FBXHeaderExtension')
  const settings = new Properties(childOf(file, 'GlobalSettings'))
  // Since FBX 2020 a file may count in other ticks, and says so by any code but 127.
  const timeCode = numberIn(childOf(header, 'OtherFlags'), 'TCDefinition') ?? 127
  const rate = FRAME_RATES[settings.number('TimeMode') ?? 0] || settings.number('CustomFrameRate') || 0
  return {
    ticksPerSecond: timeCode === 127 ? 46_186_158_000 : 141_120_000,
    framesPerSecond: rate >= 1 ? Math.min(rate, 120) : 30,
  }
}

/** The curves of one animation stack. Where several of its layers move one property, the lowest is read. */
export class Take {
  readonly name: string
  readonly framesPerSecond: number
  /** In the file's seconds. */
  readonly start: number
  readonly end: number
  readonly keyCount: number = 0
  hasUnreadLayers = false
  private readonly layersByCurveNode = new Map<FbxObject, number>()
  private readonly curves = new Map<FbxObject, Curve>()

  constructor(stack: FbxObject, { ticksPerSecond, framesPerSecond }: Clock) {
    this.framesPerSecond = framesPerSecond
    this.name = checkedName(stack)
    let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]
    const layers = inputsOf(stack, 'AnimationLayer').filter(({ properties }) => !properties.number('Mute'))
    for (const [place, layer] of layers.entries()) {
      for (const curveNode of inputsOf(layer, 'AnimationCurveNode')) {
        for (const source of inputsOf(curveNode, 'AnimationCurve')) {
          const curve = new Curve(source, ticksPerSecond)
          if (curve.times.length === 0) continue
          this.layersByCurveNode.set(curveNode, place)
          this.curves.set(source, curve)
          this.keyCount += curve.times.length
          first = Math.min(first, curve.times[0])
          last = Math.max(last, curve.times[curve.times.length - 1])
        }
      }
    }
    // Takes that are cut from one timeline may each hold all of its keys.
    const [start, stop] = ['LocalStart', 'LocalStop'].map(
      (name) => (stack.properties.number(name) ?? 0) / ticksPerSecond,
    )
    const isDeclared = start < stop && start <= last && first <= stop
    this.start = isDeclared ? start : first
    this.end = isDeclared ? Math.min(stop, last) : last
    if (this.end - this.start > LIMITS.clipSeconds) {
      const seconds = Math.round(this.end - this.start)
      throw new FileFault(`take ${quoted(this.name)} lasts ${seconds} seconds, and the limit is ${LIMITS.clipSeconds}`)
    }
  }

  /** `rest` is its value where the take does not move it: three numbers, or one. */
  animated(object: FbxObject, property: string, rest: readonly number[]): Animated {
    const layerOf = (curveNode: FbxObject): number => this.layersByCurveNode.get(curveNode) ?? -1
    const [curveNode, above] = object.inputs
      .flatMap((input) => (input.property === property && layerOf(input.source) >= 0 ? input.source : []))
      .sort((a, b) => layerOf(a) - layerOf(b))
    if (above) this.hasUnreadLayers = true
    const parts = rest.map((value, axis) => {
      const name = `d|${rest.length === 1 ? property : 'XYZ'[axis]}`
      const source = curveNode?.inputs.find((input) => input.property === name)?.source
      return { curve: source && this.curves.get(source), still: curveNode?.properties.number(name) ?? value }
    })
    return {
      curves: parts.flatMap(({ curve }) => curve ?? []),
      valuesAt: (time) => parts.map(({ curve, still }) => curve?.valueAt(time) ?? still),
    }
  }
}
