import type { Stroke } from '../document/saved-pose.ts'

/** Each line is x and y by turns, in hundredths of the picture. */
function drawn(side: Stroke['side'], ...lines: number[][]): Stroke[] {
  return lines.map((line) => ({
    side,
    points: line.flatMap((x, at): Stroke['points'] => (at % 2 ? [] : [[x / 100, line[at + 1] / 100]])),
  }))
}

const box = drawn(
  'centre',
  [50, 10, 85, 30, 85, 70, 50, 90, 15, 70, 15, 30, 50, 10],
  [15, 30, 50, 50, 85, 30],
  [50, 50, 50, 90],
)

/** For what has no stick figure, or none yet. */
export const FILE_PICTURES = {
  folder: drawn('left', [10, 80, 10, 20, 38, 20, 48, 32, 90, 32, 90, 80, 10, 80]),
  layer: drawn('right', [5, 65, 18, 62, 28, 20, 36, 18, 50, 72, 58, 78, 72, 58, 82, 65, 95, 65]),
  sound: drawn('right', [14, 42, 14, 58], [32, 28, 32, 72], [50, 12, 50, 88], [68, 34, 68, 66], [86, 44, 86, 56]),
  image: drawn('centre', [10, 18, 90, 18, 90, 82, 10, 82, 10, 18], [10, 72, 36, 42, 56, 66, 70, 54, 90, 72]),
  other: box,
}
