// How a curve is drawn and dragged, for both renderers. Places are shares of the graph, from its top left.
import { sampleKeys } from '../curves/key-curve.ts'
import { clamp } from '../math/scalar.ts'
import type { CurveGraph } from './items.ts'
import type { Pen } from './lane-paint.ts'
import { PALETTE } from './palette.ts'

export interface Place {
  x: number
  y: number
}

export type GraphAxes = Pick<CurveGraph, 'seconds' | 'reach'>

/** Keeps a key at time zero clear of the edge. */
const INSET = 0.04
/** A press that travels less than this only chooses. */
const DRAG_SHARE = 0.025

const xOf = ({ seconds }: GraphAxes, time: number): number => INSET + (time / seconds) * (1 - 2 * INSET)
const yOf = ({ reach }: GraphAxes, value: number): number => 0.5 - value / reach / 2

/** One press: it chooses the nearest key, and moves it. The axes stay as they were, or the key would run away. */
export class KeyDrag {
  readonly axes: GraphAxes
  private readonly pressed: { x: number; y: number }
  private readonly key: CurveGraph['keys'][number]
  private isMoving = false

  /** With no `y`, only time counts. The graph must have a key. */
  constructor(graph: CurveGraph, x: number, y?: number) {
    const misses = graph.keys.map(({ time, value }) =>
      Math.hypot(xOf(graph, time) - x, y === undefined ? 0 : (yOf(graph, value[0]) - y) / 3),
    )
    const nearest = misses.reduce((best, miss, index) => (miss < misses[best] ? index : best), 0)
    this.axes = { seconds: graph.seconds, reach: graph.reach }
    this.pressed = { x, y: y ?? 0 }
    this.key = graph.keys[nearest]
    graph.choose(nearest)
  }

  move(graph: CurveGraph, x: number, y = 0): void {
    const { axes, key, pressed } = this
    const [right, down] = [x - pressed.x, y - pressed.y]
    this.isMoving ||= Math.hypot(right, down) > DRAG_SHARE
    if (!this.isMoving) return
    const time = clamp(key.time + (right * axes.seconds) / (1 - 2 * INSET), 0, axes.seconds)
    graph.drag(time, clamp(key.value[0] - 2 * down * axes.reach, -axes.reach, axes.reach), this)
  }
}

/** Sizes are in the pen's own units. */
export function paintGraph(context: Pen, graph: CurveGraph, width: number, height: number): void {
  const { label, unit, keys, chosen, seconds, reach } = graph
  context.fillStyle = PALETTE.backdrop
  context.fillRect(0, 0, width, height)
  context.fillStyle = PALETTE.hovered
  context.fillRect(0, height / 2 - 0.5, width, 1)

  Object.assign(context, { font: '11px system-ui, sans-serif', fillStyle: PALETTE.quietText, textAlign: 'right' })
  context.fillText(keys.length > 0 ? `${label}, ±${reach.toFixed(0)} ${unit}` : `${label} has no keys`, width - 5, 13)
  context.fillText(`${seconds.toFixed(2)} s`, width - 5, height - 5)
  if (keys.length === 0) return

  const value = [0]
  const line = Array.from({ length: Math.ceil(width * (1 - INSET)) }, (_, along) => {
    sampleKeys(keys, (along / width / (1 - 2 * INSET)) * seconds, value)
    return { x: INSET * width + along, y: yOf(graph, value[0]) * height }
  })
  paintLine(context, line, PALETTE.accent)
  for (const [index, key] of keys.entries()) {
    const place = { x: xOf(graph, key.time) * width, y: yOf(graph, key.value[0]) * height }
    paintDot(context, place, index === chosen ? PALETTE.unkeyed : PALETTE.text, index === chosen ? 4.5 : 3)
  }
}

export function paintLine(pen: Pen, places: readonly Place[], colour: string): void {
  pen.beginPath()
  for (const { x, y } of places) pen.lineTo(x, y)
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 }).stroke()
}

export function paintDot(pen: Pen, { x, y }: Place, colour: string, radius: number): void {
  pen.beginPath()
  pen.arc(x, y, radius, 0, 2 * Math.PI)
  pen.fillStyle = colour
  pen.fill()
}
