import { orientationOf } from '../commands/orientation.ts'
import type { Command, Project } from '../index.ts'
import { readInput } from './files.ts'
import { inspectionLines } from './inspection-text.ts'
import { type Overrides, openPath } from './open-path.ts'
import { checkOutput, exportTo, type OutputFlags } from './output.ts'
import { reportLines } from './report-text.ts'
import { print } from './terminal.ts'

const MOST_SCRIPT_BYTES = 64 * 2 ** 20

type OutputOptions = OutputFlags & Overrides

export async function inspect(path: string, options: Overrides & { json?: boolean }): Promise<void> {
  const project = await openPath(path, options)
  const inspection = project.inspect()
  const orientations = project.document.actors.map((actor) => orientationOf(actor, project.assets))
  print(
    process.stdout,
    options.json ? JSON.stringify(inspection, null, 2).split('\n') : inspectionLines(inspection, orientations),
  )
}

export async function check(path: string, options: Overrides & { json?: boolean; clip?: string }): Promise<void> {
  const project = await openPath(path, options)
  const names = options.clip === undefined ? project.document.clips.map(({ name }) => name) : [options.clip]
  const reports = names.map((name) => {
    project.showClip(name)
    return project.check()
  })
  print(
    process.stdout,
    options.json ? JSON.stringify({ clips: reports }, null, 2).split('\n') : reports.flatMap(reportLines),
  )
}

export async function run(path: string, scriptPath: string, options: OutputOptions): Promise<void> {
  const commands = await readScript(scriptPath)
  await convert(path, options, (project) => project.run(commands))
}

export async function exportFile(path: string, options: OutputOptions): Promise<void> {
  await convert(path, options)
}

async function convert(path: string, options: OutputOptions, edit?: (project: Project) => void): Promise<void> {
  checkOutput(options)
  const project = await openPath(path, options)
  edit?.(project)
  await exportTo(project, options)
}

async function readScript(path: string): Promise<Command[]> {
  const text = new TextDecoder().decode(await readInput(path, MOST_SCRIPT_BYTES))
  try {
    return JSON.parse(text)
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, ' ')
    throw new Error(`The script "${path}" is not valid JSON in UTF-8: ${cause}.`)
  }
}
