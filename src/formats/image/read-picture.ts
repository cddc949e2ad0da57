import { type ImageMeta, imageMeta } from 'image-meta'
import { FileFault } from '../file-fault.ts'
import { checkByteCount } from '../gltf/container.ts'
import { signatureOf } from '../signatures.ts'
import { checkJpegEnds, withoutExif } from './jpeg.ts'
import { decodePng } from './png.ts'
import { decodeWebp } from './webp.ts'

const MOST_PIXELS_A_SIDE = 8192

export interface Picture {
  width: number
  height: number
  /** Four bytes a pixel, from the top row down. A JPEG is opaque, so it is not decoded and has none. */
  rgba?: Uint8Array
  /** How the stored pixels are turned for showing, from 1 to 8 as in EXIF. */
  orientation: number
  /** The file to use as a texture. */
  texture: Uint8Array
}

const READERS: Record<string, (bytes: Uint8Array, header: ImageMeta) => Promise<Partial<Picture>>> = {
  'image/png': async (bytes) => ({ rgba: decodePng(bytes) }),
  'image/webp': async (bytes) => ({ rgba: await decodeWebp(bytes) }),
  'image/jpeg': async (bytes, { orientation = 1 }) => {
    checkJpegEnds(bytes)
    // Browsers turn a texture as its EXIF says and engines do not, so the mesh is turned instead.
    return orientation > 1 && orientation <= 8 ? { orientation, texture: withoutExif(bytes) } : {}
  },
}

/** Reads a PNG, a JPEG or a WebP. The bytes decide which it is. */
export async function readPicture(bytes: Uint8Array): Promise<Picture> {
  if (bytes.length === 0) throw new FileFault('it is empty')
  checkByteCount(bytes.length)
  const signature = signatureOf(bytes)
  const read = READERS[signature?.imageType ?? '']
  if (!signature || !read) {
    throw new FileFault(`it is ${signature ? `${signature.kind}, ` : ''}not a PNG, JPEG or WebP image`)
  }
  try {
    const header = imageMeta(bytes)
    checkHeader(header)
    return {
      width: header.width,
      height: header.height,
      orientation: 1,
      texture: bytes,
      ...(await read(bytes, header)),
    }
  } catch (cause) {
    throw cause instanceof FileFault
      ? cause
      : new FileFault(`it is ${signature.kind} that is damaged or cut off`, { cause })
  }
}

function checkHeader({ width, height, type, animated }: ImageMeta): void {
  if (height === 0) throw new FileFault('it has no pixels')
  if (Math.max(width, height) > MOST_PIXELS_A_SIDE) {
    throw new FileFault(`it is ${width} by ${height} pixels, and the limit is ${MOST_PIXELS_A_SIDE} each way`)
  }
  if (type === 'webp' && animated) throw new FileFault('it is an animated WebP. Save one frame of it as a still image')
}
