import { type GivenFile, sideFileReader } from '../formats/archive/given-files.ts'
import { namingFile } from '../formats/file-fault.ts'
import { baseNameOf, stemOf } from '../formats/file-name.ts'
import { readModel } from '../formats/gltf/read-model.ts'
import type { SideFileReader } from '../formats/gltf/resources.ts'
import { remembered } from '../math/remembered.ts'
import { chooseFiles } from './choose-files.ts'
import { formatOf } from './formats.ts'
import type { ModelFile } from './import-model.ts'
import type { SideFiles } from './types.ts'

export interface Progress {
  step: string
  /** How many of the steps are behind, from 0 to 1. They are not equally long. */
  share: number
}

export type ReportProgress = (progress: Progress) => void

const STEPS = ['reading', 'converting', 'decoding', 'rigging'] as const

export function checkGiven(fileName: string, bytes: Uint8Array): void {
  if (typeof fileName !== 'string' || !(bytes instanceof Uint8Array)) {
    throw new Error('A file is given as its name and its bytes, in a Uint8Array.')
  }
}

/** What a script hands over. The first is the one to open. */
export function givenFiles(fileName: string, bytes: Uint8Array, sideFiles: SideFiles = {}): GivenFile[] {
  return [[fileName, bytes] as const, ...Object.entries(sideFiles ?? {})].map(([path, content]) => {
    checkGiven(path, content)
    // A copy, as the project keeps the bytes and the caller may reuse its own.
    const copy = new Uint8Array(content)
    return { path, size: copy.length, read: async () => copy }
  })
}

/** Converts, reads and rigs what `chooseFiles` chose. `readSideFile` is asked only for what a model names. */
export async function readModelFiles(
  chosen: readonly GivenFile[],
  readSideFile: SideFileReader,
  report: ReportProgress = () => {},
): Promise<ModelFile[]> {
  if (formatOf(chosen[0].path)?.kind === 'archive') return readZip(chosen[0], report)
  const models: ModelFile[] = []
  for (const [index, file] of chosen.entries()) {
    const begin = (step: (typeof STEPS)[number]): void =>
      report({ step, share: (index + STEPS.indexOf(step) / STEPS.length) / chosen.length })
    models.push(await readModelFile(file, readSideFile, begin))
  }
  return models.length > 1 ? models.map((model) => ({ ...model, setName: `${nameOfSet(chosen)}.png` })) : models
}

/** Their folder, or else the words that they all begin with. */
function nameOfSet(files: readonly GivenFile[]): string {
  const [first, ...others] = files.map(({ path }) => path.split(/(?=[-/ _.])/))
  const count = first.findIndex((word, at) => at === first.length - 1 || others.some((words) => words[at] !== word))
  return first.slice(0, count).join('').split('/')[0] || 'Puppet'
}

async function readModelFile(
  file: GivenFile,
  readSideFile: SideFileReader,
  begin: (step: (typeof STEPS)[number]) => void,
): Promise<ModelFile> {
  const fileName = baseNameOf(file.path)
  const format = formatOf(fileName)
  const convert = format?.convert
  if (!convert)
    throw new Error(`${fileName} is a project. It can be opened by itself, but not from a zip or into another.`)
  const converted = await namingFile(fileName, async () => {
    begin('reading')
    const bytes = await file.read()
    begin('converting')
    return convert(fileName, bytes, readSideFile)
  })
  begin('decoding')
  const { glb, model } = await readModel(fileName, converted.glb)
  begin('rigging')
  const rigging = (await import('./rig-model.ts')).rigModel(model, format)
  return {
    fileName,
    glb,
    model: { ...model, warnings: condensed([...converted.warnings, ...model.warnings]) },
    rigging,
  }
}

async function readZip(zip: GivenFile, report: ReportProgress): Promise<ModelFile[]> {
  const zipName = baseNameOf(zip.path)
  report({ step: 'unpacking', share: 0 })
  const { filesInZip } = await import('../formats/archive/files-in-zip.ts')
  const inside = await namingFile(zipName, async () => filesInZip(await zip.read()))
  const files = inside.filter(({ path }) => formatOf(path)?.kind !== 'archive')
  if (!files.some(({ path }) => formatOf(path))) {
    const advice = files.length < inside.length ? ', only another zip. Unpack it first' : ''
    throw new Error(`Cannot open "${zipName}": there is no model in it${advice}.`)
  }
  const chosen = chooseFiles(files)
  const models = await readModelFiles(chosen, sideFileReader(chosen[0].path, files), report)
  if (models.length > 1) return models.map((model) => ({ ...model, setName: zipName }))
  // Model sites call every model "scene", and give its real name to the zip.
  return stemOf(models[0].fileName) === 'scene' ? [{ ...models[0], fileName: zipName }] : models
}

/** Of three or more warnings that begin alike, as for a folder of missing textures, the first stands for all. */
function condensed(warnings: readonly string[]): string[] {
  const byBeginning = new Map<string, string[]>()
  for (const warning of warnings) remembered(byBeginning, warning.split(':')[0], () => []).push(warning)
  return [...byBeginning.values()].flatMap((alike) =>
    alike.length < 3 ? alike : `${alike[0]} So it is with ${alike.length - 1} more.`,
  )
}
