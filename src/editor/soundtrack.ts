import { createStore } from 'zustand/vanilla'
import type { AssetId, Sound } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { currentClipOf } from '../document/queries.ts'
import { baseNameOf, extensionOf } from '../formats/file-name.ts'
import { SOUND_EXTENSIONS } from '../project/formats.ts'
import type { ClipRange } from './clip-time.ts'
import type { Editor } from './editor.ts'
import type { ChosenFile } from './reader.ts'
import { peakOf, type Waveform } from './waveform.ts'

/** Real seconds. Less than the shortest loop, and more than frames and the sound card wander by themselves. */
const MOST_DRIFT_SECONDS = 0.06

export const isSoundFile = ({ path }: ChosenFile): boolean => SOUND_EXTENSIONS.includes(extensionOf(path))

/** A sound that is being played. */
export interface Voice {
  readonly rate: number
  /** The second of the sound that is heard just now. It is negative while the start is awaited. */
  position(): number
  stop(): void
}

export interface DecodedSound {
  waveform: Waveform
  /** It is silent outside `within`, which is in the sound's seconds too. Null while the browser holds sound back. */
  play(position: number, rate: number, within: ClipRange): Voice | null
}

/** Rejects with what is wrong, in words that can follow the file's name. */
export type DecodeSound = (bytes: Uint8Array) => Promise<DecodedSound>

export interface SoundtrackState {
  /** Of the current clip's sound, once that has been decoded. */
  waveform: Waveform | null
  /** Why it cannot be played in this browser, if it cannot. */
  problem: string | null
  isMuted: boolean
}

/** The current clip's sound, kept in step with the transport. */
export class Soundtrack {
  readonly store = createStore<SoundtrackState>(() => ({ waveform: null, problem: null, isMuted: false }))
  private readonly editor: Editor
  private readonly decode: DecodeSound
  private file: AssetId | undefined
  private decoded: DecodedSound | null = null
  /** The sound that is being added, which need not be decoded twice. */
  private arriving: DecodedSound | null = null
  private voice: Voice | null = null
  /** Started a lap ahead. Were it started as time wraps, the first beat would be lost to the speakers' delay. */
  private nextLap: Voice | null = null
  private within: ClipRange = { from: 0, to: Infinity }

  constructor(editor: Editor, decode: DecodeSound) {
    this.editor = editor
    this.decode = decode
    editor.transport.takeClock.askForFree(() => this.sound !== undefined)
    editor.transport.soundEnd = () => this.range?.to ?? 0
    editor.session.subscribe(() => this.followClip())
    editor.transport.store.subscribe(() => this.keepInStep())
    this.store.subscribe(() => this.keepInStep())
    editor.onFrame(() => this.keepInStep())
    this.followClip()
  }

  get sound(): Sound | undefined {
    return currentClipOf(this.editor.state.document).sound
  }

  /** The part of the clip's time in which it is heard. */
  get range(): ClipRange | null {
    const { sound, decoded } = this
    const to = sound && decoded ? Math.min(sound.start + decoded.waveform.seconds, LIMITS.clipSeconds) : 0
    return sound && to > 0 ? { from: Math.max(sound.start, 0), to } : null
  }

  /** How loud it gets between two times of the clip, from 0 to 1. */
  peakBetween(from: number, to: number): number {
    const { sound, decoded } = this
    return sound && decoded ? peakOf(decoded.waveform, from - sound.start, to - sound.start) : 0
  }

  /** Gives the current clip this sound, or rejects and changes nothing. */
  async add({ path, file }: ChosenFile): Promise<void> {
    const name = baseNameOf(path).slice(-LIMITS.nameLength)
    if (file.size > LIMITS.soundBytes)
      throw new Error(`${name} is larger than the limit of ${LIMITS.soundBytes / 2 ** 20} MB for a sound.`)
    const { project } = this.editor.state
    const bytes = new Uint8Array(await file.arrayBuffer())
    const decoded = await this.decode(bytes).catch((cause: Error) => {
      throw new Error(`${name} ${cause.message}`, { cause })
    })
    if (this.editor.state.project !== project) return
    this.editor.transport.stop()
    this.arriving = decoded
    const wasAdded = this.editor.run([{ do: 'addSound', name, bytes }])
    this.arriving = null
    if (wasAdded) this.editor.tell('info', `${name} is on the timeline. Record to perform to it.`)
  }

  private followClip(): void {
    const { sound } = this
    if (sound?.file !== this.file) {
      this.file = sound?.file
      this.use(this.arriving, null)
      if (sound && !this.decoded) void this.load(sound)
    }
    this.keepInStep()
  }

  private async load({ file, name }: Sound): Promise<void> {
    try {
      const decoded = await this.decode(this.editor.state.project.assets.bytes(file))
      if (this.file === file) this.use(decoded, null)
    } catch (error) {
      if (this.file !== file) return
      const problem = `${name} ${(error as Error).message}`
      this.use(null, problem)
      this.editor.tell('warning', problem)
    }
  }

  private use(decoded: DecodedSound | null, problem: string | null): void {
    this.silence()
    this.decoded = decoded
    this.store.setState({ waveform: decoded?.waveform ?? null, problem })
  }

  private keepInStep(): void {
    const { decoded } = this
    if (!decoded) return
    const { rate, time, lapRange } = this.editor.transport
    const start = this.sound?.start ?? 0
    const position = time - start
    const lap = lapRange && lapRange.from <= time ? lapRange : null
    const within = lap ? { from: lap.from - start, to: lap.to - start } : { from: 0, to: Infinity }
    const isHeard = rate > 0 && (lap !== null || position < decoded.waveform.seconds) && !this.store.getState().isMuted
    if (!isHeard || within.from !== this.within.from || within.to !== this.within.to) this.silence()
    this.within = within
    const isInStep = (voice: Voice | null): boolean =>
      voice?.rate === rate && Math.abs(voice.position() - position) < MOST_DRIFT_SECONDS * rate
    if (!isHeard || isInStep(this.voice)) return
    const begun = isInStep(this.nextLap) ? this.nextLap : null
    if (begun) this.nextLap = null
    this.silence()
    this.voice = begun ?? decoded.play(position, rate, within)
    if (lap && this.voice) this.nextLap = decoded.play(this.voice.position() - (lap.to - lap.from), rate, within)
  }

  private silence(): void {
    this.voice?.stop()
    this.nextLap?.stop()
    this.voice = this.nextLap = null
  }
}
