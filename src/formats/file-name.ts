export const baseNameOf = (fileName: string): string => fileName.split(/[\\/]/).at(-1) ?? fileName

/** In lower case, with no dot. Empty where there is none. */
export function extensionOf(fileName: string): string {
  return /\.([^.]*)$/.exec(baseNameOf(fileName))?.[1].toLowerCase() ?? ''
}

/** The name without its folders or its extension. */
export function stemOf(fileName: string): string {
  return baseNameOf(fileName).replace(/\.[^.]*$/, '') || 'Untitled'
}

/** With a dash for each character that some system forbids in a file's name, and for a dot that would hide it. */
export const safeFileName = (name: string): string => name.trim().replace(/[\\/:*?"<>|\p{Cc}]|^\./gu, '-')

/** For sorting as a person would, with "Take 2" before "Take 10". */
export const compareNames = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true })
