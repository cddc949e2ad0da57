// Left handles are round and right ones are square, so that sides do not differ by colour alone.
import { BoxGeometry, ConeGeometry, CylinderGeometry, OctahedronGeometry, SphereGeometry, TorusGeometry } from 'three'
import type { Handle, HandleKind } from '../interaction/handle.ts'
import { colourOf, PALETTE } from '../panels/palette.ts'

/** From the origin to one along Y. */
export const ROD = new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0)

/** Each is of about unit radius, and all but the ring are convex. */
export const KNOB_SHAPES = {
  sphere: new SphereGeometry(1, 16, 10),
  cube: new BoxGeometry(1.55, 1.55, 1.55),
  diamond: new OctahedronGeometry(1.35),
  ring: new TorusGeometry(1.2, 0.26, 8, 28),
  cone: new ConeGeometry(1, 2, 20),
  pyramid: new ConeGeometry(1.2, 2, 4),
  /** Pointing along +X, as a ring's spoke does. */
  arrowhead: new ConeGeometry(1, 2.2, 3).rotateY(Math.PI).rotateZ(-Math.PI / 2),
}
export type KnobShape = keyof typeof KNOB_SHAPES

/** `size` is beside a target's. */
const KNOBS: Record<HandleKind, { shape: KnobShape; onRight?: KnobShape; size: number }> = {
  root: { shape: 'arrowhead', size: 1 },
  hips: { shape: 'diamond', size: 1 },
  chest: { shape: 'diamond', size: 0.7 },
  head: { shape: 'diamond', size: 0.7 },
  look: { shape: 'sphere', size: 0.75 },
  target: { shape: 'sphere', onRight: 'cube', size: 1 },
  goal: { shape: 'cone', onRight: 'pyramid', size: 0.85 },
  angle: { shape: 'sphere', onRight: 'cube', size: 0.55 },
  shoulder: { shape: 'diamond', size: 0.6 },
  joint: { shape: 'sphere', onRight: 'cube', size: 0.42 },
  pull: { shape: 'diamond', size: 0.55 },
  prop: { shape: 'cube', size: 0.8 },
  point: { shape: 'diamond', size: 0.6 },
  camera: { shape: 'sphere', size: 0.9 },
}

const CONTROLLER_SIZE = 1.15

export function knobShapeOf({ kind, chain, control }: Handle): KnobShape {
  const { shape, onRight = shape } = KNOBS[kind]
  return control.controller?.shape ?? (chain?.side === 'right' ? onRight : shape)
}

export const knobSizeOf = ({ kind, control }: Handle): number =>
  control.controller ? CONTROLLER_SIZE : KNOBS[kind].size

export function colourOfHandle({ kind, chain, control, isAgainstConstraint }: Handle): string {
  if (isAgainstConstraint) return PALETTE.record
  if (control.controller) return control.controller.colour
  if (kind === 'prop' || kind === 'point' || kind === 'camera' || kind === 'pull') return PALETTE.accent
  return kind === 'joint' && !chain ? PALETTE.quietText : colourOf({ chain })
}
