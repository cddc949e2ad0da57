// Few keys for a body's main controls. They are fitted loosely, played, and fitted closer where a joint strayed.
import { quat, vec3 } from 'gl-matrix'
import { fitTrack } from '../../curves/fit-track.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import type { SceneEvaluator } from '../../evaluate/scene-evaluator.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { type Chain, endOf } from '../../rig/rig.ts'
import { isWithin } from '../../rig/skeleton.ts'
import { type ClipSamples, type ControlSamples, placeOf } from './control-samples.ts'

/** Shares of the tolerance: what a track may use at first, and how far the trunk may stray under the limbs. */
const TRACK_SHARE = 0.7
const TRUNK_TRACK_SHARE = 0.45
const TRUNK_SHARE = 0.7
const MOST_ROUNDS = 12
/** Round a frame that strayed, so many frames to each side are held closer, to this share of their slack. */
const NEAR_FRAMES = 4
const TIGHTENING = 0.6
/** A limb that still strays with so little slack is one that IK cannot pose as the clip does. */
const LEAST_SLACK = 0.04

export interface Fit {
  tracks: KeyTrack[]
  /** The limbs that are left to the clip, such as a knee that bends both ways. */
  inFk: Chain[]
}

/** A limb, or with null the trunk and all that rides on it. */
type Group = Chain | null

export class ControlFitting {
  private readonly tracks = new Map<Group, KeyTrack[]>()
  private readonly inFk: Chain[] = []
  /** For each frame, how much of its share of the tolerance a group may use. */
  private readonly slacks: Map<Group, number[]>
  /** By limb and frame, where the trunk's keys put the top of the limb. */
  private readonly tops: Map<Chain, Vec3[]>
  private readonly clip: ClipSamples
  private readonly times: readonly number[]
  private readonly tolerance: number
  private readonly play: (fit: Fit) => [SceneEvaluator, ActorEvaluator]

  constructor(clip: ClipSamples, times: readonly number[], tolerance: number, play: ControlFitting['play']) {
    this.clip = clip
    this.times = times
    this.tolerance = tolerance
    this.play = play
    this.slacks = new Map([null, ...clip.limbs].map((group) => [group, times.map(() => 1)]))
    this.tops = new Map(clip.limbs.map((limb) => [limb, times.map(newVec3)]))
  }

  /** No joint is out by more than the tolerance on any frame, or else it throws. */
  fitted(): Fit {
    let toFit: Group[] = [null]
    for (let round = 0; round < MOST_ROUNDS * 3; round++) {
      for (const group of toFit) this.tracks.set(group, this.tracksOf(group))
      const misses = this.misses()
      const solved = this.clip.limbs.filter((limb) => !this.inFk.includes(limb))
      const strays = (group: Group, metres: number): boolean => this.tighten(group, misses.get(group) ?? [], metres)
      if (strays(null, this.tolerance)) toFit = [null]
      else if (toFit.includes(null) && solved.length > 0) toFit = solved
      else {
        toFit = solved.filter((limb) => strays(limb, this.tolerance))
        if (toFit.length === 0) return this.fit
        this.inFk.push(...solved.filter((limb) => this.slacks.get(limb)?.some((slack) => slack < LEAST_SLACK ** 2)))
      }
    }
    throw new Error('Keys cannot follow this clip so closely. Allow a larger tolerance.')
  }

  private get fit(): Fit {
    const kept = [...this.tracks].filter(([group]) => !group || !this.inFk.includes(group))
    return { tracks: kept.flatMap(([, tracks]) => tracks), inFk: this.inFk }
  }

  private tighten(group: Group, misses: readonly number[], metres: number): boolean {
    const slacks = this.slacks.get(group) ?? []
    for (const frame of slacks.keys()) {
      const worst = Math.max(...misses.slice(Math.max(frame - NEAR_FRAMES, 0), frame + NEAR_FRAMES + 1))
      if (worst > metres) slacks[frame] *= TIGHTENING * Math.max(metres / worst, 0.5)
    }
    return misses.some((miss) => miss > metres)
  }

  /** For each group and frame, how far its worst joint is from where it was. */
  private misses(): Map<Group, number[]> {
    const [scene, evaluator] = this.play(this.fit)
    const { skeleton } = evaluator.pose
    const solved = this.clip.limbs.filter((limb) => !this.inFk.includes(limb))
    const isOf = (joint: number, { joints, carried }: Chain): boolean =>
      joint !== joints[0] && [joints[0], ...carried].some((top) => isWithin(skeleton, joint, top))
    const misses = new Map([null, ...solved].map((group) => [group, this.times.map(() => 0)]))
    const columns = skeleton.joints.map(
      (joint) => misses.get(solved.findLast((limb) => isOf(joint, limb)) ?? null) ?? [],
    )
    const weights = skeleton.joints.map((joint) =>
      solved.some(({ joints }) => joints[0] === joint) ? 1 / TRUNK_SHARE : 1,
    )
    const place = newVec3()
    for (const [frame, time] of this.times.entries()) {
      scene.evaluateActor(evaluator, time)
      for (const [i, joint] of skeleton.joints.entries()) {
        const miss = weights[i] * vec3.distance(placeOf(joint, evaluator, place), this.clip.places[frame][joint])
        columns[i][frame] = Math.max(columns[i][frame], miss)
      }
      for (const [limb, tops] of this.tops) placeOf(limb.joints[0], evaluator, tops[frame])
    }
    return misses
  }

  private tracksOf(group: Group): KeyTrack[] {
    const slacks = this.slacks.get(group) ?? []
    const metres = this.tolerance * (group ? TRACK_SHARE : TRUNK_TRACK_SHARE)
    return this.clip.channels
      .filter(({ limb }) => limb === group)
      .map((samples) => {
        const { control, channel, metresEach } = samples
        const { values, missAt } = group && channel === 'position' ? this.targetOf(group, samples) : plain(samples)
        const accepts = (frame: number, value: readonly number[]): boolean =>
          missAt(frame, value) <= metres * slacks[frame]
        const keys = values.every((_, frame) => accepts(frame, values[0]))
          ? [{ time: 0, value: values[0], tween: 'smooth' as const }]
          : fitTrack(
              { times: this.times, values: values.flat(), width: values[0].length, accepts },
              metres / metresEach,
            )
        return { control, channel, keys }
      })
  }

  /** A nearly straight limb moves its knee many times as far as its length is out, so there its target goes with its top. */
  private targetOf(limb: Chain, { values: given }: ControlSamples): Wanted {
    const tops = this.tops.get(limb) ?? []
    const shapes = this.clip.places.map((places, frame) => {
      const [top, middle, end] = [limb.joints[0], limb.joints[1], endOf(limb)].map((node) => places[node])
      const [upper, lower] = [vec3.distance(top, middle), vec3.distance(middle, end)]
      const span = vec3.distance(top, given[frame] as Vec3)
      const bulgeAt = (metres: number): number =>
        Math.sqrt(Math.max(upper ** 2 - ((upper ** 2 - lower ** 2 + metres ** 2) / (2 * metres)) ** 2, 0)) || 0
      return { span, bulgeAt, bulge: bulgeAt(span), straightness: Math.min(span / (upper + lower), 1) ** 8 || 0 }
    })
    const values = given.map((target, frame) => {
      const { span, straightness } = shapes[frame]
      const share = straightness * (span / vec3.distance(tops[frame], target as Vec3) - 1) || 0
      return vec3.lerp(newVec3(), target as Vec3, tops[frame], -share) as Vec3
    })
    const missAt = (frame: number, value: readonly number[]): number => {
      const { bulgeAt, bulge } = shapes[frame]
      const bulgeMiss = Math.abs(bulgeAt(vec3.distance(tops[frame], value as Vec3)) - bulge)
      return Math.max(vec3.distance(value as Vec3, values[frame]), bulgeMiss)
    }
    return { values, missAt }
  }
}

/** What a track should pass through, and by how many metres another value would put a joint out. */
interface Wanted {
  values: number[][]
  missAt(frame: number, value: readonly number[]): number
}

function plain({ channel, values, metresEach }: ControlSamples): Wanted {
  const apart = (a: readonly number[], b: readonly number[]): number => {
    if (channel === 'value') return Math.abs(a[0] - b[0])
    if (channel === 'position') return vec3.distance(a as Vec3, b as Vec3)
    return 2 * Math.acos(Math.min(Math.abs(quat.dot(a as Quat, b as Quat)) / quat.length(a as Quat), 1))
  }
  return { values, missAt: (frame, value) => metresEach * apart(value, values[frame]) }
}
