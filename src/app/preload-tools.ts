import { CHUNK_LIST } from './chunk-list.ts'

type Chunks = Record<string, { file: string; imports?: string[] }>

/**
 * Fetches the code that the page would load only when it is needed, without running it. With no service worker,
 * a tool would otherwise fail once the server has stopped or been updated.
 */
export async function preloadTools(): Promise<void> {
  const chunks: Chunks = await (await fetch(new URL(CHUNK_LIST, document.baseURI))).json()
  const wanted = new Set(Object.keys(chunks).filter((source) => /^src\/.*\.tsx?$/.test(source)))
  for (const source of wanted) for (const other of chunks[source].imports ?? []) wanted.add(other)
  for (const source of wanted) {
    const link = { rel: 'modulepreload', href: chunks[source].file, fetchPriority: 'low' }
    document.head.append(Object.assign(document.createElement('link'), link))
  }
}
