import { createXRStore } from '@react-three/xr'
import { chooseFrameRate } from './frame-rate.ts'
import { GhostHand } from './ghost-hand.tsx'

/** The library draws hands and controllers. What they do is decided in `interaction`, so its own pointers are off. */
const NO_POINTERS = { rayPointer: false, grabPointer: false, teleportPointer: false } as const

export const xrStore = createXRStore({
  emulate: false,
  offerSession: false,
  baseAssetPath: new URL('generated/profiles/', document.baseURI).href,
  foveation: 0.2,
  frameRate: chooseFrameRate,
  // Joints are given only to a session that asks, and on a Vision Pro the library would not.
  handTracking: true,
  hand: GhostHand,
  controller: NO_POINTERS,
  transientPointer: false,
  gaze: false,
  screenInput: false,
  // Each of these would ask the person for a permission that nothing here needs.
  anchors: false,
  domOverlay: false,
  hitTest: false,
  meshDetection: false,
  planeDetection: false,
})
