import type { PointerInput } from '../interaction/room/pointer-input.ts'
import type { Cue } from '../interaction/room/room.ts'
import type { InputSources } from './input-sources.ts'

/** Short and soft, as they are heard hundreds of times an hour. Taking rises in pitch, and letting go falls. */
const CUES: Record<Cue, { hertz: [from: number, to: number]; milliseconds: number; loudness: number; haptic: number }> =
  {
    hover: { hertz: [1500, 1500], milliseconds: 18, loudness: 0.02, haptic: 0.15 },
    grab: { hertz: [440, 660], milliseconds: 70, loudness: 0.08, haptic: 0.5 },
    release: { hertz: [590, 390], milliseconds: 70, loudness: 0.05, haptic: 0.25 },
    press: { hertz: [880, 880], milliseconds: 35, loudness: 0.07, haptic: 0.4 },
    cancel: { hertz: [260, 180], milliseconds: 120, loudness: 0.08, haptic: 0.3 },
  }

export function playCue(cue: Cue, input: PointerInput, sources: InputSources, audio: AudioContext): void {
  const { hertz, milliseconds, loudness, haptic } = CUES[cue]
  sources.pulse(input, haptic, Math.min(milliseconds, 30))
  // Tones queued while sound is held back would all play at once when it is let through.
  if (audio.state !== 'running') return void audio.resume()
  const end = audio.currentTime + milliseconds / 1000
  const tone = new OscillatorNode(audio)
  const volume = new GainNode(audio)
  tone.frequency.setValueAtTime(hertz[0], audio.currentTime).exponentialRampToValueAtTime(hertz[1], end)
  volume.gain.setValueAtTime(loudness, audio.currentTime).exponentialRampToValueAtTime(0.001, end)
  tone.connect(volume).connect(audio.destination)
  tone.start()
  tone.stop(end)
}
