/** What a pointer does from press to release. It previews as it goes, and is then either committed or cancelled. */
export interface Gesture {
  /** Something else has ended it. */
  readonly isOver: boolean
  move(seconds: number): void
  /** For each frame in which the pointer is not tracked. */
  wait?(): void
  /** Carries on from where things are, after the room's coordinates have changed. */
  restart?(): void
  commit(): void
  cancel(): void
}
