// What every writer is given, and what it gives back.
import type { Bake } from '../bake/bake-clip.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import type { CheckedOptions } from './options.ts'

export interface ExportJob {
  document: ProjectDocument
  assets: Assets
  actor: Actor
  options: CheckedOptions
  /** With the share of the work that is done. It may be called for every pose, so it must be cheap. */
  onProgress(share: number): void
}

export interface ClipReport {
  name: string
  /** In seconds, as written. */
  duration: number
  /** The keys that there would be with none dropped: one for each pose of each channel that is written. */
  samples: number
  keys: number
  /** How far, in metres, any point of the skin can be from where the editor shows it. */
  worstError: number
}

export interface ExportReport {
  clips: ClipReport[]
  warnings: string[]
}

export interface Exported {
  bytes: Uint8Array
  report: ExportReport
}

export type Writer = (job: ExportJob) => Exported | Promise<Exported>

/** Of a clip that one or more skeletons were baked for. */
export function reportOfBakes({ name, duration }: Pick<ClipReport, 'name' | 'duration'>, bakes: Bake[]): ClipReport {
  const report = { name, duration, samples: 0, keys: 0, worstError: 0 }
  for (const { tracks, sampleCount, worstErrorMetres } of bakes) {
    report.samples += sampleCount * tracks.length
    for (const { times } of tracks) report.keys += times.length
    report.worstError = Math.max(report.worstError, worstErrorMetres)
  }
  return report
}
