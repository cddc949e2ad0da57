// How a curve is drawn and dragged, for both renderers. Places are shares of the graph, from its top left.
import { sampleKeys } from '../curves/keys.ts'
import { clamp } from '../math/scalar.ts'
import type { CurveGraph } from './items.ts'
import { PALETTE } from './palette.ts'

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

/** `scale` is the canvas's pixels to one of the panel's units. */
export function paintGraph(canvas: HTMLCanvasElement, graph: CurveGraph, scale: number): void {
  const { label, unit, keys, chosen, seconds, reach } = graph
  const [width, height] = [canvas.width / scale, canvas.height / scale]
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  context.setTransform(scale, 0, 0, scale, 0, 0)
  context.fillStyle = PALETTE.backdrop
  context.fillRect(0, 0, width, height)
  context.fillStyle = PALETTE.hovered
  context.fillRect(0, height / 2 - 0.5, width, 1)

  Object.assign(context, { font: '11px system-ui, sans-serif', fillStyle: PALETTE.quietText, textAlign: 'right' })
  context.fillText(keys.length > 0 ? `${label}, ±${reach.toFixed(0)} ${unit}` : `${label} has no keys`, width - 5, 13)
  context.fillText(`${seconds.toFixed(2)} s`, width - 5, height - 5)
  if (keys.length === 0) return

  const value = [0]
  context.beginPath()
  for (let x = INSET * width; x <= width; x++) {
    sampleKeys(keys, ((x / width - INSET) / (1 - 2 * INSET)) * seconds, value)
    context.lineTo(x, yOf(graph, value[0]) * height)
  }
  Object.assign(context, { strokeStyle: PALETTE.accent, lineWidth: 1.5 }).stroke()
  for (const [index, key] of keys.entries()) {
    context.beginPath()
    context.arc(
      xOf(graph, key.time) * width,
      yOf(graph, key.value[0]) * height,
      index === chosen ? 4.5 : 3,
      0,
      2 * Math.PI,
    )
    context.fillStyle = index === chosen ? PALETTE.unkeyed : PALETTE.text
    context.fill()
  }
}
