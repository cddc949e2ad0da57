// What a press does on the timeline and the dope sheet, whatever makes it.

import { SAME_TIME } from '../curves/keys.ts'
import { nearestFrame } from '../editor/clip-time.ts'
import { KeyTrial, moveEdit, scaleEdit } from '../editor/key-trial.ts'
import { isSameControl } from '../editor/session.ts'
import type { PickedKeys } from '../editor/sheet.ts'
import type { Studio } from '../editor/studio.ts'
import type { PadDrag } from '../interaction/room/widgets.ts'
import { clamp } from '../math/scalar.ts'
import { LANE_PIXELS } from './lane-paint.ts'
import type { TimeScale } from './time-scale.ts'
import { type TimelineRow, timelineSeconds } from './timeline.ts'

/** Keys that are squeezed further would pile up. */
const LEAST_FACTOR = 0.02

/** Places are in a lane's pixels, from its left and from the top of the first row. */
export interface Press {
  x: number
  y: number
  scale: TimeScale
  /** How far it may miss a key by. */
  reach: number
  /** How far it may wander and still be a click. */
  slack: number
  isAdding?: boolean
  isScaling?: boolean
}

export function nearestWithin<Item>(
  items: readonly Item[],
  reach: number,
  missOf: (item: Item) => number,
): Item | undefined {
  let [nearest, least]: [Item | undefined, number] = [undefined, reach]
  for (const item of items) {
    const miss = Math.abs(missOf(item))
    if (miss <= least) [nearest, least] = [item, miss]
  }
  return nearest
}

const frameAt = (scale: TimeScale, x: number): number => clamp(nearestFrame(scale.timeAt(x)), scale.start, scale.end)

/** Scrubs. A click on a mark of the quality report goes to that fault. */
export function pressRuler({ editor: { transport }, report }: Studio, { x, scale, reach, slack }: Press): PadDrag {
  const fault = nearestWithin(report.store.getState().faults, reach, ({ time }) => scale.xOf(time) - x)
  const before = transport.time
  let hasMoved = false
  transport.scrub(fault?.time ?? frameAt(scale, x))
  return {
    move(toX) {
      hasMoved ||= Math.abs(toX - x) > slack
      if (hasMoved) transport.scrub(frameAt(scale, toX))
    },
    finish: () => (fault && !hasMoved ? report.goTo(fault) : transport.seek(transport.time)),
    cancel: () => transport.seek(before),
  }
}

/** On a key it picks, and drags what is picked. Elsewhere it drags out a box. A click also goes there. */
export function pressRows(studio: Studio, rows: readonly TimelineRow[], press: Press): PadDrag {
  const { editor, sheet } = studio
  const { x, y, scale, reach, slack } = press
  const rowIndexAt = (atY: number): number => clamp(Math.floor(atY / LANE_PIXELS), 0, rows.length - 1)
  const { ref, marks } = rows[rowIndexAt(y)]
  const time = nearestWithin(marks, reach, (mark) => scale.xOf(mark.time) - x)?.time
  const isAdding = press.isAdding || sheet.state.isAdding
  const before = sheet.state.picked
  const kept = isAdding ? before : []
  const wasPicked = time !== undefined && sheet.timesOf(ref).includes(time)
  if (time !== undefined && !wasPicked) sheet.pick([...kept, { ...ref, times: [time] }])

  const boxDrag: PadDrag = {
    move(toX, toY) {
      const [from, to] = [Math.min(x, toX), Math.max(x, toX)].map((edge) => scale.timeAt(edge))
      const boxed = rows.slice(rowIndexAt(Math.min(y, toY)), rowIndexAt(Math.max(y, toY)) + 1)
      sheet.store.setState({ box: { from, to, refs: boxed.map((row) => row.ref) } })
      sheet.pick([...kept, ...boxed.map((row) => keysWithin(row, from, to))])
    },
    finish: () => sheet.store.setState({ box: null }),
    cancel: () => sheet.store.setState({ box: null }),
  }
  const click = (): void => {
    if (isAdding) {
      if (wasPicked) sheet.pick(before.map((keys) => (isSameControl(keys, ref) ? without(keys, time) : keys)))
      return
    }
    editor.select(ref)
    sheet.pick(time === undefined ? [] : [{ ...ref, times: [time] }])
    editor.transport.seek(time ?? frameAt(scale, x))
  }
  let drag: PadDrag | null = null
  return {
    move(toX, toY) {
      const travel = time === undefined ? Math.hypot(toX - x, toY - y) : Math.abs(toX - x)
      if (travel > slack) drag ??= time === undefined ? boxDrag : keyDrag(studio, time, press)
      drag?.move(toX, toY)
    },
    finish: () => (drag ? drag.finish() : click()),
    cancel() {
      drag?.cancel()
      sheet.pick(before)
    },
  }
}

/** The key at `time` follows the pointer. Scaling leaves the far end of the picked keys where it is. */
function keyDrag(studio: Studio, time: number, { x, scale, isScaling }: Press): PadDrag {
  const { sheet } = studio
  const { snaps } = sheet.state
  const { from, to } = sheet.range
  const about = time - from >= to - time ? from : to
  const scales = (isScaling || sheet.state.isScaling) && to - from > SAME_TIME
  const trial = new KeyTrial(sheet, { seconds: timelineSeconds(studio) })
  return {
    move(toX) {
      const wanted = time + (toX - x) / scale.pixelsPerSecond
      const reached = snaps ? nearestFrame(wanted) : wanted
      if (scales) {
        const most = about === to ? to / (to - from) : Infinity
        const factor = clamp((reached - about) / (time - about), LEAST_FACTOR, most)
        trial.show(factor, scaleEdit(trial.picked, about, factor, snaps))
      } else {
        const by = Math.max(reached - time, -from)
        trial.show(by, moveEdit(trial.picked, by))
      }
    },
    finish: () => trial.finish(),
    cancel: () => trial.cancel(),
  }
}

function keysWithin({ ref, marks }: TimelineRow, from: number, to: number): PickedKeys {
  return { ...ref, times: marks.map(({ time }) => time).filter((time) => time >= from && time <= to) }
}

const without = (keys: PickedKeys, time: number): PickedKeys => ({
  ...keys,
  times: keys.times.filter((other) => other !== time),
})
