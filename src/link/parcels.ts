// A message with assets, over a WebSocket: the bytes go first, in binary frames, and then the JSON that names them.

import { z } from 'zod'
import { assetIdsOf } from '../document/assets.ts'
import type { AssetId, ProjectDocument } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { joined } from '../math/typed-arrays.ts'

const FRAME_BYTES = 2 ** 20

export type Frame = string | Uint8Array
export type AssetBytes = ReadonlyMap<AssetId, Uint8Array>

export interface Parcel<Message> {
  message: Message
  assets: AssetBytes
}

/** An id becomes part of a name in the project's zip. */
export const idSchema = z.string().regex(/^[\w-]{1,64}$/, 'an id is at most 64 letters, digits, - and _')

const labelSchema = z.strictObject({ message: z.unknown(), sizes: z.array(z.tuple([idSchema, z.int().min(0)])) })

/** What a document needs, for somebody who has `known`. */
export function assetsBeyond(
  known: readonly AssetId[],
  document: ProjectDocument,
  source: { bytes(id: AssetId): Uint8Array },
): AssetBytes {
  const had = new Set(known)
  return new Map(assetIdsOf(document).flatMap((id) => (had.has(id) ? [] : [[id, source.bytes(id)]])))
}

export function framesOf(message: unknown, assets: AssetBytes = new Map()): Frame[] {
  const bytes = joined(Uint8Array, [...assets.values()])
  const frames: Frame[] = []
  for (let at = 0; at < bytes.length; at += FRAME_BYTES) frames.push(bytes.subarray(at, at + FRAME_BYTES))
  return [...frames, JSON.stringify({ message, sizes: [...assets].map(([id, { length }]) => [id, length]) })]
}

/** For one connection. What it returns gives a parcel at its last frame, and throws at a malformed one. */
export function parcelReader(): (frame: Frame) => Parcel<unknown> | null {
  let [pieces, byteCount]: [Uint8Array[], number] = [[], 0]
  return (frame) => {
    if (typeof frame !== 'string') {
      byteCount += frame.length
      if (byteCount > LIMITS.projectBytes) throw new Error('It is larger than a project may be.')
      pieces.push(frame)
      return null
    }
    const bytes = joined(Uint8Array, pieces)
    ;[pieces, byteCount] = [[], 0]
    const { message, sizes } = labelSchema.parse(JSON.parse(frame))
    if (sizes.reduce((sum, [, size]) => sum + size, 0) !== bytes.length) throw new Error('Its assets are cut off.')
    const assets = new Map<AssetId, Uint8Array>()
    let at = 0
    for (const [id, size] of sizes) {
      assets.set(id, bytes.slice(at, at + size))
      at += size
    }
    return { message, assets }
  }
}
