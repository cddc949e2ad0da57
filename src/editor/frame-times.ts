import { createStore } from 'zustand/vanilla'

/** Whether what a frame costs is shown over the stage. */
export class FrameTimes {
  readonly store = createStore(() => ({ isShown: false }))
}
