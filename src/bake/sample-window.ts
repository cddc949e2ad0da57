import { AFFINE_SIZE, composeAffine, LOCAL_SIZE, localPartAt } from '../math/affine.ts'
import { clamp } from '../math/scalar.ts'
import type { Skeleton } from '../rig/skeleton.ts'
import type { BakedTrack } from './baked-track.ts'
import type { PoseSample } from './sample-poses.ts'
import { greatestScale, metresApart, metresApartAt } from './skin-error.ts'
import { turnBackBy } from './turn-back.ts'

const MOST_SAMPLES = 512
const MOST_NODE_SAMPLES = 200_000

const candidate = new Float64Array(AFFINE_SIZE)

/** What goes with a node: all within a radius, and the places of some children. */
export interface Load {
  radius: number
  children: readonly number[]
}

/** A run of consecutive samples. A clip is reduced a window at a time, so memory does not grow with its length. */
export class SampleWindow {
  count = 0
  readonly capacity: number
  readonly skeleton: Skeleton
  readonly parents: Int32Array
  readonly keyTimes: Float32Array
  /** A pose for each sample. Dropping a key overwrites its value with what a reader will see instead. */
  readonly locals: Float64Array
  /** For each sample, how far the skin strays from a straight blend on either side of it. */
  readonly strayMetres: Float64Array
  /** For each node and sample, how much further out its skin can be in a reader that turns along the chord. */
  private readonly lagMetres: Float64Array
  private readonly budgetsMetres: Float64Array
  private readonly exactInScene: Float64Array
  private readonly reducedInScene: Float64Array
  private readonly fileToScene: Float64Array

  constructor(skeleton: Skeleton, fileToScene: Float64Array) {
    const { parents } = skeleton
    this.skeleton = skeleton
    this.parents = parents
    this.fileToScene = fileToScene
    this.capacity = clamp(Math.floor(MOST_NODE_SAMPLES / parents.length), 4, MOST_SAMPLES)
    this.keyTimes = new Float32Array(this.capacity)
    this.strayMetres = new Float64Array(this.capacity)
    this.budgetsMetres = new Float64Array(this.capacity)
    this.lagMetres = new Float64Array(this.capacity * parents.length)
    this.locals = new Float64Array(this.capacity * parents.length * LOCAL_SIZE)
    this.exactInScene = new Float64Array(this.capacity * parents.length * AFFINE_SIZE)
    this.reducedInScene = new Float64Array(this.exactInScene.length)
  }

  /** Where a sample's pose starts in `locals`. */
  poseAt(sample: number): number {
    return sample * this.parents.length * LOCAL_SIZE
  }

  add({ keyTime, locals, inScene, strayMetres }: PoseSample, tracks: readonly BakedTrack[]): void {
    const sample = this.count++
    this.keyTimes[sample] = keyTime
    this.strayMetres[sample] = strayMetres
    if (sample > 0) this.strayMetres[sample - 1] = Math.max(this.strayMetres[sample - 1], strayMetres)
    this.exactInScene.set(inScene.subarray(0, this.matrixAt(1, 0)), this.matrixAt(sample, 0))
    for (const track of tracks)
      if (track.takeSample(locals, this.locals, this.poseAt(sample)) && sample > 0) track.moveCount++
  }

  /** Starts the next window on this one's last sample. */
  advance(tracks: readonly BakedTrack[]): void {
    const last = this.count - 1
    this.keyTimes[0] = this.keyTimes[last]
    this.locals.copyWithin(0, this.poseAt(last), this.poseAt(last + 1))
    this.exactInScene.copyWithin(0, this.matrixAt(last, 0), this.matrixAt(last + 1, 0))
    for (const track of tracks) track.moveCount = 0
    this.count = 1
  }

  /** For each sample, a share of what its stray leaves of the tolerance. */
  budgetsOf(share: number, toleranceMetres: number): Float64Array {
    for (let sample = 0; sample < this.count; sample++)
      this.budgetsMetres[sample] = share * (toleranceMetres - this.strayMetres[sample])
    return this.budgetsMetres
  }

  /** How far out a node's load can be, with this local transform under its settled parent. */
  errorWith(local: Float64Array, sample: number, node: number, { radius, children }: Load): number {
    const { exactInScene, locals } = this
    const at = this.matrixAt(sample, node)
    this.compose(candidate, 0, local, 0, sample, node)
    let metres = metresApart(candidate, 0, exactInScene, at, radius)
    for (const child of children)
      metres = Math.max(
        metres,
        metresApartAt(candidate, exactInScene, at, locals, this.poseAt(sample) + child * LOCAL_SIZE),
      )
    return metres + this.lagMetres[node * this.capacity + sample]
  }

  /** The most metres that one of a node's units comes to. */
  metresPerUnitOf(node: number): number {
    let most = 0
    for (let sample = 0; sample < this.count; sample++)
      most = Math.max(most, greatestScale(this.exactInScene, this.matrixAt(sample, node)))
    return most
  }

  /** Starts a node's lag at its parent's, as no child can make up for that. */
  inheritLag(node: number): void {
    const { capacity, lagMetres } = this
    const parent = this.parents[node]
    if (parent < 0) lagMetres.fill(0, node * capacity, (node + 1) * capacity)
    else lagMetres.copyWithin(node * capacity, parent * capacity, (parent + 1) * capacity)
  }

  addLag(node: number, metresBySample: Float64Array): void {
    for (let sample = 0; sample < this.count; sample++)
      this.lagMetres[node * this.capacity + sample] += metresBySample[sample]
  }

  /** Gives a node, under its settled parent, the turn in the scene that it has in the clip. The ends are exact already. */
  turnBack(node: number): void {
    for (let sample = 1; sample < this.count - 1; sample++) {
      const turnAt = this.poseAt(sample) + localPartAt(node, 'rotation')
      turnBackBy(this.reducedInScene, this.exactInScene, this.matrixAt(sample, this.parents[node]), this.locals, turnAt)
    }
  }

  /** Plays a node's kept keys under its settled parent, and returns the worst error within `radius` of it. */
  settle(node: number, radius: number): number {
    let worstMetres = 0
    for (let sample = 0; sample < this.count; sample++) {
      const at = this.matrixAt(sample, node)
      this.compose(this.reducedInScene, at, this.locals, this.poseAt(sample) + node * LOCAL_SIZE, sample, node)
      const metres = metresApart(this.reducedInScene, at, this.exactInScene, at, radius)
      worstMetres = Math.max(
        worstMetres,
        metres + this.strayMetres[sample] + this.lagMetres[node * this.capacity + sample],
      )
    }
    return worstMetres
  }

  private compose(
    out: Float64Array,
    at: number,
    local: Float64Array,
    localAt: number,
    sample: number,
    node: number,
  ): void {
    const parent = this.parents[node]
    if (parent < 0) composeAffine(out, at, this.fileToScene, 0, local, localAt)
    else composeAffine(out, at, this.reducedInScene, this.matrixAt(sample, parent), local, localAt)
  }

  private matrixAt(sample: number, node: number): number {
    return (sample * this.parents.length + node) * AFFINE_SIZE
  }
}
