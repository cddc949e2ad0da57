import { vec3 } from 'gl-matrix'
import { createStore } from 'zustand/vanilla'
import { groundLayerOf } from '../commands/ground/stale-ground.ts'
import { sampleKeys } from '../curves/key-curve.ts'
import type { Key } from '../curves/keys.ts'
import { isHeard } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'

/** In shares of the character's size: how far it goes before it is followed, and the furthest that it gets away. */
const ROAM = 0.15
const LEASH = 0.2
const LAG_SECONDS = 0.16

const hips = newVec3()
const away = newVec3()
const before = newVec3()
const rise = newVec3()
const LEVEL: readonly Key[] = []

/**
 * Keeps the first character in view as time carries it along the floor, and up and down the ground that it follows.
 * An edit moves nothing, so what has been put somewhere stays there.
 */
export class Follow {
  readonly store = createStore(() => ({ isOn: true }))
  /** The point of the floor that keeps its place before the person, in scene space. */
  readonly centre = newVec3()
  private readonly editor: Editor
  private readonly velocity = newVec3()
  private readonly listeners = new Set<(shiftInScene: Readonly<Vec3>) => void>()
  private last: { time: number; clip: string | null; metresAway: number } = { time: 0, clip: null, metresAway: 0 }
  private lastRises = LEVEL
  private isChasing = false

  constructor(editor: Editor) {
    this.editor = editor
    // Switching it on brings the character back, as choosing a clip does.
    this.store.subscribe(() => Object.assign(this.last, { clip: null }))
  }

  /** Calls back with each move of the centre, until the function that it returns is called. */
  onShift(listener: (shiftInScene: Readonly<Vec3>) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** For when the view is set afresh. The centre goes to the root, unless the hips have left that behind. */
  recentre(extent: number): void {
    const [x, , z] = this.editor.evaluators[0].control('root').position.value
    vec3.set(this.centre, x, 0, z)
    if (this.measure() > ROAM * extent) vec3.copy(this.centre, hips)
    this.remember()
  }

  /** Once a frame, after the pose. `extent` is the character's size. */
  step(seconds: number, extent: number, isCapturing: boolean): void {
    const { transport, grabs, state } = this.editor
    const { centre, last } = this
    const isNewClip = last.clip !== state.document.currentClip || this.lastRises !== this.rises()
    const isPerforming = transport.take !== null && transport.time !== transport.take.startTime
    const isLocked = !this.store.getState().isOn || grabs.all.length > 0 || isPerforming || isCapturing
    const isPlaying = state.transport === 'playing'
    if (isLocked || !isPlaying) this.isChasing = false
    if (!isLocked && (isNewClip || transport.time !== last.time)) {
      vec3.copy(before, centre)
      this.isChasing ||= isPlaying && this.measure() > ROAM * extent
      if (this.isChasing) this.chase(seconds)
      else vec3.zero(this.velocity)
      // A jump, as at the end of a loop, is made at once: easing would send the character through the person.
      const most = Math.max(LEASH * extent, isNewClip ? 0 : last.metresAway)
      if (isNewClip) centre[1] = this.floorUnderHips()[1]
      const metresAway = this.measure()
      if (metresAway > most) vec3.scaleAndAdd(centre, hips, away, most / metresAway)
      const shift = vec3.subtract(before, centre, before) as Vec3
      if (vec3.length(shift) > 0) for (const listener of this.listeners) listener(shift)
    }
    this.remember()
  }

  /** A critically damped spring, solved exactly, so that it is the same at any frame rate. */
  private chase(seconds: number): void {
    this.measure()
    const rate = 2 / LAG_SECONDS
    const decay = Math.exp(-rate * seconds)
    for (const axis of [0, 1, 2]) {
      const drift = (this.velocity[axis] + rate * away[axis]) * seconds
      this.centre[axis] = hips[axis] + (away[axis] + drift) * decay
      this.velocity[axis] = (this.velocity[axis] - rate * drift) * decay
    }
  }

  /** Finds the floor under the hips and the way from there to the centre, and returns how far that is. */
  private measure(): number {
    return vec3.length(vec3.subtract(away, this.centre, this.floorUnderHips()))
  }

  private floorUnderHips(): Vec3 {
    const [{ actor, pose }] = this.editor.evaluators
    const rises = this.rises()
    if (rises !== LEVEL) sampleKeys(rises, this.editor.transport.time, rise)
    pose.positionOf(actor.rig.hips ?? 0, hips)[1] = rises === LEVEL ? 0 : rise[1]
    return hips
  }

  /** How far following the ground raises the hips. Unlike the ground itself, that has no steps and no bumps. */
  private rises(): readonly Key[] {
    const [{ part }] = this.editor.evaluators
    const layer = groundLayerOf(part)
    const track = layer?.tracks[0]
    return layer && track?.control === 'hips' && isHeard(part, layer, 'hips') ? track.keys : LEVEL
  }

  private remember(): void {
    const { last, editor } = this
    last.time = editor.transport.time
    last.clip = editor.state.document.currentClip
    this.lastRises = this.rises()
    last.metresAway = this.measure()
  }
}
