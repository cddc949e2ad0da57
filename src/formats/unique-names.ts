/**
 * Gives repeats a suffix, `Hand_2`, but never one that makes a name which is in the list. The place of lowest rank keeps
 * a name, and among equals the first.
 */
export function uniqueNames(names: readonly string[], rankOf: (place: number) => number = () => 0): string[] {
  const taken = new Set(names)
  const lastSuffixes = new Map<string, number>()
  const uniques = [...names]
  for (const place of [...names.keys()].sort((a, b) => rankOf(a) - rankOf(b))) {
    const name = names[place]
    let suffix = lastSuffixes.get(name) ?? 0
    do suffix++
    while (suffix > 1 && taken.has(`${name}_${suffix}`))
    lastSuffixes.set(name, suffix)
    if (suffix > 1) uniques[place] = `${name}_${suffix}`
    taken.add(uniques[place])
  }
  return uniques
}
