// A take as it is stored while it is being recorded. What has been let go is in the document, and the rest in chunks.
import type { ChannelName } from '../rig/controls.ts'

/** Of a take's record and of each of its chunks. One that has none is of the first. */
export const TAKE_VERSION = 1

export const isOfNewerVersion = ({ version = 1 }: { version?: number }): boolean => version > TAKE_VERSION

interface Range {
  from: number
  to: number
}

interface ControlName {
  actor: string
  control: string
}

export interface StoredTake {
  version?: number
  name: string
  loopRange: Range | null
  punchRange: Range | null
  /** Of the laps so far: their takes' names, and what each control did in them. */
  lapNames: Map<number, string>
  passes: { ref: ControlName; lap: number; seconds: number; isCarried: boolean; isToEnd: boolean }[]
  /** Whether any of it is in the document yet. */
  isInDocument: boolean
}

/** What one held control has performed since the chunk before. */
export interface SpanChunk {
  /** The same in each chunk of one span. */
  number: number
  ref: ControlName
  rides: boolean
  lap: number
  isCarried: boolean
  isFromGrab: boolean
  times: number[]
  samples: Partial<Record<ChannelName, number[]>>
  raw: Partial<Record<ChannelName, number[]>>
  gaps: Range[]
}

/** A span that is missing from the last chunk has joined the document. */
export interface TakeChunk {
  version?: number
  lap: number
  spans: SpanChunk[]
}
