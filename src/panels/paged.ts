import { button, type Row } from './items.ts'

/** One page of some things, and a row that turns to the others if there are any. */
export function paged<Thing>(
  id: string,
  things: readonly Thing[],
  length: number,
  wanted: number,
  turnTo: (page: number) => void,
): { shown: Thing[]; turner: Row[] } {
  const count = Math.max(Math.ceil(things.length / length), 1)
  const page = Math.min(wanted, count - 1)
  const turn = (label: string, step: number) =>
    button({
      id: `${id}${label}`,
      label,
      tip: `Show the ${label.toLowerCase()} ${length}.`,
      run: () => turnTo((page + step + count) % count),
    })
  const place = { kind: 'note', id: `${id}Page`, text: `${page + 1} of ${count}` } as const
  return {
    shown: things.slice(page * length, (page + 1) * length),
    turner: count > 1 ? [{ id: `${id}Pages`, items: [turn('Previous', -1), place, turn('Next', 1)] }] : [],
  }
}
