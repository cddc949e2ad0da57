import { type ChosenFile, chosenFile } from '../editor/reader.ts'
import { isClutter, MOST_FILES } from '../formats/archive/given-files.ts'

/** What was dropped, with all that is in any folders. Call it during the event, after which the items are gone. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<ChosenFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? [])
  if (!entries.some((entry) => entry.isDirectory)) return [...files].map((file) => chosenFile(file))
  const found: ChosenFile[] = []
  for (const entry of entries) {
    if (found.length > MOST_FILES) break
    if (entry.isDirectory) {
      const children = await childrenOf(entry as FileSystemDirectoryEntry)
      for (const child of children) if (!isClutter(child.name)) entries.push(child)
    } else {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))
      found.push(chosenFile(file, entry.fullPath.slice(1)))
    }
  }
  if (found.length === 0) throw new Error('That folder is empty.')
  return found
}

/** A browser lists a folder a hundred entries at a time. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const children: FileSystemEntry[] = []
  while (true) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return children
    children.push(...batch)
  }
}
