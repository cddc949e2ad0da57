import { openFile } from './project/open.ts'
import { publicProject } from './project/public-project.ts'
import type { Project, SideFiles } from './project/types.ts'

export type { Command } from './commands/run.ts'
export type { MotionLayerFile as MotionLayer } from './document/motion-layer.ts'
export type { Player } from './evaluate/player.ts'
export type { Pose } from './evaluate/pose.ts'
export type { ClipReport, Exported, ExportReport } from './export/job.ts'
export type { ExportOptions } from './export/options.ts'
export type { ExportFormat } from './export/writers.ts'
export type { Quat, Vec3 } from './math/types.ts'
export type { AddOptions, Inspection, Project, SideFiles } from './project/types.ts'
export type { Fault, Report } from './review/fault.ts'

/** Opens a model, a motion, an image, a zip or a saved project. Bad input throws an error that names the cause. */
export async function open(fileName: string, bytes: Uint8Array, sideFiles?: SideFiles): Promise<Project> {
  return publicProject(await openFile(fileName, bytes, sideFiles))
}
