// Names, counts and numbers as panels write them. The headset's font has no ellipsis, so a cut is marked by two dots.

/** Such as "1 key" or "3 keys". */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

export const secondsLabel = (seconds: number): string => `${seconds.toFixed(2)} s`

/** Going through a number again drops the sign of "-0.000". */
export const numberText = (value: number, decimals: number): string => Number(value.toFixed(decimals)).toFixed(decimals)

const lettersOf = (text: string): string[] => [...text.normalize()]

export const firstLetters = (text: string, mostLetters: number): string =>
  lettersOf(text).slice(0, mostLetters).join('')

/** A joint's name for a small button. Names differ most toward their ends, as in "mixamorig:LeftHand". */
export function shortLabel(name: string, mostLetters = 18): string {
  const letters = lettersOf(name)
  return letters.length > mostLetters ? `..${letters.slice(2 - mostLetters).join('')}` : name
}

/** The names of files and clips may differ at either end, so it is the middle that gives way. */
export function shortened(name: string, mostLetters: number): string {
  const letters = lettersOf(name)
  if (letters.length <= mostLetters) return name
  const kept = (mostLetters - 2) / 2
  return `${letters.slice(0, Math.floor(kept)).join('')}..${letters.slice(-Math.ceil(kept)).join('')}`
}
