import type { PointerInput } from '../interaction/room/pointer-input.ts'
import type { Cue } from '../interaction/room/room.ts'
import { playTone, type Tone } from '../viewport/tone.ts'
import type { InputSources } from './input-sources.ts'

/** Short and soft, as they are heard hundreds of times an hour. Taking rises in pitch, and letting go falls. */
const CUES: Record<Cue, Tone & { haptic: number }> = {
  hover: { hertz: [1500, 1500], milliseconds: 18, loudness: 0.02, haptic: 0.15 },
  grab: { hertz: [440, 660], milliseconds: 70, loudness: 0.08, haptic: 0.5 },
  release: { hertz: [590, 390], milliseconds: 70, loudness: 0.05, haptic: 0.25 },
  press: { hertz: [880, 880], milliseconds: 35, loudness: 0.07, haptic: 0.4 },
  cancel: { hertz: [260, 180], milliseconds: 120, loudness: 0.08, haptic: 0.3 },
}

export function playCue(cue: Cue, input: PointerInput, sources: InputSources, audio: AudioContext): void {
  const { haptic, milliseconds } = CUES[cue]
  sources.pulse(input, haptic, Math.min(milliseconds, 30))
  playTone(CUES[cue], audio)
}
