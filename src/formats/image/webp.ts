/** Four bytes a pixel. The decoder is loaded only when it is needed. */
export async function decodeWebp(bytes: Uint8Array): Promise<Uint8Array> {
  const [{ default: decode, init }, { default: wasmUrl }] = await Promise.all([
    import('@jsquash/webp/decode.js'),
    // Inlined, as Node cannot fetch a file.
    import('@jsquash/webp/codec/dec/webp_dec.wasm?url&inline'),
  ])
  // A decoder's memory never shrinks, so each image has a new one.
  await init({ locateFile: () => wasmUrl })
  const { data } = await decode(new Uint8Array(bytes).buffer)
  return new Uint8Array(data.buffer)
}
