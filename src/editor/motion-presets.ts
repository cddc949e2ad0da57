// The motion layers that ship. An actor faces +Z with its left at +X, so a positive turn about X tips it forward.
import { type CurveKey, emptyLayer, type MotionLayer } from '../document/motion-layer.ts'

/** From values by time. */
function keys(values: Record<number, number>): CurveKey[] {
  return Object.entries({ 0: 0, ...values })
    .map(([time, value]) => ({ time: Number(time), value }))
    .sort((a, b) => a.time - b.time)
}

/** Each ends at rest. The hips only ever sink, so that straight legs keep their feet on the ground. */
export const MOTION_PRESETS: readonly MotionLayer[] = [
  {
    ...emptyLayer('Recoil', 'rightArm.target'),
    // The kick comes first, the muzzle climbs after it, and both swing a little past rest on the way back.
    translation: {
      y: keys({ 0.08: 0.028, 0.26: -0.004, 0.42: 0 }),
      z: keys({ 0.045: -0.07, 0.22: 0.006, 0.38: 0 }),
    },
    rotation: { x: keys({ 0.07: -17, 0.25: 2.5, 0.45: 0 }), y: keys({ 0.09: -2.5, 0.34: 0 }) },
    blendTime: 0.03,
  },
  {
    ...emptyLayer('Aim-in jiggle', 'rightArm.target'),
    // The axes ring at different rates, so the hand circles in on its mark.
    translation: {
      x: keys({ 0.13: 0.01, 0.31: -0.005, 0.5: 0.002, 0.7: 0 }),
      y: keys({ 0.09: -0.02, 0.23: 0.01, 0.38: -0.004, 0.6: 0 }),
      z: keys({ 0.11: -0.018, 0.45: 0 }),
    },
    rotation: {
      x: keys({ 0.12: 4, 0.26: -2.2, 0.41: 0.9, 0.65: 0 }),
      z: keys({ 0.15: -6, 0.33: 3, 0.52: -1, 0.75: 0 }),
    },
    blendTime: 0.08,
  },
  {
    ...emptyLayer('Lean', 'hips'),
    translation: {
      x: keys({ 0.4: -0.07, 1.15: -0.07, 1.7: 0 }),
      y: keys({ 0.3: -0.045, 1.25: -0.045, 1.75: 0 }),
    },
    rotation: { z: keys({ 0.45: 13, 0.65: 12, 1.15: 12, 1.7: 0 }) },
    blendTime: 0.15,
  },
  {
    ...emptyLayer('Landing', 'hips'),
    // The trunk goes on folding after the legs have stopped the fall.
    translation: {
      y: keys({ 0.12: -0.18, 0.2: -0.17, 0.5: -0.025, 0.8: 0 }),
      z: keys({ 0.16: -0.07, 0.62: 0 }),
    },
    rotation: { x: keys({ 0.2: 20, 0.56: -1.5, 0.8: 0 }) },
    blendTime: 0.04,
  },
  {
    ...emptyLayer('Breath', 'chest'),
    translation: { y: keys({ 1.4: 0.006, 1.65: 0.006, 3.6: 0 }), z: keys({ 1.3: 0.005, 1.6: 0.005, 3.4: 0 }) },
    rotation: { x: keys({ 1.5: -3, 1.75: -3, 3.2: 0.5, 4: 0 }) },
    blendTime: 0.3,
  },
  {
    ...emptyLayer('Nod', 'head'),
    rotation: { x: keys({ 0.1: -3, 0.3: 16, 0.5: 1, 0.67: 8, 0.95: 0 }) },
    blendTime: 0.08,
  },
]
