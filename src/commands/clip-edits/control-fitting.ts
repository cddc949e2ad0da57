// Keys for a body's controls, fitted from the trunk outward so that each makes up for those that it rides on.
import { quat, vec3 } from 'gl-matrix'
import { fitTrack } from '../../curves/fit-track.ts'
import { withItem } from '../../curves/keys.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import { newQuat, newVec3 } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE, wrapRadians } from '../../math/scalar.ts'
import { type ChannelName, controlName, jointControl } from '../../rig/controls.ts'
import { type Chain, endOf } from '../../rig/rig.ts'
import { frameTimesOf, sceneOf } from './channels.ts'
import { ControlReadings, type Reading } from './control-readings.ts'

const MENDING_ROUNDS = 5
/** A limb whose bones IK would roll by more than this keeps its FK underneath. */
const MOST_ROLL = 12 * RADIANS_PER_DEGREE

export interface Fit {
  tracks: KeyTrack[]
  /** The limbs that IK cannot pose as the clip does, such as a knee that bends both ways. */
  inFk: Chain[]
}

export class ControlFitting {
  private tracks: KeyTrack[] = []
  private inFk: Chain[] = []
  private readonly source: ReturnType<typeof sceneOf>
  private readonly example: ActorEvaluator
  private readonly documentWith: (fit: Fit) => ProjectDocument
  private readonly readings: ControlReadings
  private readonly times: number[]
  private readonly tolerance: number
  private readonly assets: Assets

  constructor(
    source: ProjectDocument,
    documentWith: (fit: Fit) => ProjectDocument,
    actor: Actor,
    seconds: number,
    tolerance: number,
    assets: Assets,
  ) {
    this.source = sceneOf(source, assets)
    this.example = this.source.actorNamed(actor.name)
    this.documentWith = documentWith
    this.readings = new ControlReadings(this.example, tolerance)
    this.times = frameTimesOf(seconds)
    this.tolerance = tolerance
    this.assets = assets
  }

  fitted(): Fit {
    const { rig } = this.example.actor
    const { skeleton } = this.example.pose
    const limbs = rig.chains.filter(({ type }) => type === 'arm' || type === 'leg')
    const solved = limbs.filter(({ joints }) => joints.length === 3)
    const carried = rig.chains.flatMap((chain) => chain.carried)
    const isOwnWork = (node: number, channel: ChannelName): boolean =>
      node === rig.hips ||
      carried.includes(node) ||
      (channel === 'rotation' && solved.some(({ joints }) => joints.includes(node)))
    this.fit(
      [...skeleton.names.keys()].flatMap((node) =>
        this.readings.local(node).filter(({ channel }) => !isOwnWork(node, channel)),
      ),
    )
    if (rig.hips !== null) this.fit([this.readings.place('hips', rig.hips), this.readings.turn('hips', rig.hips)])
    for (const role of ['chest', 'head'] as const)
      if (rig[role] !== null) this.fit([this.readings.turn(role, rig[role])])
    this.fitLimbs(limbs)
    const unlike = this.unlike(solved)
    if (unlike.length > 0) {
      this.forget(unlike)
      this.fit(unlike.flatMap(({ joints }) => joints.map((node) => this.readings.local(node)[1])))
      this.fitLimbs(unlike)
    }
    this.inFk = this.unlike(limbs.filter((chain) => unlike.includes(chain) || !solved.includes(chain)))
    this.forget(this.inFk)
    const nameOf = (node: number): string => jointControl('joint', node, skeleton).name
    this.fit(
      carried.flatMap((node) => [this.readings.place(nameOf(node), node), this.readings.turn(nameOf(node), node)]),
    )
    return { tracks: this.tracks, inFk: this.inFk }
  }

  private forget(limbs: Chain[]): void {
    this.tracks = this.tracks.filter(
      ({ control }) => !limbs.some((chain) => this.example.control(control).chain === chain),
    )
  }

  private fitLimbs(limbs: Chain[]): void {
    const targets = limbs.map((chain) => this.readings.target(chain))
    const angles = limbs.map((chain) => this.readings.angle(chain))
    const turns = limbs.map((chain) => this.readings.endTurn(chain))
    this.fit([...turns, ...limbs.map((chain) => this.readings.place(controlName('target', chain), endOf(chain)))])
    this.fit(
      limbs.flatMap((chain) =>
        chain.clavicle === null ? [] : [this.readings.place(controlName('shoulder', chain), chain.joints[0])],
      ),
    )
    this.fit(targets)
    this.fit(angles)
    // A limb that is nearly straight moves its knee many times as far as its target is out, and needs more keys there.
    for (let round = 0; round < MENDING_ROUNDS; round++) {
      const misses = this.columns(limbs.map((chain) => ({ read: (was, is) => [missOf(chain, was, is)] })))
      const bad = misses.map((column) => column.flatMap(([metres], frame) => (metres > this.tolerance ? [frame] : [])))
      if (bad.every(({ length }) => length === 0)) return
      for (const readings of [targets, angles]) this.mend(readings, bad)
    }
  }

  /** The limbs that their targets and angles alone do not pose as they were. */
  private unlike(limbs: Chain[]): Chain[] {
    const rollOf = (node: number, was: ActorEvaluator, is: ActorEvaluator): number =>
      quat.getAngle(was.pose.rotationOf(node, newQuat()), is.pose.rotationOf(node, newQuat())) || 0
    const isUnlike = (chain: Chain, was: ActorEvaluator, is: ActorEvaluator): boolean =>
      missOf(chain, was, is) > this.tolerance ||
      chain.joints.slice(0, -1).some((node) => rollOf(node, was, is) > MOST_ROLL)
    const columns = this.columns(limbs.map((chain) => ({ read: (was, is) => [Number(isUnlike(chain, was, is))] })))
    return limbs.filter((_, i) => columns[i].some(([flag]) => flag))
  }

  private fit(readings: Reading[]): void {
    const { times } = this
    for (const [i, column] of this.columns(readings).entries()) {
      const { control, channel, tolerance, unkeyed } = readings[i]
      const isNear = (to: number[]) => (value: number[]) =>
        Math.hypot(...value.map((number, axis) => number - to[axis])) < tolerance / 10
      if (unkeyed && column.every(isNear(unkeyed))) continue
      const keys = column.every(isNear(column[0]))
        ? [{ time: 0, value: column[0], tween: 'smooth' as const }]
        : fitTrack({ times, values: column.flat(), width: column[0].length }, tolerance)
      this.tracks = [
        ...this.tracks.filter((track) => track.control !== control || track.channel !== channel),
        { control, channel, keys },
      ]
    }
  }

  /** Keys each reading at its own frames. */
  private mend(readings: Reading[], frames: number[][]): void {
    const columns = this.columns(readings)
    this.tracks = this.tracks.map((track) => {
      const i = readings.findIndex(({ control, channel }) => control === track.control && channel === track.channel)
      if (i < 0) return track
      const keys = frames[i].reduce((earlier, frame) => {
        const [before, after] = [Math.max(frame - 1, 0), Math.min(frame + 1, this.times.length - 1)]
        const slope = columns[i][after].map(
          (value, axis) => (value - columns[i][before][axis]) / (this.times[after] - this.times[before]),
        )
        return withItem(earlier, { time: this.times[frame], value: columns[i][frame], tween: 'smooth', slope })
      }, track.keys)
      return { ...track, keys }
    })
  }

  private columns(readings: (Pick<Reading, 'read'> & Partial<Reading>)[]): number[][][] {
    if (readings.length === 0) return []
    const scene = sceneOf(this.documentWith({ tracks: this.tracks, inFk: this.inFk }), this.assets)
    const is = scene.actorNamed(this.example.actor.name)
    for (const { control } of readings) if (control) is.control(control)
    const columns = readings.map((): number[][] => [])
    for (const time of this.times) {
      this.source.evaluateActor(this.example, time)
      scene.evaluateWithControls(time)
      for (const [i, { read, control }] of readings.entries()) {
        const [value, before] = [read(this.example, is), columns[i].at(-1)]
        // An angle goes on past half a turn.
        if (control && before && value.length === 1)
          value[0] = before[0] + wrapRadians((value[0] - before[0]) * RADIANS_PER_DEGREE) / RADIANS_PER_DEGREE
        columns[i].push(value)
      }
    }
    return columns
  }
}

function missOf({ joints }: Chain, was: ActorEvaluator, is: ActorEvaluator): number {
  return Math.max(
    ...joints.map((node) => vec3.distance(was.pose.positionOf(node, newVec3()), is.pose.positionOf(node, newVec3()))),
  )
}
