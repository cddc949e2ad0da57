import type { Vec3 } from '../math/types.ts'
export const locateButton = (_id: string): Vec3 | null => null
