import type { PropShape } from '../document/document.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { readPlainModel } from './gltf/read-model.ts'
import { primitiveGlb } from './primitives.ts'

/** A primitive as a model of one joint. */
export function propModel(shape: PropShape, size: Vec3): { glb: Uint8Array; model: Model } {
  const glb = primitiveGlb(shape, size)
  return { glb, model: readPlainModel(glb) }
}
