// Frames and sound into the best file that this browser can encode.
import {
  AudioBufferSource,
  type AudioCodec,
  BufferTarget,
  CanvasSource,
  canEncodeAudio,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny'
import type { FilmSettings } from './filming.ts'
import { h264CodecOf } from './h264-level.ts'

interface Encoding {
  extension: 'mp4' | 'webm'
  video: VideoCodec
  audio: AudioCodec
}

/** Those that play in most places come first. Few players take Opus in an MP4. */
const ENCODINGS: readonly Encoding[] = [
  { extension: 'mp4', video: 'avc', audio: 'aac' },
  { extension: 'webm', video: 'vp9', audio: 'opus' },
  { extension: 'webm', video: 'vp8', audio: 'opus' },
  { extension: 'mp4', video: 'avc', audio: 'opus' },
  { extension: 'webm', video: 'av1', audio: 'opus' },
]
const quality = new Quality('high')

interface VideoFile {
  extension: string
  hasSound: boolean
  addFrame(image: ImageData): Promise<void>
  finish(): Promise<Uint8Array>
  cancel(): Promise<void>
}

export async function startVideo(settings: FilmSettings, sound: AudioBuffer | null): Promise<VideoFile> {
  const { width, height, fps } = settings
  const withSound = sound && (await firstEncoding(settings, sound))
  const encoding = withSound ?? (await firstEncoding(settings, null))
  if (!encoding)
    throw new Error(
      'VideoEncoder' in globalThis
        ? `This browser cannot encode video at ${width} x ${height}. Try a smaller size, or save a picture.`
        : 'This browser cannot encode video: it lacks WebCodecs, or the page is not on https. It can save a picture.',
    )
  const format = encoding.extension === 'mp4' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat()
  const output = new Output({ format, target: new BufferTarget() })
  const canvas = new OffscreenCanvas(width, height)
  const frames = new CanvasSource(canvas, { codec: encoding.video, ...videoOptionsOf(encoding, settings) })
  const samples = withSound && new AudioBufferSource({ codec: encoding.audio, quality })
  output.addVideoTrack(frames, { frameRate: fps })
  if (samples) output.addAudioTrack(samples)
  await output.start()
  if (sound) await samples?.add(sound)
  samples?.close()
  let count = 0
  return {
    extension: encoding.extension,
    hasSound: samples !== null,
    addFrame(image) {
      canvas.getContext('2d')?.putImageData(image, 0, 0)
      return frames.add(count++ / fps, 1 / fps)
    },
    async finish() {
      await output.finalize()
      return new Uint8Array(output.target.buffer as ArrayBuffer)
    },
    cancel: () => output.cancel(),
  }
}

function videoOptionsOf({ video }: Encoding, settings: FilmSettings): { quality: Quality; fullCodecString?: string } {
  return { quality, fullCodecString: video === 'avc' ? h264CodecOf(settings, globalThis.navigator?.vendor) : undefined }
}

async function firstEncoding(settings: FilmSettings, sound: AudioBuffer | null): Promise<Encoding | null> {
  const { width, height, fps } = settings
  for (const encoding of ENCODINGS) {
    const options = { width, height, frameRate: fps, ...videoOptionsOf(encoding, settings) }
    if (!(await canEncodeVideo(encoding.video, options))) continue
    if (!sound) return encoding
    const { numberOfChannels, sampleRate } = sound
    if (await canEncodeAudio(encoding.audio, { numberOfChannels, sampleRate, quality })) return encoding
  }
  return null
}
