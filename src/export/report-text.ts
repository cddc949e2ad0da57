import type { ClipReport } from './job.ts'

const count = new Intl.NumberFormat('en')

export const errorText = (metres: number): string => `${(metres * 1000).toFixed(2)} mm`

export function keptText({ keys, samples, worstError }: Pick<ClipReport, 'keys' | 'samples' | 'worstError'>): string {
  return `${count.format(keys)} of ${count.format(samples)} keys kept, worst error ${errorText(worstError)}`
}
