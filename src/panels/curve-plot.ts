// Where the curve editor puts things, and what a press on it does. Places are in pixels from its top left.

import { indexAtOrBefore, isLeadIn } from '../curves/keys.ts'
import { nearestFrame } from '../editor/clip-time.ts'
import { KeyTrial, moveEdit } from '../editor/key-trial.ts'
import type { Studio } from '../editor/studio.ts'
import type { PadDrag } from '../interaction/room/widgets.ts'
import { clamp } from '../math/scalar.ts'
import {
  axesAt,
  type ControlCurves,
  type CurvePoint,
  chosenPointOf,
  keyAxesOf,
  pointCommand,
  pointOf,
} from './control-curves.ts'
import type { Place } from './motion-graph.ts'
import { nearestWithin, type Press, pressRuler } from './sheet-gestures.ts'
import type { TimeScale } from './time-scale.ts'
import { timelineSeconds } from './timeline.ts'

const HANDLE_PIXELS = 36
/** Of the height, above and below the curves, to drag keys into. */
const MARGIN_SHARE = 0.15
const PIXELS_BETWEEN_SAMPLES = 2

export class CurvePlot {
  readonly curves: ControlCurves
  readonly scale: TimeScale
  readonly height: number
  readonly shownAxes: number[]
  /** The indices of the keys in view. */
  readonly indices: number[] = []
  readonly samples: { x: number; axes: number[] }[] = []
  readonly values: { low: number; high: number }
  readonly chosen: CurvePoint | undefined

  constructor(studio: Studio, curves: ControlCurves, scale: TimeScale, height: number) {
    const { showsAllAxes, axis, held } = studio.sheet.state
    const { keys, channel, format } = curves
    this.curves = curves
    this.scale = scale
    this.height = height
    this.chosen = chosenPointOf(studio, curves)
    this.shownAxes = channel === 'value' ? [0] : showsAllAxes ? [0, 1, 2] : [axis]
    const last = indexAtOrBefore(keys, scale.timeAt(scale.widthPixels))
    for (let i = indexAtOrBefore(keys, scale.timeAt(0)) + 1; i <= last; i++)
      if (!isLeadIn(keys, i)) this.indices.push(i)
    for (let x = 0; x <= scale.widthPixels; x += PIXELS_BETWEEN_SAMPLES)
      this.samples.push({ x, axes: axesAt(curves, scale.timeAt(x)) })
    const shown = this.samples.flatMap(({ axes }) => this.shownAxes.map((each) => axes[each]))
    const [low, high] = [Math.min(...shown), Math.max(...shown)]
    const reach = Math.max(high - low, format.least) / (1 - 2 * MARGIN_SHARE) / 2
    this.values = held?.values ?? { low: (low + high) / 2 - reach, high: (low + high) / 2 + reach }
  }

  get pixelsPerUnit(): number {
    return this.height / (this.values.high - this.values.low)
  }

  yOf(value: number): number {
    return (this.values.high - value) * this.pixelsPerUnit
  }

  placeOf(index: number, axis: number): Place {
    return { x: this.scale.xOf(this.curves.keys[index].time), y: this.yOf(keyAxesOf(this.curves)[index][axis]) }
  }

  /** The ends of the chosen key's tangent, on each side on which the curve is smooth. */
  get handles(): (Place & { side: number })[] {
    if (!this.chosen) return []
    const { index, axis, slope, key } = this.chosen
    const { keys } = this.curves
    const { x, y } = this.placeOf(index, axis)
    const radians = Math.atan2(-slope * this.pixelsPerUnit, this.scale.pixelsPerSecond)
    const isSmooth = (side: number): boolean =>
      keys[index + side] && (side < 0 ? keys[index - 1] : key).tween === 'smooth'
    return [-1, 1].filter(isSmooth).map((side) => ({
      side,
      x: x + side * HANDLE_PIXELS * Math.cos(radians),
      y: y + side * HANDLE_PIXELS * Math.sin(radians),
    }))
  }
}

/** A key is dragged in time and in value, and a handle turns its tangent. Elsewhere a press scrubs. */
export function pressCurves(studio: Studio, plot: CurvePlot | undefined, press: Press): PadDrag {
  if (!plot) return pressRuler(studio, { ...press, reach: 0 })
  const { editor, sheet } = studio
  const { x, y, scale, reach, slack } = press
  const { curves, chosen } = plot
  const dots = plot.indices.flatMap((index) =>
    plot.shownAxes.map((axis) => ({ ...plot.placeOf(index, axis), index, axis, side: 0 })),
  )
  // Of curves that lie on one another, the last in the list is taken.
  dots.sort((a, b) => +(a.axis === sheet.state.axis) - +(b.axis === sheet.state.axis))
  const handles = chosen ? plot.handles.map((handle) => ({ ...handle, index: chosen.index, axis: chosen.axis })) : []
  const hit = nearestWithin([...dots, ...handles], reach, (place) => Math.hypot(place.x - x, place.y - y))
  if (!hit) return pressRuler(studio, { ...press, reach: 0 })

  const point = pointOf(curves, hit.index, hit.axis)
  const { time } = point.key
  const origin = plot.placeOf(hit.index, hit.axis)
  sheet.store.setState({ axis: hit.axis })
  sheet.pick([{ ...curves.ref, times: [time] }])
  const trial = new KeyTrial(sheet, { seconds: timelineSeconds(studio), values: plot.values })
  // Each way has its own slack, so that a drag along one leaves the other exactly as it was.
  let [isAcross, isUpright] = [false, false]
  const turn = (right: number, down: number): void => {
    const run = Math.max((hit.x + right - origin.x) * hit.side, 1) / scale.pixelsPerSecond
    const slope = ((origin.y - hit.y - down) * hit.side) / plot.pixelsPerUnit / run
    trial.show(slope, { commands: [pointCommand(curves, point, { slope })] })
  }
  const carry = (right: number, down: number): void => {
    const wanted = Math.max(time + right / scale.pixelsPerSecond, 0)
    const by = isAcross ? (sheet.state.snaps ? nearestFrame(wanted) : wanted) - time : 0
    const free = Number((point.value - down / plot.pixelsPerUnit).toFixed(curves.format.decimals + 1))
    const value = curves.format.unit === '' ? clamp(free, curves.layer.blend === 'add' ? -1 : 0, 1) : free
    const edit = moveEdit(trial.picked, by)
    if (isUpright) edit.commands.unshift(pointCommand(curves, point, { value }))
    trial.show(`${by} ${isUpright && value}`, edit)
  }
  return {
    move(toX, toY) {
      isAcross ||= Math.abs(toX - x) > slack
      isUpright ||= Math.abs(toY - y) > slack
      if (isAcross || isUpright) (hit.side === 0 ? carry : turn)(toX - x, toY - y)
    },
    finish() {
      trial.finish()
      if (!isAcross && !isUpright) editor.transport.seek(time)
    },
    cancel: () => trial.cancel(),
  }
}
