import { createXRStore } from '@react-three/xr'
import { Controller } from './controller.tsx'
import { chooseFrameRate } from './frame-rate.ts'
import { GhostHand } from './ghost-hand.tsx'

export const xrStore = createXRStore({
  emulate: false,
  offerSession: false,
  baseAssetPath: new URL('generated/profiles/', document.baseURI).href,
  foveation: 0.2,
  frameRate: chooseFrameRate,
  // Joints are given only to a session that asks, and on a Vision Pro the library would not.
  handTracking: true,
  // Models alone. What they do is decided in `interaction`, so the library's pointers are left out.
  hand: GhostHand,
  controller: Controller,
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
