import { FRAMES_PER_SECOND } from '../editor/clip-time.ts'

/** So that a key at either end is drawn whole. */
const MARGIN_PIXELS = 12
const LEAST_PIXELS_BETWEEN_LABELS = 64
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14_400]

/** The stretch of time that is on screen. */
export interface TimeWindow {
  start: number
  seconds: number
}

/** Between seconds and pixels from the left of a lane. */
export class TimeScale {
  readonly start: number
  readonly end: number
  readonly widthPixels: number
  readonly pixelsPerSecond: number
  private readonly margin: number

  constructor({ start, seconds }: TimeWindow, widthPixels: number, margin = MARGIN_PIXELS) {
    this.margin = margin
    this.start = start
    this.end = start + seconds
    this.widthPixels = widthPixels
    this.pixelsPerSecond = Math.max(widthPixels - 2 * margin, 1) / seconds
  }

  xOf(time: number): number {
    return this.margin + (time - this.start) * this.pixelsPerSecond
  }

  timeAt(x: number): number {
    return this.start + (x - this.margin) / this.pixelsPerSecond
  }

  /** Round times, far enough apart to be labelled. */
  labelledTimes(): number[] {
    const isRoomy = (seconds: number): boolean => seconds * this.pixelsPerSecond >= LEAST_PIXELS_BETWEEN_LABELS
    return this.multiplesOf(TICK_SECONDS.find(isRoomy) ?? this.end - this.start)
  }

  /** None where frames are too close to tell apart. */
  frameTimes(): number[] {
    return this.pixelsPerSecond / FRAMES_PER_SECOND < 4 ? [] : this.multiplesOf(1 / FRAMES_PER_SECOND)
  }

  private multiplesOf(seconds: number): number[] {
    const first = Math.floor(this.start / seconds)
    return Array.from({ length: Math.ceil(this.end / seconds) - first + 1 }, (_, index) => (first + index) * seconds)
  }
}
