// The encoder's own choice of H.264 level leaves out the frame rate, and so is too low for 1080p at 60.
import type { FilmSettings } from './filming.ts'

const BLOCK_PIXELS = 16

/**
 * From table A-1 of the standard: ten times the level, then its most blocks in a second and in a frame. From level 3 up,
 * each allows a higher bit rate than is asked for at its largest frame.
 */
const LEVELS = [
  [30, 40_500, 1620],
  [31, 108_000, 3600],
  [32, 216_000, 5120],
  [40, 245_760, 8192],
  [42, 522_240, 8704],
  [50, 589_824, 22_080],
  [51, 983_040, 36_864],
  [52, 2_073_600, 36_864],
  [60, 4_177_920, 139_264],
  [61, 8_355_840, 139_264],
  [62, 16_711_680, 139_264],
]

/** The codec string of the lowest level that holds a film. `vendor` is the browser's. */
export function h264CodecOf({ width, height, fps }: FilmSettings, vendor = ''): string {
  const sides = [width, height].map((pixels) => Math.ceil(pixels / BLOCK_PIXELS))
  const blocks = sides[0] * sides[1]
  const holds = ([, inSecond, inFrame]: number[]): boolean =>
    blocks * fps <= inSecond && blocks <= inFrame && Math.max(...sides) ** 2 <= 8 * inFrame
  const [level] = LEVELS.find(holds) ?? LEVELS[LEVELS.length - 1]
  // WebKit's encoder stalls in the High profile, so it gets Constrained Baseline, as mediabunny would give it.
  return `avc1.${/apple/i.test(vendor) ? '4240' : '6400'}${level.toString(16)}`
}
