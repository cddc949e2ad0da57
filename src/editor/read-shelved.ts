import { OpenProject } from '../project/open-project.ts'
import { readAssets } from '../project/read-assets.ts'
import { readStored, type StoredWork } from '../storage/project-store.ts'
import type { Reader } from './reader.ts'
import type { Notice } from './session.ts'

export interface ShelvedProject {
  project: OpenProject
  stored: StoredWork | null
  /** What the person should know as it opens. */
  notice?: Notice
}

/** A take that was cut short comes back with it, as one undo step. */
export async function readShelved(
  id: string,
  { readModel }: Pick<Reader, 'readModel'>,
): Promise<ShelvedProject | undefined> {
  const stored = await readStored(id)
  if (!stored) return undefined
  const { document, name, abandonedTake: take, isBeingRecorded } = stored
  const assets = await readAssets(stored, name, readModel)
  const asStored = { project: new OpenProject(document, assets), stored }
  const warning = (text: string): Notice => ({ tone: 'warning', text })
  if (isBeingRecorded)
    return { ...asStored, notice: warning('Another tab is recording into this project. Changes here will be a copy.') }
  if (!take) return asStored

  const { withTakeFinished } = await import('./recover-take.ts')
  const project = new OpenProject(take.base.document, await readAssets(take.base, name, readModel, assets))
  try {
    const finished = withTakeFinished(document, take, assets)
    if (finished === document && !take.isInDocument) return asStored
    project.commit(finished)
  } catch (error) {
    const text = `The page stopped during ${take.name}, and its end cannot be brought back. ${(error as Error).message}`
    return { ...asStored, notice: { tone: 'error', text } }
  }
  const notice = warning(`The page stopped during ${take.name}. The take is recovered, and Undo removes it.`)
  return { project, stored, notice: { ...notice, speaksOfUndo: true } }
}
