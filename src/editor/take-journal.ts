import type { ProjectDocument } from '../document/document.ts'
import { CHANNEL_WIDTHS, type ChannelName } from '../rig/controls.ts'
import type { TakeWrite } from '../storage/project-slot.ts'
import { type SpanChunk, TAKE_VERSION } from '../storage/stored-take.ts'
import type { Samples } from './performed-span.ts'
import type { SpanInProgress, Take } from './take.ts'

/** How much of a span is in storage. */
interface Mark {
  number: number
  samples: number
  gaps: number
}

/** Cuts a take into chunks, each with only what has been performed since the last that was stored. */
export class TakeJournal {
  readonly take: Take
  private marks = new Map<SpanInProgress, Mark>()
  private spanCount = 0
  private chunkCount = 0

  constructor(take: Take) {
    this.take = take
  }

  /** Until `stored` is called, the next chunk holds this one's samples too. */
  next(base: ProjectDocument, document: ProjectDocument): TakeWrite & { stored(): void } {
    const { name, settings, laps, lap, spans } = this.take
    const marks = new Map<SpanInProgress, Mark>()
    const chunks = [...spans].map(([{ ref, rides }, span]): SpanChunk => {
      const { number, samples, gaps } = this.marks.get(span) ?? { number: this.spanCount++, samples: 0, gaps: 0 }
      marks.set(span, { number, samples: span.times.length, gaps: span.gaps.length })
      return {
        ...{ number, ref, rides, lap: span.lap, isCarried: span.isCarried, isFromGrab: span.isFromGrab },
        times: span.times.slice(samples),
        samples: after(span.samples, samples),
        raw: after(span.raw, samples),
        gaps: span.gaps.slice(gaps),
      }
    })
    return {
      index: this.chunkCount,
      chunk: { version: TAKE_VERSION, lap, spans: chunks },
      base,
      describe: () => ({
        version: TAKE_VERSION,
        name,
        loopRange: settings.loopRange,
        punchRange: settings.punchRange,
        lapNames: new Map(laps.names),
        passes: [...laps.passes],
        isInDocument: document !== base,
      }),
      stored: () => {
        this.marks = marks
        this.chunkCount++
      },
    }
  }
}

function after(samples: Samples, count: number): Samples {
  return Object.fromEntries(
    Object.entries(samples).map(([channel, numbers]) => [
      channel,
      numbers.slice(count * CHANNEL_WIDTHS[channel as ChannelName]),
    ]),
  )
}
