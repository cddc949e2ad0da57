/** The rounding of single precision. */
const NEGLIGIBLE_TURN = 3e-7

/** Of two axes, each given by where it starts. */
const dot = (a: Float64Array, aAt: number, b: Float64Array, bAt: number): number =>
  a[aAt] * b[bAt] + a[aAt + 1] * b[bAt + 1] + a[aAt + 2] * b[bAt + 2]

/** Turns a child by what takes its parent's reduced matrix to the exact one. Both are evenly scaled, and alike. */
export function turnBackBy(
  reduced: Float64Array,
  exact: Float64Array,
  parentAt: number,
  locals: Float64Array,
  turnAt: number,
): void {
  const [xAt, yAt, zAt] = [parentAt, parentAt + 3, parentAt + 6]
  // The quaternion of one's transpose times the other, at some length. Its turn is slight, so `w` is far from zero.
  const x = dot(reduced, zAt, exact, yAt) - dot(reduced, yAt, exact, zAt)
  const y = dot(reduced, xAt, exact, zAt) - dot(reduced, zAt, exact, xAt)
  const z = dot(reduced, yAt, exact, xAt) - dot(reduced, xAt, exact, yAt)
  let w = dot(exact, xAt, exact, xAt)
  for (let at = parentAt; at < parentAt + 9; at++) w += reduced[at] * exact[at]
  if (x * x + y * y + z * z <= (NEGLIGIBLE_TURN * w) ** 2) return

  const ownX = locals[turnAt]
  const ownY = locals[turnAt + 1]
  const ownZ = locals[turnAt + 2]
  const ownW = locals[turnAt + 3]
  const length = Math.sqrt((x * x + y * y + z * z + w * w) * (ownX * ownX + ownY * ownY + ownZ * ownZ + ownW * ownW))
  locals[turnAt] = Math.fround((w * ownX + x * ownW + y * ownZ - z * ownY) / length)
  locals[turnAt + 1] = Math.fround((w * ownY + y * ownW + z * ownX - x * ownZ) / length)
  locals[turnAt + 2] = Math.fround((w * ownZ + z * ownW + x * ownY - y * ownX) / length)
  locals[turnAt + 3] = Math.fround((w * ownW - x * ownX - y * ownY - z * ownZ) / length)
}
