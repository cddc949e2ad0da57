import { CompressedTexture, type Material, ShaderMaterial, Texture } from 'three'
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { sumOf } from './budget.ts'

/** Bigger textures are scaled down to this for display, which a phone's GPU can hold. Exports keep the originals. */
const LARGEST_TEXTURE = 2048

export function texturesOf(materials: readonly Material[]): Set<Texture> {
  const valuesOf = (material: Material): unknown[] =>
    material instanceof ShaderMaterial
      ? Object.values(material.uniforms).map(({ value }) => value)
      : Object.values(material)
  return new Set(materials.flatMap(valuesOf).filter((value) => value instanceof Texture))
}

/**
 * A material does without a texture that cannot be read, whose index is added to `failed`. Each is scaled down before
 * the next is read, as one of 8K takes 256 MB.
 */
export function forgiveTextures(parser: GLTFParser, failed: Set<number>): GLTFLoaderPlugin {
  const getDependency = parser.getDependency.bind(parser)
  const getTexture = async (index: number): Promise<Texture | null> => {
    try {
      const texture = await getDependency('texture', index)
      if (texture) {
        const { image } = texture
        await shrinkForDisplay(texture)
        if (texture.image !== image) image.close?.()
        return texture
      }
    } catch {
      // The loader gives null for some faults, and throws for others.
    }
    failed.add(index)
    return null
  }
  let latest: Promise<Texture | null> = Promise.resolve(null)
  parser.getDependency = (type, index) => {
    if (type !== 'texture') return getDependency(type, index)
    latest = latest.then(() => getTexture(index))
    return latest
  }
  return { name: 'forgive-textures' }
}

/** Halves the largest of them until they fit. Compressed ones take far less room, and are left alone. */
export async function shrinkTogether(textures: readonly Texture[], mostTexels: number): Promise<void> {
  const plain = textures.filter((texture) => !(texture instanceof CompressedTexture))
  const images = [...new Set(plain.map(({ image }) => image as ImageBitmap))]
  const texelsAt = (largest: number): number =>
    sumOf(images, ({ width, height }) => width * height * Math.min(largest / Math.max(width, height), 1) ** 2)
  let largest = LARGEST_TEXTURE
  while (texelsAt(largest) > mostTexels) largest /= 2
  for (const texture of plain) await shrinkForDisplay(texture, largest)
}

export async function shrinkForDisplay(texture: Texture, largest = LARGEST_TEXTURE): Promise<void> {
  if (texture instanceof CompressedTexture) return dropLargeLevels(texture)
  const image = texture.image as ImageBitmap | HTMLImageElement
  const share = largest / Math.max(image.width, image.height)
  if (!(share < 1) || 'data' in image) return
  texture.image = await createImageBitmap(image, {
    resizeWidth: Math.ceil(image.width * share),
    resizeHeight: Math.ceil(image.height * share),
    resizeQuality: 'high',
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  })
}

/** Compressed pixels cannot be scaled, but most files hold smaller copies. A GPU takes only whole blocks of four. */
function dropLargeLevels(texture: CompressedTexture): void {
  const first = texture.mipmaps.findIndex(({ width, height }) => Math.max(width, height) <= LARGEST_TEXTURE)
  if (first <= 0) return
  const { width, height } = texture.mipmaps[first]
  if (width % 4 !== 0 || height % 4 !== 0) return
  texture.mipmaps = texture.mipmaps.slice(first)
  texture.image = { width, height }
}
