import { z } from 'zod'

// A model opens whatever its materials hold, so what is not understood here takes its default.
const numbers = (...usual: number[]) => z.array(z.number()).length(usual.length).catch(usual)
const optional = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).optional().catch(undefined)
const moveSchema = optional({
  offset: numbers(0, 0),
  scale: numbers(1, 1),
  rotation: z.number().catch(0),
  texCoord: z.int().optional().catch(undefined),
})
const useSchema = optional({
  index: z.int(),
  texCoord: z.int().catch(0),
  extensions: optional({ KHR_texture_transform: moveSchema }),
})
export const materialSchema = z.object({
  name: z.string().min(1).catch('Material'),
  pbrMetallicRoughness: optional({
    baseColorFactor: numbers(1, 1, 1, 1),
    baseColorTexture: useSchema,
    roughnessFactor: z.number().catch(1),
  }),
  normalTexture: useSchema,
  emissiveFactor: numbers(0, 0, 0),
  emissiveTexture: useSchema,
  alphaMode: z.string().catch('OPAQUE'),
})
export type Material = z.output<typeof materialSchema>
export type TextureUse = NonNullable<z.output<typeof useSchema>>

/** A transform may name a set in place of its texture's. */
export const uvSetOf = ({ texCoord, extensions }: TextureUse): number =>
  extensions?.KHR_texture_transform?.texCoord ?? texCoord

export function moveOf(use: TextureUse | undefined): { offset: number[]; scale: number[]; rotation: number } {
  const { offset = [0, 0], scale = [1, 1], rotation = 0 } = use?.extensions?.KHR_texture_transform ?? {}
  return { offset, scale, rotation }
}
