import { standingRestOf } from '../autorig/motion-rest.ts'
import { GltfBuilder } from '../formats/gltf/gltf-builder.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import { localPartAt } from '../math/affine.ts'

/** The same bare joints and motion, with a rest pose that stands where the motion does. */
export async function standMotion(fileName: string, glb: Uint8Array): Promise<Uint8Array> {
  const { model } = await readModel(fileName, glb)
  if (model.animations.length === 0) return glb
  const locals = standingRestOf(model)
  const builder = GltfBuilder.from(glb)
  const { nodes = [] } = builder.json
  for (const { node, part, width } of model.animations[0].tracks) {
    const at = localPartAt(node, part)
    nodes[model.fileNodes[node]][part] = Array.from(locals.subarray(at, at + width))
  }
  return builder.finish()
}
