import { vec3 } from 'gl-matrix'
import { angleAbout, newVec3, Y_AXIS } from '../../math/geometry.ts'
import { clamp, smoothstep } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Stage } from '../stage.ts'
import type { Carry } from './carry.ts'
import type { Gesture } from './gesture.ts'

const LEAST_SCALE = 0.02
const MOST_SCALE = 10
/** Hands nearer to each other than this say little about a turn or a scaling. */
const LEAST_SPAN_METRES = 0.05

const middle = newVec3()
const span = newVec3()
const pivotInScene = newVec3()

/** The hands that hold the stage. One drags it. Two also turn it about the vertical and scale it, about their middle. */
export class StageGrip {
  private readonly stage: Stage
  private readonly isLocked: () => boolean
  private carries: Carry[] = []
  private readonly lastMiddle = newVec3()
  private readonly lastSpan = newVec3()

  constructor(stage: Stage, isLocked: () => boolean) {
    this.stage = stage
    this.isLocked = isLocked
  }

  get isHeld(): boolean {
    return this.carries.length > 0
  }

  /** Null while the stage is locked. */
  take(carry: Carry): Gesture | null {
    const { stage, isLocked } = this
    if (isLocked()) return null
    const before = stage.placement
    const letGo = (): void => this.holdWith(this.carries.filter((other) => other !== carry))
    this.holdWith([...this.carries, carry])
    return {
      get isOver() {
        return isLocked()
      },
      move: (seconds) => {
        carry.follow(seconds)
        this.follow()
      },
      restart: () => {
        carry.restartAt(carry.rawPoint)
        this.holdWith(this.carries)
      },
      commit: letGo,
      cancel: () => {
        stage.place(...before)
        letGo()
      },
    }
  }

  private holdWith(carries: Carry[]): void {
    this.carries = carries
    if (this.isHeld) this.measure(this.lastMiddle, this.lastSpan)
  }

  private measure(outMiddle: Vec3, outSpan: Vec3): void {
    const [first, second = first] = this.carries
    vec3.lerp(outMiddle, first.steady.position, second.steady.position, 0.5)
    vec3.subtract(outSpan, second.steady.position, first.steady.position)
  }

  private follow(): void {
    const { stage, lastMiddle, lastSpan } = this
    this.measure(middle, span)
    stage.pointToScene(pivotInScene, lastMiddle)
    const growth = Math.max(vec3.length(span), LEAST_SPAN_METRES) / Math.max(vec3.length(lastSpan), LEAST_SPAN_METRES)
    const trust = smoothstep(0, LEAST_SPAN_METRES, Math.hypot(span[0], span[2]))
    const yawRadians = stage.yawRadians + trust * angleAbout(lastSpan, span, Y_AXIS)
    stage.stand(pivotInScene, middle, yawRadians, clamp(stage.scale * growth, LEAST_SCALE, MOST_SCALE))
    vec3.copy(lastMiddle, middle)
    vec3.copy(lastSpan, span)
  }
}
