import { actorOf } from '../document/queries.ts'
import { checkOptions, type ExportOptions } from '../export/options.ts'
import { keptText } from '../export/report-text.ts'
import { EXPORT_FORMATS, type ExportFormat, isVrm } from '../export/writers.ts'
import { extensionOf } from '../formats/file-name.ts'
import type { OpenProject } from '../project/open-project.ts'
import { writeOutput } from './files.ts'
import { print } from './terminal.ts'

export type OutputFlags = Omit<ExportOptions, 'clips'> & { output: string; clip?: string[] }

const FORMATS = new Map<string, ExportFormat>(EXPORT_FORMATS.map((format) => [format, format])).set('vrm', 'glb')

export const EXTENSIONS_WRITTEN = `.${[...FORMATS.keys()].join(', .')}`

/** Says what is wrong with the flags, before a file is read for nothing. */
export function checkOutput(flags: OutputFlags): { format: ExportFormat; options: ExportOptions } {
  const { output, fps, tolerance, actor, clip, from, to, inPlace, contents } = flags
  const format = FORMATS.get(extensionOf(output))
  if (!format) throw new Error(`Cannot write "${output}": its name must end in one of ${EXTENSIONS_WRITTEN}.`)
  return { format, options: checkOptions({ fps, tolerance, actor, clips: clip, from, to, inPlace, contents }) }
}

/** Writes the format that the output's name asks for, and says what was kept. */
export async function exportTo(project: OpenProject, flags: OutputFlags): Promise<void> {
  const { format, options } = checkOutput(flags)
  if (extensionOf(flags.output) === 'vrm' && !isVrm(actorOf(project.document, options.actor), project.assets, options))
    throw new Error(`Cannot write "${flags.output}": only a character from a VRM, alone and whole, is one. Use .glb.`)
  const { bytes, report } = await project.exportWithReport(format, options)
  await writeOutput(flags.output, bytes)
  print(
    process.stdout,
    report.clips.map((clip) => `${clip.name}: ${keptText(clip)}`),
  )
  print(
    process.stderr,
    [...project.inspect().warnings, ...report.warnings].map((warning) => `Warning: ${warning}`),
  )
}
