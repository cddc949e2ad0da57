import type { ClipReport } from './job.ts'

type Figures = Pick<ClipReport, 'keys' | 'samples' | 'worstError'>

export const countText = (count: number): string => count.toLocaleString('en')

export const errorText = (metres: number): string => `${(metres * 1000).toFixed(2)} mm`

export function keptText({ keys, samples, worstError }: Figures): string {
  return `${countText(keys)} of ${countText(samples)} keys kept, worst error ${errorText(worstError)}`
}

export function totalOf(clips: readonly Figures[]): Figures {
  return {
    keys: clips.reduce((sum, { keys }) => sum + keys, 0),
    samples: clips.reduce((sum, { samples }) => sum + samples, 0),
    worstError: clips.reduce((worst, { worstError }) => Math.max(worst, worstError), 0),
  }
}
