import type { Command } from '../commands/run.ts'
import { SAME_TIME } from '../curves/keys.ts'
import type { Clip } from '../document/document.ts'
import { CLEAN_UP_LIMITS } from '../document/span.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import type { Grab, HeldValues } from './grab.ts'
import { Laps } from './laps.ts'
import { cutTo, type PerformedSpan, type Samples } from './performed-span.ts'
import type { RecordSettings } from './record-settings.ts'

/** What one grab has performed so far, in one lap. */
export interface SpanInProgress extends PerformedSpan {
  isInGap: boolean
  lap: number
  /** It was held across the seam, from the lap before. */
  isCarried: boolean
  /** Its first sample is the grab, and not of a control that was held already. */
  isFromGrab: boolean
}

export function nextTakeName({ parts }: Clip): string {
  const layers = parts.flatMap((part) => part.layers)
  const taken = new Set(layers.flatMap((layer) => (layer.kind === 'take' ? [layer.lapOf ?? layer.name] : [])))
  let number = taken.size + 1
  while (taken.has(`Take ${number}`)) number++
  return `Take ${number}`
}

/** One recording, from arming to the second press. A grab's samples join the document when it is let go, and at each seam. */
export class Take {
  readonly name: string
  readonly startTime: number
  readonly settings: RecordSettings
  /** How often the clock has gone round the loop. */
  lap = 0
  lastSample: { time: number; lap: number }
  readonly spans = new Map<Grab, SpanInProgress>()
  readonly laps: Laps
  private finished: Command[] = []

  constructor(name: string, startTime: number, settings: RecordSettings, laps = new Laps(name)) {
    this.name = name
    this.startTime = startTime
    this.settings = settings
    this.lastSample = { time: startTime, lap: 0 }
    this.laps = laps
  }

  get hasFinished(): boolean {
    return this.finished.length > 0
  }

  sample(grab: Grab, control: LiveControl, time: number): void {
    let span = this.spans.get(grab)
    if (!grab.isTracked) {
      if (span) span.isInGap = true
      return
    }
    if (!span) {
      const isFromGrab = grab.isPinched && grab.heldSeconds < CLEAN_UP_LIMITS.twitchSeconds
      span = { times: [], samples: {}, raw: {}, gaps: [], isInGap: false, lap: this.lap, isCarried: false, isFromGrab }
      this.spans.set(grab, span)
    }
    const { loopRange: loop } = this.settings
    const lapsAhead = loop ? (this.lap - span.lap) * (loop.to - loop.from) : 0
    const [lastTime = -Infinity, now] = [span.times.at(-1), time + lapsAhead]
    if (now <= lastTime) return
    if (span.isInGap) span.gaps.push({ from: lastTime, to: now })
    span.isInGap = false
    span.times.push(now)
    this.lastSample.time = time
    this.lastSample.lap = this.lap
    append(span.samples, grab.shown, grab, control)
    if (grab.raw) append(span.raw, grab.raw, grab, control)
    if (!loop || lapsAhead === 0) return
    this.keep(grab, span, cutTo(span, loop), true)
    const carried = cutTo(span, loop, lapsAhead)
    if (carried) this.spans.set(grab, { ...carried, isInGap: false, lap: this.lap, isCarried: true, isFromGrab: false })
    else this.spans.delete(grab)
  }

  /** Whether the grab lasted long enough to perform anything. */
  finishSpan(grab: Grab): boolean {
    const span = this.spans.get(grab)
    this.spans.delete(grab)
    return span !== undefined && this.keep(grab, span, span, false)
  }

  /** The commands that add what has been finished since this was last called. */
  collect(): Command[] {
    const { finished } = this
    this.finished = []
    return finished
  }

  /** Finishes a span that was read back from storage, as stopping the take would have. */
  finishStored(held: Pick<Grab, 'ref' | 'rides'>, span: SpanInProgress): void {
    this.keep({ ...held, isPinched: false }, span, span, false)
  }

  private keep(
    grab: Pick<Grab, 'ref' | 'rides' | 'isPinched'>,
    source: SpanInProgress,
    performed: PerformedSpan | null,
    reachesSeam: boolean,
  ): boolean {
    const { loopRange, punchRange } = this.settings
    const span = performed && punchRange ? cutTo(performed, punchRange) : performed
    const seconds = span ? span.times[span.times.length - 1] - span.times[0] : 0
    if (!span || seconds <= SAME_TIME) return false
    const { times, samples, raw, gaps } = span
    const isToEnd = reachesSeam || times[times.length - 1] === punchRange?.to
    const take = loopRange
      ? this.laps.note(grab.ref, source.lap, { seconds, isCarried: source.isCarried, isToEnd })
      : this.name
    const isReleased = !isToEnd && !source.isInGap && grab.isPinched
    this.finished.push({
      do: 'record',
      ...grab.ref,
      ...{ take, times, samples, raw, gaps },
      isStored: true,
      startsWith: source.isFromGrab && times[0] === source.times[0] ? 'grab' : 'cut',
      endsWith: isReleased ? 'release' : 'cut',
      blend: grab.rides ? 'add' : 'replace',
      isPunched: punchRange !== null,
      lapOf: loopRange ? this.name : null,
    })
    return true
  }
}

function append(samples: Samples, values: HeldValues, grab: Grab, control: LiveControl): void {
  for (const channel of grab.channels) {
    samples[channel] ??= []
    samples[channel].push(...grab.stored(control, channel, values))
  }
}
