import { z } from 'zod'
import type { Gltf } from './schema.ts'

const glossy = z.object({
  pbrMetallicRoughness: z.undefined().optional(),
  extensions: z.object({
    KHR_materials_pbrSpecularGlossiness: z.object({
      diffuseFactor: z.unknown().optional(),
      diffuseTexture: z.unknown().optional(),
      glossinessFactor: z.number().catch(1),
      specularGlossinessTexture: z.unknown().optional(),
    }),
  }),
})

/** Gives a material that has only the old specular and glossiness a plain one like it. It would be white metal. */
export function fillInGlossyMaterials({ materials = [] }: Gltf): void {
  for (const material of materials) {
    const old = glossy.safeParse(material).data?.extensions.KHR_materials_pbrSpecularGlossiness
    if (!old) continue
    // With a texture the factor is only the most that it can be, and is usually 1.
    const roughnessFactor = 1 - old.glossinessFactor * (old.specularGlossinessTexture ? 0.5 : 1)
    const colour = { baseColorFactor: old.diffuseFactor, baseColorTexture: old.diffuseTexture }
    Object.assign(material, { pbrMetallicRoughness: { ...colour, metallicFactor: 0, roughnessFactor } })
  }
}
