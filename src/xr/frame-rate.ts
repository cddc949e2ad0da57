/** Any faster leaves a phone's GPU no time to spare. */
const FASTEST_HERTZ = 90

/** A headset lists its rates in no set order. False leaves the rate as it is. */
export function chooseFrameRate(supported: ArrayLike<number>): number | false {
  const easy = Array.from(supported).filter((rate) => Math.round(rate) <= FASTEST_HERTZ)
  return easy.length > 0 && Math.max(...easy)
}
