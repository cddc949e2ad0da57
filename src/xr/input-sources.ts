import type { PointerInput } from '../interaction/room/pointer-input.ts'
import type { Vec3 } from '../math/types.ts'
import { vibrate } from './haptics.ts'
import { InputSource, kindOf } from './input-source.ts'
import { readFingers } from './read-fingers.ts'

/** A session's input sources as plain data. Hands and controllers are known by their side, never by their order. */
export class InputSources {
  readonly inputs = new Set<PointerInput>()
  private readonly session: XRSession
  /** With the source that each had last. */
  private readonly known = new Map<InputSource, XRInputSource>()

  constructor(session: XRSession, space: XRReferenceSpace, signal: AbortSignal) {
    this.session = session
    for (const action of ['select', 'squeeze'] as const) {
      for (const phase of ['start', '', 'end'] as const) {
        const hear = ({ inputSource, frame }: XRInputSourceEvent): void => {
          const found = this.find(inputSource)
          found.hear(action, phase)
          if (phase === 'start' && found.input.kind === 'gaze') found.glimpse(inputSource, frame, space)
        }
        session.addEventListener(`${action}${phase}`, hear, { signal })
      }
    }
    const forgetPresses = (): void => {
      if (session.visibilityState !== 'visible') for (const each of this.known.keys()) each.forgetPresses()
    }
    session.addEventListener('visibilitychange', forgetPresses, { signal })
  }

  read(frame: XRFrame, space: XRReferenceSpace, headInRoom: Readonly<Vec3>, wantsFingers: boolean): void {
    for (const each of this.known.keys()) {
      // A gaze pointer lasts for one pinch, and is kept until its end has been seen.
      if (each.input.kind === 'gaze' && !each.source && !each.input.isPressed) {
        this.known.delete(each)
        this.inputs.delete(each.input)
      }
      each.source = null
    }
    for (const source of this.session.inputSources) this.find(source).source = source
    for (const each of this.known.keys()) {
      each.read(frame, space, headInRoom)
      const { input, source } = each
      input.hasFingers =
        wantsFingers && input.isTracked && !!source?.hand && readFingers(input.fingers, source.hand, frame, space)
    }
  }

  /** Vibrates a controller. Hands have nothing to vibrate. */
  pulse(input: PointerInput, strength: number, milliseconds: number): void {
    for (const { input: other, source } of this.known.keys()) {
      if (other === input && source?.gamepad) vibrate(source.gamepad, strength, milliseconds)
    }
  }

  private find(source: XRInputSource): InputSource {
    for (const [each, last] of this.known) if (last === source) return each
    const found = this.vacancyFor(source) ?? new InputSource(source)
    found.source = source
    this.known.set(found, source)
    this.inputs.add(found.input)
    return found
  }

  /** A hand that comes back is a new source, and takes its old place. Two that are there at once may share a side. */
  private vacancyFor(source: XRInputSource): InputSource | undefined {
    const [kind, present] = [kindOf(source), [...this.session.inputSources]]
    if (kind === 'gaze') return
    for (const [each, last] of this.known)
      if (each.input.kind === kind && each.input.side === source.handedness && !present.includes(last)) return each
  }
}
