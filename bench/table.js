const figure = (value, unit) => `${Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString('en')} ${unit}`.trim()

const verdict = (isMet) => (isMet ? 'met' : '**missed**')

/** A row for work that must be at least `goal` times as fast as its peer. */
export const fasterRow = (work, [ours, peers], unit, goal) => [
  work,
  figure(ours, unit),
  figure(peers, unit),
  `${(peers / ours).toFixed(1)} times as fast`,
  `${goal}: ${verdict(peers / ours >= goal)}`,
]

/** A row for work that may cost at most `goal` times what its smaller peer does. */
export const growthRow = (work, [large, usual], unit, goal) => [
  work,
  figure(large, unit),
  figure(usual, unit),
  `${(large / usual).toFixed(1)} times as much`,
  `${goal}: ${verdict(large / usual <= goal)}`,
]

/** A row for a figure that must be under `limit`, or be nothing if that is zero. */
export const limitRow = (work, value, unit, limit) => [
  work,
  figure(value, unit),
  '',
  '',
  `${limit ? limit.toLocaleString('en') : 'none'}: ${verdict(value === 0 || value < limit)}`,
]

/** A row with no peer and no goal. */
export const plainRow = (work, value, unit) => [work, figure(value, unit), '', '', '']

export function printTable(title, rows) {
  const lines = [[title, 'measured', 'peer', 'ratio', 'goal'], Array(5).fill('---'), ...rows]
  console.log(`\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`)
}
