/** What is wrong with a file, worded to follow "Cannot open NAME: ". */
export class FileFault extends Error {}

/** Runs a reader, and puts the file's name to any fault that it finds. */
export async function namingFile<Result>(fileName: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read()
  } catch (error) {
    throw error instanceof FileFault ? new Error(`Cannot open "${fileName}": ${error.message}.`) : error
  }
}

/** Text from a file, quoted and cut short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text)
}
