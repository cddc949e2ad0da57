/** Gives repeats a suffix, `Hand_2`, but never one that makes a name which is in the list. Earlier names win. */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set(names)
  const lastSuffixes = new Map<string, number>()
  return names.map((name) => {
    let suffix = lastSuffixes.get(name) ?? 0
    do suffix++
    while (suffix > 1 && taken.has(`${name}_${suffix}`))
    lastSuffixes.set(name, suffix)
    const unique = suffix > 1 ? `${name}_${suffix}` : name
    taken.add(unique)
    return unique
  })
}
