import { strFromU8 } from 'fflate'

const SIGNATURES: readonly { start: RegExp; kind: string; imageType?: string }[] = [
  { start: /^\x89PNG/, kind: 'a PNG image', imageType: 'image/png' },
  { start: /^\xff\xd8\xff/, kind: 'a JPEG image', imageType: 'image/jpeg' },
  { start: /^RIFF.{4}WEBP/s, kind: 'a WebP image', imageType: 'image/webp' },
  { start: /^.{4}ftypavi[fs]/s, kind: 'an AVIF image', imageType: 'image/avif' },
  { start: /^\xabKTX 20/, kind: 'a KTX2 texture', imageType: 'image/ktx2' },
  { start: /^(Kaydara FBX Binary|; FBX)/, kind: 'an FBX file' },
  { start: /^PK/, kind: 'a zip archive' },
  { start: /^BLENDER/, kind: 'a Blender file' },
  { start: /^(\xef\xbb\xbf)?\s*HIERARCHY/i, kind: 'a BVH motion' },
  { start: /^(\xef\xbb\xbf)?\s*</, kind: 'a web page or other markup' },
  { start: /^version https:\/\/git-lfs/, kind: 'a Git LFS pointer' },
  { start: /^(\xff\xfe|\xfe\xff)/, kind: 'UTF-16 text' },
]

/** What the first bytes say that a file is. */
export function signatureOf(bytes: Uint8Array): { kind: string; imageType?: string } | undefined {
  const head = strFromU8(bytes.subarray(0, 64), true)
  return SIGNATURES.find(({ start }) => start.test(head))
}
