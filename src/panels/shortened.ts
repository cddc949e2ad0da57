/** Long names tend to differ at their ends, so it is the middle that gives way. The headset's font has no ellipsis. */
export function shortened(name: string, mostLetters: number): string {
  const letters = [...name.normalize()]
  if (letters.length <= mostLetters) return name
  const kept = (mostLetters - 2) / 2
  return `${letters.slice(0, Math.floor(kept)).join('')}..${letters.slice(-Math.ceil(kept)).join('')}`
}
