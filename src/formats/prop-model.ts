import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { readPlainModel } from './gltf/read-model.ts'
import { type PrimitiveShape, primitiveGlb } from './primitives.ts'

/** A primitive as a model of one joint. */
export function propModel(shape: PrimitiveShape, size: Vec3): { glb: Uint8Array; model: Model } {
  const glb = primitiveGlb(shape, size)
  return { glb, model: readPlainModel(glb) }
}
