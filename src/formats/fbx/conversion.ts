import { LIMITS } from '../../document/limits.ts'
import { FileFault, quoted } from '../gltf/file-fault.ts'
import type { GltfBuilder } from '../gltf/gltf-builder.ts'
import type { FbxObject } from './objects.ts'

/** What every step of turning an FBX into a GLB writes to. */
export interface Conversion {
  builder: GltfBuilder
  warnings: Set<string>
}

/** Adds to one of the GLB's lists, which may not be empty and so is made on first use. Returns the index. */
export function addTo({ json }: GltfBuilder, list: string, item: object): number {
  json[list] ??= []
  return (json[list] as object[]).push(item) - 1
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
