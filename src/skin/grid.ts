import type { Vec3 } from '../math/types.ts'

/** From a cell to each of the 27 in the block round it, in the order of their numbers. The 14th stays where it is. */
export const BLOCK_STEPS = [-1, 0, 1].flatMap((z) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x): Vec3 => [x, y, z])))

/** How a cell's number changes with a step along each axis. */
export const stridesOf = ([x, y]: Readonly<Vec3>): Vec3 => [1, x, x * y]
