// The curves of the selected control: one track at a time, with a curve for each axis.
import type { Command } from '../commands/run.ts'
import { axesOf, axesOfKeys, axisSlopesAt } from '../curves/axes.ts'
import { sampleKeys } from '../curves/key-curve.ts'
import { indexAtOrBefore, itemAt, type Key } from '../curves/keys.ts'
import type { KeyLayer } from '../document/layer.ts'
import { isEditable } from '../document/queries.ts'
import type { ControlRef } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import { remembered } from '../math/remembered.ts'
import { CHANNEL_NAMES, type ChannelName, isWeight } from '../rig/controls.ts'

/** `least` is the least that a graph spans from bottom to top. */
const FORMATS = {
  position: { unit: 'm', decimals: 3, step: 0.01, least: 0.04 },
  angle: { unit: '°', decimals: 1, step: 1, least: 10 },
  weight: { unit: '', decimals: 2, step: 0.05, least: 1 },
}
const AXIS_NAMES = ['x', 'y', 'z'] as const

export interface ControlCurves {
  ref: ControlRef
  channel: ChannelName
  layer: KeyLayer
  layerIndex: number
  keys: readonly Key[]
  format: (typeof FORMATS)[keyof typeof FORMATS]
}

/** One axis of one key. */
export interface CurvePoint {
  key: Key
  index: number
  axis: number
  value: number
  slope: number
}

/** Those that are heard, from the top layer down, with the animator's own before any that a tool made. */
export function curveChoicesOf({ editor }: Studio): ControlCurves[] {
  const ref = editor.state.selection
  if (!ref) return []
  const scalar = isWeight(editor.control(ref)) ? FORMATS.weight : FORMATS.angle
  const { part } = editor.evaluatorOf(ref.actor)
  const layers = [...part.layers.entries()].reverse().sort(([, a], [, b]) => Number(!b.role) - Number(!a.role))
  return layers.flatMap(([layerIndex, layer]) =>
    CHANNEL_NAMES.flatMap((channel) => {
      if (layer.kind !== 'keys' || !isEditable(part, layer, ref.control)) return []
      const keys = layer.tracks.find((track) => track.control === ref.control && track.channel === channel)?.keys
      const format = channel === 'position' ? FORMATS.position : scalar
      return keys ? [{ ref, channel, layer, layerIndex, keys, format }] : []
    }),
  )
}

export function shownCurvesOf(studio: Studio): ControlCurves | undefined {
  const { curve } = studio.sheet.state
  const choices = curveChoicesOf(studio)
  const ofChannel = choices.filter(({ channel }) => channel === curve?.channel)
  return ofChannel.find(({ layer }) => layer.name === curve?.layerName) ?? ofChannel[0] ?? choices[0]
}

const knownAxes = new WeakMap<readonly Key[], number[][]>()

/** For each key, its value on each axis. */
export function keyAxesOf({ keys }: ControlCurves): number[][] {
  return remembered(knownAxes, keys, () => axesOfKeys(keys))
}

export function axesAt(curves: ControlCurves, time: number): number[] {
  const value: number[] = []
  sampleKeys(curves.keys, time, value)
  return axesOf(value, keyAxesOf(curves)[Math.max(indexAtOrBefore(curves.keys, time), 0)])
}

export function pointOf(curves: ControlCurves, index: number, axis: number): CurvePoint {
  const axes = keyAxesOf(curves)[index]
  const slope = axisSlopesAt(curves.keys, index, axes)[axis]
  return { key: curves.keys[index], index, axis, value: axes[axis], slope }
}

/** There is one while just one of the track's keys is picked. */
export function chosenPointOf({ sheet }: Studio, curves: ControlCurves): CurvePoint | undefined {
  const times = sheet.timesOf(curves.ref)
  if (times.length !== 1 || !itemAt(curves.keys, times[0])) return undefined
  return pointOf(curves, indexAtOrBefore(curves.keys, times[0]), curves.channel === 'value' ? 0 : sheet.state.axis)
}

export function pointCommand(
  { ref, channel, layerIndex }: ControlCurves,
  { key, axis }: CurvePoint,
  fields: { value: number } | { slope: number } | { tangent: 'auto' | 'flat' | 'free' },
): Command {
  return { do: 'setCurveKey', ...ref, channel, layer: layerIndex, time: key.time, axis: AXIS_NAMES[axis], ...fields }
}
