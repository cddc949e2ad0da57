// Finding and giving names. A name that is not there is an error that lists the names that are.

const MOST_NAMES_LISTED = 16
const LONGEST_QUOTE = 24

export function findNamed<Item extends { name: string }>(items: readonly Item[], name: string, what: string): Item {
  const item = items.find((other) => other.name === name)
  if (item) return item
  // Of many names, those that it may be a slip for must not be left out.
  const isAlike = (other: Item): number => Number(other.name.toLowerCase().includes(name.toLowerCase()))
  const likeliest = items.length > MOST_NAMES_LISTED ? items.toSorted((a, b) => isAlike(b) - isAlike(a)) : items
  const listed = likeliest.slice(0, MOST_NAMES_LISTED).map((other) => cutShort(other.name))
  const choices = items.length > 0 ? `There are: ${listed.join(', ')}${items.length > listed.length ? ', …' : '.'}` : ''
  throw new Error(`There is no ${what} "${cutShort(name)}". ${choices}`.trim())
}

const cutShort = (name: string): string => (name.length > LONGEST_QUOTE ? `${name.slice(0, LONGEST_QUOTE)}…` : name)

/** `wanted`, or the first of "wanted 2", "wanted 3" and so on that is free. */
export function freeName(items: readonly { name: string }[], wanted: string): string {
  const taken = new Set(items.map(({ name }) => name))
  let name = wanted
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`
  return name
}

/** `what` is as in "an actor". */
export function checkNameIsFree(others: readonly { name: string }[], name: string, what: string): void {
  if (others.some((other) => other.name === name)) throw new Error(`There is already ${what} named "${name}".`)
}
