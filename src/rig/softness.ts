// A soft chain eases into its full reach, so that it does not snap straight.

/** The distance that a chain spans when asked for `distance`. Over the last `softness` of its reach it falls behind. */
export function softenedDistance(distance: number, reach: number, softness: number): number {
  const softRange = softness * reach
  const beyond = distance - (reach - softRange)
  return softRange > 0 && beyond > 0 ? reach - softRange * Math.exp(-beyond / softRange) : distance
}

/** A soft chain is never quite straight. This many soft ranges out, it is as good as. */
const MOST_SOFT_RANGES = 8

/** The distance that is softened to `span`. */
export function distanceSoftenedTo(span: number, reach: number, softness: number): number {
  const softRange = softness * reach
  if (!(softRange > 0 && span > reach - softRange)) return span
  return reach - softRange + softRange * Math.min(-Math.log(Math.max(reach - span, 0) / softRange), MOST_SOFT_RANGES)
}
