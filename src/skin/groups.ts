/** Numbers the groups that `count` items fall into once `joinAll` has joined pairs of them, in order of first item. */
export function groupsOf(
  count: number,
  joinAll: (join: (a: number, b: number) => void) => void,
): { groupOf: Int32Array; count: number } {
  const leaders = new Int32Array(count).map((_, item) => item)
  const leaderOf = (item: number) => {
    let leader = item
    while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]]
    return leader
  }
  joinAll((a, b) => {
    const first = leaderOf(a)
    const second = leaderOf(b)
    leaders[Math.max(first, second)] = Math.min(first, second)
  })
  const groupOf = new Int32Array(count)
  let groups = 0
  for (let item = 0; item < count; item++) groupOf[item] = leaders[item] === item ? groups++ : groupOf[leaders[item]]
  return { groupOf, count: groups }
}
