// The document as it is stored, in a project file or in the browser: its version and its migrations.
import { z } from 'zod'
import type { ProjectDocument } from './document.ts'
import { documentSchema } from './document-schema.ts'
import { parseOrExplain } from './fields.ts'

/** The first takes a document from version 1 to version 2, and so on. A released one is never changed. */
const MIGRATIONS: readonly ((document: unknown) => unknown)[] = []
const VERSION = MIGRATIONS.length + 1
const FORMAT = 'bunraku'

export interface SavedDocument {
  format: typeof FORMAT
  version: number
  document: ProjectDocument
}

const envelope = z.object({ format: z.literal(FORMAT), version: z.int().min(1), document: z.unknown() })

export function toSaved(document: ProjectDocument): SavedDocument {
  return { format: FORMAT, version: VERSION, document }
}

/** Brings a stored document of any earlier version up to this one, and checks its shape. */
export function fromSaved(saved: unknown, title: string): ProjectDocument {
  const { version, document } = parseOrExplain(envelope, saved, `${title} is not a Bunraku project`)
  if (version > VERSION) {
    throw new Error(`${title} was saved by a newer Bunraku (format ${version}; this one reads up to ${VERSION}).`)
  }
  const migrated = MIGRATIONS.slice(version - 1).reduce((earlier, migrate) => migrate(earlier), document)
  return parseOrExplain(documentSchema, migrated, `${title} is damaged`)
}
