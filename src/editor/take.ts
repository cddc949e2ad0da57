import type { Command } from '../commands/run.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import type { ChannelName } from '../rig/controls.ts'
import type { Grab, HeldValues } from './grab.ts'

type Samples = Partial<Record<ChannelName, number[]>>

/** What one grab has performed so far. */
export interface SpanInProgress {
  times: number[]
  samples: Samples
  raw: Samples
  gaps: { from: number; to: number }[]
  isInGap: boolean
}

const stored: Record<ChannelName, number[]> = { position: [0, 0, 0], rotation: [0, 0, 0, 1], value: [0] }

/** One recording, from arming to the second press. Each grab's samples join the document when it is let go. */
export class Take {
  readonly name: string
  readonly startTime: number
  lastSampleTime: number
  readonly spans = new Map<Grab, SpanInProgress>()

  constructor(name: string, startTime: number) {
    this.name = name
    this.startTime = startTime
    this.lastSampleTime = startTime
  }

  sample(grab: Grab, control: LiveControl, time: number): void {
    let span = this.spans.get(grab)
    if (!grab.isTracked) {
      if (span) span.isInGap = true
      return
    }
    if (!span) {
      span = { times: [], samples: {}, raw: {}, gaps: [], isInGap: false }
      this.spans.set(grab, span)
    }
    const lastTime = span.times.at(-1) ?? Number.NEGATIVE_INFINITY
    if (time <= lastTime) return
    if (span.isInGap) span.gaps.push({ from: lastTime, to: time })
    span.isInGap = false
    span.times.push(time)
    this.lastSampleTime = time
    append(span.samples, grab.shown, grab, control)
    if (grab.raw) append(span.raw, grab.raw, grab, control)
  }

  /** The command that adds what a grab performed, if it lasted long enough to perform anything. */
  finishSpan(grab: Grab): Extract<Command, { do: 'record' }> | null {
    const span = this.spans.get(grab)
    this.spans.delete(grab)
    if (!span || span.times.length < 2) return null
    const { times, samples, raw, gaps } = span
    return { do: 'record', ...grab.ref, take: this.name, times, samples, raw, gaps }
  }
}

function append(samples: Samples, values: HeldValues, grab: Grab, control: LiveControl): void {
  for (const channel of grab.channels) {
    const value = stored[channel]
    for (let i = 0; i < value.length; i++) value[i] = values[channel][i]
    control[channel].space.fromScene(channel, value)
    samples[channel] ??= []
    samples[channel].push(...value)
  }
}
