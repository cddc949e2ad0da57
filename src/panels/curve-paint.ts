import type { Studio } from '../editor/studio.ts'
import { shownCurvesOf } from './control-curves.ts'
import { CurvePlot } from './curve-plot.ts'
import type { Pen } from './lane-paint.ts'
import { paintDot, paintLine } from './motion-graph.ts'
import { PALETTE } from './palette.ts'
import type { TimeScale } from './time-scale.ts'

const AXIS_COLOURS = [PALETTE.right, PALETTE.centre, PALETTE.left]
const LEAST_PIXELS_BETWEEN_RULES = 28
const LEAST_PIXELS_BETWEEN_KEYS = 5

export function curvePlotOf(studio: Studio, scale: TimeScale, height: number): CurvePlot | undefined {
  const curves = shownCurvesOf(studio)
  return curves && new CurvePlot(studio, curves, scale, height)
}

export function paintCurves(pen: Pen, studio: Studio, scale: TimeScale, height: number): void {
  const plot = curvePlotOf(studio, scale, height)
  if (!plot) {
    pen.fillStyle = PALETTE.quietText
    pen.fillText(studio.editor.state.selection ? 'This control has no keys.' : 'Select a control.', 16, height / 2)
    return
  }
  const { curves, chosen, samples, indices } = plot
  const picked = new Set(studio.sheet.timesOf(curves.ref))
  paintValueRules(pen, plot)
  for (const axis of plot.shownAxes) {
    const colour = curves.channel === 'value' ? PALETTE.accent : AXIS_COLOURS[axis]
    const line = samples.map(({ x, axes }) => ({ x, y: plot.yOf(axes[axis]) }))
    paintLine(pen, line, colour)
    let lastX = -Infinity
    for (const index of indices) {
      const place = plot.placeOf(index, axis)
      if (place.x - lastX < LEAST_PIXELS_BETWEEN_KEYS) continue
      lastX = place.x
      paintDot(pen, place, picked.has(curves.keys[index].time) ? PALETTE.text : colour, 3.5)
    }
  }
  if (!chosen) return
  const place = plot.placeOf(chosen.index, chosen.axis)
  for (const handle of plot.handles) {
    paintLine(pen, [place, handle], PALETTE.quietText)
    pen.fillStyle = PALETTE.text
    pen.fillRect(handle.x - 3.5, handle.y - 3.5, 7, 7)
  }
  paintDot(pen, place, PALETTE.unkeyed, 5)
}

function paintValueRules(pen: Pen, plot: CurvePlot): void {
  const least = LEAST_PIXELS_BETWEEN_RULES / plot.pixelsPerUnit
  const decade = 10 ** Math.floor(Math.log10(least))
  const step = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10)
  for (let count = Math.ceil(plot.values.low / step); count * step < plot.values.high; count++) {
    const y = Math.round(plot.yOf(count * step))
    pen.fillStyle = `${PALETTE.line}88`
    pen.fillRect(0, y, plot.scale.widthPixels, 1)
    pen.fillStyle = PALETTE.quietText
    const text = `${Number((count * step).toPrecision(6))} ${plot.curves.format.unit}`.replace(' °', '°')
    if (y > 12) pen.fillText(text, plot.scale.widthPixels - pen.measureText(text).width - 4, y - 6)
  }
}
