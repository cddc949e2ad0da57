import { LIMITS } from '../../document/limits.ts'
import { FileFault, quoted } from '../file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import type { FbxObject } from './objects.ts'

/** What every step of turning an FBX into a GLB writes to. */
export interface Conversion {
  builder: GltfBuilder
  warnings: Set<string>
}

export function checkedName({ name }: FbxObject): string {
  if (name.length <= LIMITS.nameLength) return name
  throw new FileFault(`the name ${quoted(name)} is longer than the limit of ${LIMITS.nameLength} characters`)
}

/** Numbers as a GLB holds them. `what` names them in a fault. */
export function finiteFloats(numbers: ArrayLike<number>, what: string): Float32Array {
  const floats = new Float32Array(numbers)
  if (floats.every(Number.isFinite)) return floats
  throw new FileFault(`${what} has a value that is not a finite number`)
}
