import { quat, vec3 } from 'gl-matrix'
import { LOCAL_SIZE } from '../math/affine.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { NodeTrack } from '../rig/model.ts'
import { BakedTrack } from './baked-track.ts'
import { chordLagRadians, TURN_AT } from './blends.ts'
import { blendByAngles, EULER_BLENDS, type EulerTurn, eulerTurnAfter } from './euler-turns.ts'
import { furthestFit, isOffBetween } from './furthest-fit.ts'
import type { SampleWindow } from './sample-window.ts'

/** Well short of a half turn, so that every reader goes the same way round. */
const MOST_DEGREES_APART = 120

const played = new Float64Array(LOCAL_SIZE)

/** One node during an Euler bake. Its parts share their key times, as Blender gives each the keys of all three. */
export class EulerNode {
  readonly tracks: readonly BakedTrack[]
  private readonly node: number
  private readonly mostDegreesApart: number
  /** The rotation's keys, which are three numbers each, as a translation's are. */
  private readonly angles: BakedTrack
  /** For each sample of the window. */
  private turns: EulerTurn[] = []
  private latest: EulerTurn
  private latestGiven: Quat
  /** Of the next sample, which every look needs. */
  private next: { given: Quat; after: EulerTurn; turn: EulerTurn } | undefined

  /** A dense node keeps every sample while it turns. */
  constructor(node: number, restLocals: Float64Array, unitSize: number, isDense: boolean) {
    this.node = node
    this.mostDegreesApart = isDense ? 0 : MOST_DEGREES_APART
    this.tracks = [
      new BakedTrack(node, 'translation', restLocals, unitSize),
      new BakedTrack(node, 'rotation', restLocals, 1),
      new BakedTrack(node, 'scale', restLocals, 0),
    ]
    this.angles = new BakedTrack(0, 'translation', restLocals, 0)
    this.latestGiven = turnIn(restLocals, node * LOCAL_SIZE + TURN_AT)
    this.latest = eulerTurnAfter({ degrees: newVec3(), turn: newQuat() }, this.latestGiven)
  }

  /** Works out the angles of the sample that the window has just been given. */
  follow(window: SampleWindow): void {
    const given = turnIn(window.locals, window.poseAt(window.count - 1) + this.node * LOCAL_SIZE + TURN_AT)
    if (!quat.exactEquals(given, this.latestGiven)) this.latest = eulerTurnAfter(this.latest, given)
    this.latestGiven = given
    this.turns.push(this.latest)
  }

  /** Writes the turn that the angles make, a share of the way from the latest sample to a next one. */
  blendAngles(from: Float64Array, to: Float64Array, share: number, blended: Float64Array): void {
    const at = this.node * LOCAL_SIZE + TURN_AT
    if (isSameTurn(from, at, to, at)) return
    blendByAngles(this.latest, this.turnAfterLatest(to, at), share, blended, at)
  }

  /** Keys the ends of a window in which it does not move. */
  hold(window: SampleWindow): void {
    for (const sample of [0, window.count - 1]) this.keep(window, sample)
    this.turns = [this.latest]
  }

  /** Keeps keys as far apart as holds every point within `radius` inside its budget. Each window blends in its own way. */
  reduce(windows: readonly SampleWindow[], radius: number, budgetsMetres: Float64Array): void {
    const { node, turns } = this
    const last = windows[0].count - 1
    const load = { radius, children: [] }
    const reachMetres = radius * windows[0].metresPerUnitOf(node)
    let [start, end] = [0, 0]
    const isFar = (sample: number): boolean =>
      vec3.distance(turns[start].degrees, turns[sample].degrees) > this.mostDegreesApart
    const isOff = (sample: number): boolean => {
      if (isFar(sample)) return true
      for (let way = 0; way < windows.length; way++) {
        const local = this.play(windows[way], way, start, end, sample)
        if (windows[way].errorWith(local, sample, node, load) > budgetsMetres[sample]) return true
      }
      return false
    }
    const fits = (from: number, to: number): boolean => {
      start = from
      end = to
      // The chord is furthest from the arc between the samples of a short span.
      const lagMetres = chordLagRadians(quat.dot(turns[from].turn, turns[to].turn)) * reachMetres
      return !isFar(to) && lagMetres <= budgetsMetres[from + 1] && !isOffBetween(from, to, isOff)
    }

    this.keep(windows[0], 0)
    for (let from = 0, length = 1; from < last; from += length) {
      const to = furthestFit(from, length, last, fits)
      this.keep(windows[0], to)
      for (let way = 0; way < windows.length; way++) {
        const window = windows[way]
        for (let sample = from + 1; sample <= to; sample++)
          window.locals.set(this.play(window, way, from, to, sample), window.poseAt(sample) + node * LOCAL_SIZE)
      }
      length = to - from
    }
    this.turns = [this.latest]
  }

  /** A track for one of its parts, with a rotation as angles. */
  trackOf(track: BakedTrack): NodeTrack {
    const { node, part } = track
    return { ...(part === 'rotation' ? this.angles : track).toNodeTrack(), node, part }
  }

  /** The local transform that a reader shows at a sample between two keys. */
  private play(window: SampleWindow, way: number, from: number, to: number, sample: number): Float64Array {
    const { keyTimes, locals } = window
    const share = (keyTimes[sample] - keyTimes[from]) / (keyTimes[to] - keyTimes[from])
    const fromAt = window.poseAt(from) + this.node * LOCAL_SIZE
    const toAt = window.poseAt(to) + this.node * LOCAL_SIZE
    for (let i = 0; i < LOCAL_SIZE; i++) played[i] = locals[fromAt + i] * (1 - share) + locals[toAt + i] * share
    EULER_BLENDS[way](this.turns[from], this.turns[to], share, played, TURN_AT)
    return played
  }

  private keep(window: SampleWindow, sample: number): void {
    const [translation, , scale] = this.tracks
    const time = window.keyTimes[sample]
    for (const track of [translation, scale]) track.addKey(time, window.locals, window.poseAt(sample))
    this.angles.addKey(time, this.turns[sample].degrees, 0)
  }

  private turnAfterLatest(locals: Float64Array, at: number): EulerTurn {
    if (this.next?.after !== this.latest || !isSameTurn(locals, at, this.next.given, 0)) {
      const given = turnIn(locals, at)
      this.next = { given, after: this.latest, turn: eulerTurnAfter(this.latest, given) }
    }
    return this.next.turn
  }
}

const turnIn = (locals: Float64Array, at: number): Quat => [locals[at], locals[at + 1], locals[at + 2], locals[at + 3]]

const isSameTurn = (a: Float64Array, aAt: number, b: ArrayLike<number>, bAt: number): boolean =>
  a[aAt] === b[bAt] && a[aAt + 1] === b[bAt + 1] && a[aAt + 2] === b[bAt + 2] && a[aAt + 3] === b[bAt + 3]
