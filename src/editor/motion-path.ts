import { vec3 } from 'gl-matrix'
import { destinationOf } from '../commands/key-destination.ts'
import type { Command } from '../commands/run.ts'
import { isBumpKey } from '../curves/bump.ts'
import { indexAtOrBefore, isLeadIn, itemAt, SAME_TIME } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Part, ProjectDocument } from '../document/document.ts'
import { inOrder, type Mark } from '../document/marks.ts'
import { currentClipOf, durationOf, isHeard } from '../document/queries.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { clamp } from '../math/scalar.ts'
import type { Vec3 } from '../math/types.ts'
import { FRAMES_PER_SECOND } from './clip-time.ts'
import type { ControlRef } from './session.ts'

/** Ends that lie nearer than this make a loop. */
const CLOSED_METRES = 0.002

export interface PathPoint {
  time: number
  /** In scene space. */
  position: Vec3
  isKey: boolean
}

/** Where one control goes in one document. Each moment is worked out once, when it is first shown. */
export class MotionPath {
  readonly document: ProjectDocument
  readonly ref: ControlRef
  readonly duration: number
  private readonly scene: SceneEvaluator
  private readonly control: LiveControl
  private readonly keys: readonly Mark[]
  private readonly before: MotionPath | undefined
  private readonly positions = new Map<number, Vec3>()
  private storedEnds: Vec3[] | undefined
  private shown = { first: 0, last: -1, points: [] as PathPoint[] }

  /** `before` is the path of which this is an edit, and lends the moments that the edit leaves alone. */
  constructor(document: ProjectDocument, ref: ControlRef, assets: Assets, before?: MotionPath) {
    this.document = document
    this.ref = ref
    this.duration = durationOf(currentClipOf(document), document, assets)
    this.scene = new SceneEvaluator(document, currentClipOf(document), assets)
    const evaluator = this.scene.actorNamed(ref.actor)
    this.control = evaluator.control(ref.control)
    this.keys = keysOnPath(evaluator.part, this.control.name)
    const anchors = before?.control.position.fastenings.map(({ anchor }) => anchor) ?? []
    const hasSamePins = this.control.position.fastenings.every(({ anchor }, i) => anchor === anchors[i])
    this.before = hasSamePins ? before : undefined
  }

  /** A head or a joint that is only ever turned would be pulled out of its socket. */
  get isEditable(): boolean {
    const { role, position } = this.control
    return (role !== 'joint' && role !== 'head') || position.isDriven
  }

  positionAt(time: number): Vec3 {
    return remembered(this.positions, time, (): Vec3 => {
      const { before } = this
      if (before && vec3.equals(before.layersAt(time), this.layersAt(time))) return before.positionAt(time)
      this.scene.evaluateWithControls(time)
      return [...this.control.position.value]
    })
  }

  /**
   * Every frame and key for `seconds` to each side. Near an end of the clip, the other side gets the rest.
   * It stops short where it would have to work out more than `mostNewFrames`, and grows at the next call.
   */
  pointsAround(time: number, seconds: number, mostNewFrames = Infinity): readonly PathPoint[] {
    const from = clamp(time - seconds, 0, Math.max(this.duration - 2 * seconds, 0))
    const earliest = Math.round(from * FRAMES_PER_SECOND)
    const latest = Math.ceil(Math.min(earliest + 2 * seconds * FRAMES_PER_SECOND, this.duration * FRAMES_PER_SECOND))
    const now = clamp(Math.round(time * FRAMES_PER_SECOND), earliest, latest)
    const [first, last] = [earliest, latest].map((end) => this.reachToward(end, now, mostNewFrames / 2))
    if (first === this.shown.first && last === this.shown.last) return this.shown.points
    const frames = Array.from({ length: last - first + 1 }, (_, i) => ({
      time: Math.min((first + i) / FRAMES_PER_SECOND, this.duration),
      isKey: false,
    }))
    const keys = this.keys
      .slice(
        indexAtOrBefore(this.keys, frames[0].time - 2 * SAME_TIME) + 1,
        indexAtOrBefore(this.keys, frames[last - first].time) + 1,
      )
      .map((key) => ({ time: key.time, isKey: true }))
    const moments = inOrder([...frames.filter((frame) => !itemAt(keys, frame.time)), ...keys])
    const points = moments.map((moment) => ({ ...moment, position: this.positionAt(moment.time) }))
    this.shown = { first, last, points }
    return points
  }

  /** Whether it ends where it began, as seen from its actor. */
  get isClosed(): boolean {
    this.storedEnds ??= [0, this.duration].map((time) => {
      this.scene.evaluateWithControls(time)
      const stored: Vec3 = [...this.control.position.value]
      this.control.position.space.fromScene('position', stored)
      return stored
    })
    return vec3.distance(this.storedEnds[0], this.storedEnds[1]) < CLOSED_METRES
  }

  /** Whether a drag here moves a key or a pin, and does not push. */
  isFixedAt({ time, isKey }: PathPoint): boolean {
    return isKey || this.control.position.isFastenedAt(time)
  }

  /** What carries a point of the path by an offset. With `keepsLoop`, a closed path stays closed. */
  commandsToMove(point: PathPoint, offset: Vec3, falloff: number, keepsLoop: boolean): Command[] {
    const { ref, duration } = this
    const loop = keepsLoop && this.isClosed
    if (!this.isFixedAt(point)) return [{ do: 'pushPath', ...ref, time: point.time, offset, falloff, loop }]
    const ends = [0, duration].flatMap((end) => itemAt(this.keys, end)?.time ?? [])
    const times = loop && ends.includes(point.time) ? ends : [point.time]
    return times.map((time) => ({
      do: 'key',
      ...ref,
      time,
      position: vec3.add(newVec3(), this.positionAt(time), offset) as Vec3,
    }))
  }

  private reachToward(endFrame: number, frame: number, mostNewFrames: number): number {
    for (let count = 0; frame !== endFrame && count < mostNewFrames; ) {
      frame += Math.sign(endFrame - frame)
      if (!this.positions.has(frame / FRAMES_PER_SECOND)) count++
    }
    return frame
  }

  private layersAt(time: number): Vec3 {
    const stored = newVec3()
    this.control.position.applyLayers(time, stored)
    return stored
  }
}

/** The position keys that have a say. Those that only shape a push are no place that anyone chose. */
function keysOnPath(part: Part, control: string): Mark[] {
  const ref = { control, channel: 'position' } as const
  const keys = part.layers.flatMap((layer) => {
    if (layer.kind !== 'keys' || !isHeard(part, layer, control)) return []
    const own = layer.tracks.find((track) => track.control === control && track.channel === 'position')?.keys ?? []
    return own.filter((key, i) => !isLeadIn(own, i) && !(layer.role === 'pushes' && isBumpKey(key)))
  })
  return inOrder(keys).filter(({ time }) => itemAt(destinationOf(part, ref, time).track?.keys ?? [], time))
}
