/** Of unit length, and each on the side of the one before, so that their numbers can be treated as curves. */
export function unbrokenRotations(rotations: ArrayLike<number>): Float64Array {
  const out = Float64Array.from(rotations)
  for (let at = 0; at < out.length; at += 4) {
    let [squaredLength, alongLast] = [0, 0]
    for (let i = at; i < at + 4; i++) {
      squaredLength += out[i] ** 2
      if (at > 0) alongLast += out[i] * out[i - 4]
    }
    const scale = (alongLast < 0 ? -1 : 1) / Math.sqrt(squaredLength)
    for (let i = at; i < at + 4; i++) out[i] *= scale
  }
  return out
}
