// A `.bunraku` file is a zip: `project.json`, `models/ID.glb`, `samples/ID.f32` and `sounds/ID`.
import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from 'fflate'
import { type Assets, assetsUsedBy } from '../document/assets.ts'
import type { AssetId, ProjectDocument } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { fromSaved, toSaved } from '../document/saved-document.ts'

const DOCUMENT_PATH = 'project.json'
const MARKS_PATH = 'marks.txt'
const modelPath = (id: AssetId): string => `models/${id}.glb`
const samplesPath = (id: AssetId): string => `samples/${id}.f32`
const soundPath = (id: AssetId): string => `sounds/${id}`

/** A document and the bytes of its assets, from a file or from the browser's storage. Neither has been checked. */
export interface StoredProject {
  document: ProjectDocument
  bytesOf(id: AssetId): Uint8Array | undefined
}

/** `marks` name the latest states of a project that devices share through the link. */
export function writeProjectFile(document: ProjectDocument, assets: Assets, marks?: readonly string[]): Uint8Array {
  const { models, samples, sounds } = assetsUsedBy(document)
  const entries: Zippable = { [DOCUMENT_PATH]: strToU8(JSON.stringify(toSaved(document))) }
  if (marks) entries[MARKS_PATH] = strToU8(marks.join('\n'))
  // Textures and samples hardly shrink, and trying would stall a headset for seconds.
  for (const id of models) entries[modelPath(id)] = [assets.bytes(id), { level: 0 }]
  for (const id of samples) entries[samplesPath(id)] = [assets.bytes(id), { level: 0 }]
  for (const id of sounds) entries[soundPath(id)] = [assets.bytes(id), { level: 0 }]
  return zipSync(entries)
}

export function readProjectFile(fileName: string, bytes: Uint8Array): StoredProject & { marks: string[] } {
  const entries = unzip(fileName, bytes)
  const json = entries.get(DOCUMENT_PATH)
  if (!json) throw new Error(`${fileName} is a zip, but not a Bunraku project: it has no ${DOCUMENT_PATH}.`)
  return {
    document: fromSaved(parseJson(fileName, json), fileName),
    marks: strFromU8(entries.get(MARKS_PATH) ?? new Uint8Array()).split('\n'),
    bytesOf: (id) => entries.get(modelPath(id)) ?? entries.get(samplesPath(id)) ?? entries.get(soundPath(id)),
  }
}

function unzip(fileName: string, bytes: Uint8Array): Map<string, Uint8Array> {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) {
    throw new Error(`${fileName} is not a Bunraku project: it does not begin as one. Is its name right?`)
  }
  let unpackedBytes = 0
  const isWithinLimit = ({ originalSize }: { originalSize: number }): boolean => {
    unpackedBytes += originalSize
    return unpackedBytes <= LIMITS.projectBytes
  }
  let entries: Record<string, Uint8Array>
  try {
    entries = unzipSync(bytes, { filter: isWithinLimit })
  } catch (cause) {
    throw new Error(`${fileName} is cut off or damaged: its contents cannot be unpacked.`, { cause })
  }
  if (unpackedBytes > LIMITS.projectBytes) {
    throw new Error(`${fileName} unpacks to more than the limit of ${LIMITS.projectBytes / 2 ** 20} MB.`)
  }
  return new Map(Object.entries(entries))
}

function parseJson(fileName: string, json: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(json))
  } catch (cause) {
    throw new Error(`${fileName} is damaged: its ${DOCUMENT_PATH} is not JSON.`, { cause })
  }
}
