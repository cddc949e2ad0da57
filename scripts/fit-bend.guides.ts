// Poses that the capture has too few of. They are model-written estimates, not measurements.
// Places are for a left limb, from the shoulder or hip, in limb lengths: outward, up, forward.
import type { Vec3 } from '../src/math/types.ts'

/** A foot's yaw is in degrees outward, with its sole level. Without one, nothing turns the end. */
type Guide = [pose: string, end: Vec3, middle: Vec3, footYaw?: number]

export const GUIDES: Record<'arm' | 'leg', Guide[]> = {
  arm: [
    ['overhead', [0.15, 0.9, 0.1], [0.27, 0.44, 0.16]],
    ['up and ahead', [0.05, 0.7, 0.5], [0.19, 0.26, 0.4]],
    ['up and out', [0.65, 0.6, 0.1], [0.48, 0.18, 0.05]],
    ['on the head', [-0.25, 0.55, 0.05], [0.2, 0.42, 0.22]],
    ['behind the head', [-0.2, 0.35, -0.15], [0.25, 0.38, 0.15]],
    ['waving', [0.5, 0.4, 0.2], [0.48, -0.08, 0.14]],
    ['at the mouth', [-0.25, 0.15, 0.3], [0.07, -0.26, 0.42]],
    ['ahead', [0.1, 0, 0.8], [0.18, -0.26, 0.42]],
    ['out to the side', [0.8, -0.1, 0.15], [0.42, -0.27, -0.1]],
    ['drawn in at the side', [0.6, 0, 0], [0.32, -0.33, -0.23]],
    ['far across', [-0.55, 0, 0.65], [-0.13, -0.17, 0.48]],
    ['at the other shoulder', [-0.55, 0, 0.2], [-0.18, -0.25, 0.43]],
    ['on the chest', [-0.35, -0.15, 0.27], [0.07, -0.42, 0.28]],
    ['on the belly', [-0.35, -0.55, 0.3], [0.1, -0.48, 0.17]],
    ['at the other hip', [-0.5, -0.6, 0.25], [-0.15, -0.34, 0.37]],
    ['past the other hip', [-0.7, -0.5, 0.2], [-0.27, -0.27, 0.36]],
    ['round the other hip', [-0.65, -0.6, 0.15], [-0.32, -0.24, 0.3]],
    ['on the hip', [0.03, -0.72, 0.03], [0.3, -0.38, -0.19]],
    ['behind the back', [-0.3, -0.6, -0.3], [0.16, -0.44, -0.24]],
    ['up the back', [-0.3, -0.35, -0.3], [0.15, -0.44, -0.25]],
    ['across the back', [-0.5, -0.45, -0.3], [-0.01, -0.43, -0.3]],
    ['trailing', [0.25, -0.65, -0.5], [0.2, -0.2, -0.45]],
  ],
  leg: [
    ['crouching', [0, -0.55, 0], [0.02, -0.28, 0.42]],
    ['crouching on a flat foot', [0, -0.55, 0], [0.02, -0.28, 0.42], 0],
    ['squatting on a flat foot', [0, -0.3, 0.12], [0.02, 0.03, 0.5], 0],
    ['squatting wide', [0.15, -0.35, 0.1], [0.12, -0.04, 0.48], 0],
    ['toes turned out', [0, -0.75, 0], [0.14, -0.38, 0.3], 40],
    ['toes turned in', [0, -0.75, 0], [-0.11, -0.38, 0.31], -40],
    ['sitting', [0, -0.5, 0.5], [0.02, 0, 0.5]],
    ['kicking', [0, 0, 0.9], [0.01, 0.22, 0.45]],
    ['kicking high', [0.05, 0.6, 0.65], [0.04, 0.47, 0.17]],
    ['out to the side', [0.65, -0.55, 0], [0.37, -0.22, 0.25]],
    ['crossed in front', [-0.35, -0.75, 0.2], [-0.12, -0.33, 0.36]],
    ['trailing', [0, -0.6, -0.6], [0.01, -0.49, -0.11]],
    ['heel raised behind', [0, -0.35, -0.4], [0.01, -0.49, 0.08]],
  ],
}
