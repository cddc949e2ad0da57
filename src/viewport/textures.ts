import { CompressedTexture, type Material, ShaderMaterial, Texture } from 'three'
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js'

/** Bigger textures are scaled down to this for display, which a phone's GPU can hold. Exports keep the originals. */
const LARGEST_TEXTURE = 2048

export function texturesOf(materials: readonly Material[]): Set<Texture> {
  const valuesOf = (material: Material): unknown[] =>
    material instanceof ShaderMaterial
      ? Object.values(material.uniforms).map(({ value }) => value)
      : Object.values(material)
  return new Set(materials.flatMap(valuesOf).filter((value) => value instanceof Texture))
}

/** A material does without a texture that cannot be read, whose index is added to `failed`. */
export function forgiveTextures(parser: GLTFParser, failed: Set<number>): GLTFLoaderPlugin {
  const getDependency = parser.getDependency.bind(parser)
  const getTexture = async (index: number): Promise<Texture | null> => {
    try {
      const texture = await getDependency('texture', index)
      if (texture) return texture
    } catch {
      // The loader gives null for some faults, and throws for others.
    }
    failed.add(index)
    return null
  }
  parser.getDependency = (type, index) => (type === 'texture' ? getTexture(index) : getDependency(type, index))
  return { name: 'forgive-textures' }
}

export async function shrinkForDisplay(texture: Texture): Promise<void> {
  if (texture instanceof CompressedTexture) return dropLargeLevels(texture)
  const image = texture.image as ImageBitmap | HTMLImageElement
  const share = LARGEST_TEXTURE / Math.max(image.width, image.height)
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
