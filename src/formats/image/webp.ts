// Inlined, as Node cannot fetch a file and a worker should not have to find one.
import wasmUrl from '@jsquash/webp/codec/dec/webp_dec.wasm?url&inline'
import decode, { init } from '@jsquash/webp/decode.js'

/** Four bytes a pixel. */
export async function decodeWebp(bytes: Uint8Array): Promise<Uint8Array> {
  // A decoder's memory never shrinks, so each image has a new one.
  await init({ locateFile: () => wasmUrl })
  const { data } = await decode(new Uint8Array(bytes).buffer)
  return new Uint8Array(data.buffer)
}
