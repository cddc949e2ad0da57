const PEAKS_PER_SECOND = 200

/** How loud a sound is along its length. */
export interface Waveform {
  seconds: number
  /** The loudest sample of each short stretch, where the loudest of all is 1. */
  peaks: Float32Array
}

export function waveformOf(channels: readonly Float32Array[], sampleRate: number): Waveform {
  const seconds = channels[0].length / sampleRate
  const peaks = new Float32Array(Math.ceil(seconds * PEAKS_PER_SECOND))
  const samplesPerPeak = sampleRate / PEAKS_PER_SECOND
  for (const samples of channels) {
    for (let peak = 0; peak < peaks.length; peak++) {
      const end = Math.min(Math.round((peak + 1) * samplesPerPeak), samples.length)
      let loudest = peaks[peak]
      for (let i = Math.round(peak * samplesPerPeak); i < end; i++) loudest = Math.max(loudest, Math.abs(samples[i]))
      peaks[peak] = loudest
    }
  }
  const loudest = peaks.reduce((a, b) => Math.max(a, b), 0)
  return { seconds, peaks: loudest > 0 ? peaks.map((peak) => peak / loudest) : peaks }
}

/** Between two times of the sound itself. It is silent before its start and after its end. */
export function peakOf({ peaks }: Waveform, fromSeconds: number, toSeconds: number): number {
  const end = Math.min(Math.ceil(toSeconds * PEAKS_PER_SECOND), peaks.length)
  let loudest = 0
  for (let i = Math.max(Math.floor(fromSeconds * PEAKS_PER_SECOND), 0); i < end; i++)
    loudest = Math.max(loudest, peaks[i])
  return loudest
}
