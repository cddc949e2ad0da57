// Small files of one thing each, such as a motion layer or a pose.

import type { z } from 'zod'
import { parseOrExplain } from '../document/fields.ts'
import { safeFileName } from './file-name.ts'

const MOST_MEGABYTES = 4

/** `what` is as in "a pose". */
export async function readJsonFile<Thing>(file: File, schema: z.ZodType<Thing>, what: string): Promise<Thing> {
  const { name, size } = file
  if (size > MOST_MEGABYTES * 2 ** 20) throw new Error(`${name} is over ${MOST_MEGABYTES} MB, too big for ${what}.`)
  const bytes = await file.arrayBuffer()
  let json: unknown
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch (error) {
    const cause = (error as Error).message.replace(/[\s\p{Cc}]+/gu, ' ').replace(/\.$/, '')
    throw new Error(`${name} is not valid JSON in UTF-8: ${cause}.`)
  }
  return parseOrExplain(schema, json, `${name} is not ${what}`)
}

export interface WrittenFile {
  fileName: string
  bytes: Uint8Array
}

export function writeJsonFile(thing: { name: string }, kind: string, indent?: number): WrittenFile {
  return {
    fileName: `${safeFileName(thing.name)}.${kind}.json`,
    bytes: new TextEncoder().encode(`${JSON.stringify(thing, null, indent)}\n`),
  }
}
