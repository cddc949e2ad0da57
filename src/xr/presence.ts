import type { ComponentType } from 'react'
import { createStore } from 'zustand/vanilla'

interface Presence {
  /** What runs a session inside the canvas, once a headset has been found and its code has come. */
  Layer: ComponentType | null
  /** Null until the layer has joined the renderer. */
  enter: ((mode: XRSessionMode) => Promise<unknown>) | null
  isInHeadset: boolean
  /** Frames have been dropped in this session, so the headset draws less. */
  isStruggling: boolean
}

/** All that the page knows of a headset without loading WebXR's libraries. */
export const presence = createStore<Presence>(() => ({
  Layer: null,
  enter: null,
  isInHeadset: false,
  isStruggling: false,
}))
