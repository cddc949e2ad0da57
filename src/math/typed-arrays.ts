/** The same memory, not a copy. */
export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength)

/** Lists of numbers, one after another in a new array. */
export function joined<Numbers extends Uint8Array | Float32Array | Float64Array>(
  Storage: new (length: number) => Numbers,
  lists: readonly ArrayLike<number>[],
): Numbers {
  const all = new Storage(lists.reduce((sum, { length }) => sum + length, 0))
  let at = 0
  for (const list of lists) {
    all.set(list, at)
    at += list.length
  }
  return all
}
