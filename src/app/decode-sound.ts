import { LIMITS } from '../document/limits.ts'
import type { ClipRange } from '../editor/clip-time.ts'
import type { DecodedSound, Voice } from '../editor/soundtrack.ts'
import { waveformOf } from '../editor/waveform.ts'

const SAMPLE_RATE = 44_100

let speakers: AudioContext | undefined

export async function decodeSound(bytes: Uint8Array): Promise<DecodedSound> {
  // A small file can unpack to gigabytes, so its header is asked first. Not every header knows.
  checkLength(await statedSeconds(bytes))
  const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE)
    .decodeAudioData(bytes.slice().buffer)
    .catch((cause) => {
      throw new Error('is not a sound that this browser can play. Try it as WAV, MP3, Ogg or FLAC.', { cause })
    })
  checkLength(buffer.duration)
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel))
  return { waveform: waveformOf(channels, buffer.sampleRate), play: (...how) => play(buffer, ...how) }
}

function checkLength(seconds: number): void {
  if (Number.isFinite(seconds) && seconds > LIMITS.soundSeconds)
    throw new Error(`is longer than the limit of ${LIMITS.soundSeconds / 60} minutes for a sound.`)
}

async function statedSeconds(bytes: Uint8Array): Promise<number> {
  const src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  const element = Object.assign(new Audio(), { preload: 'metadata', src })
  await new Promise((resolve) => {
    element.onloadedmetadata = element.onerror = resolve
  })
  URL.revokeObjectURL(src)
  return element.duration
}

function play(buffer: AudioBuffer, position: number, rate: number, within: ClipRange): Voice | null {
  speakers ??= new AudioContext()
  const audio = speakers
  if (audio.state !== 'running') {
    void audio.resume()
    return null
  }
  const startedAt = audio.currentTime
  // What is started now is heard a little later, and much later through wireless headphones.
  const ahead = position + (audio.outputLatency || 0) * rate
  const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: rate })
  source.connect(audio.destination)
  const from = Math.max(ahead, within.from, 0)
  source.start(startedAt + (from - ahead) / rate, from, Math.max(Math.min(within.to, buffer.duration) - from, 0))
  return { rate, position: () => position + (audio.currentTime - startedAt) * rate, stop: () => source.stop() }
}
