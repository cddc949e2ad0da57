import type { PointerInput } from '../interaction/room/pointer-input.ts'
import type { Vec3 } from '../math/types.ts'
import { InputSource, kindOf } from './input-source.ts'
import { readFingers } from './read-fingers.ts'

/** A session's input sources as plain data. Hands and controllers are known by their side, never by their order. */
export class InputSources {
  readonly inputs = new Set<PointerInput>()
  private readonly session: XRSession
  private readonly known = new Map<string | XRInputSource, InputSource>()

  constructor(session: XRSession, signal: AbortSignal) {
    this.session = session
    for (const action of ['select', 'squeeze'] as const) {
      for (const phase of ['start', '', 'end'] as const) {
        const hear = ({ inputSource }: XRInputSourceEvent): void => this.find(inputSource).hear(action, phase)
        session.addEventListener(`${action}${phase}`, hear, { signal })
      }
    }
  }

  read(frame: XRFrame, space: XRReferenceSpace, headInRoom: Readonly<Vec3>, wantsFingers: boolean): void {
    for (const [key, each] of this.known) {
      // A gaze pointer lasts for one pinch, and is kept until its end has been seen.
      if (each.input.kind === 'gaze' && !each.source && !each.input.isPressed) {
        this.known.delete(key)
        this.inputs.delete(each.input)
      }
      each.source = null
    }
    for (const source of this.session.inputSources) this.find(source).source = source
    for (const each of this.known.values()) {
      each.read(frame, space, headInRoom)
      const { input, source } = each
      input.hasFingers =
        wantsFingers && input.isTracked && !!source?.hand && readFingers(input.fingers, source.hand, frame, space)
    }
  }

  /** Vibrates a controller. Hands have nothing to vibrate. */
  pulse(input: PointerInput, strength: number, milliseconds: number): void {
    for (const { input: other, source } of this.known.values()) {
      if (other === input) void source?.gamepad?.hapticActuators?.[0]?.pulse(strength, milliseconds)
    }
  }

  private find(source: XRInputSource): InputSource {
    const kind = kindOf(source)
    const key = kind === 'gaze' ? source : `${kind} ${source.handedness}`
    let found = this.known.get(key)
    if (!found) {
      found = new InputSource(source)
      found.source = source
      this.known.set(key, found)
      this.inputs.add(found.input)
    }
    return found
  }
}
