import { AFFINE_SIZE, composeAffine, LOCAL_SIZE } from '../math/affine.ts'
import { clamp } from '../math/scalar.ts'
import type { BakedTrack } from './baked-track.ts'
import type { PoseSample } from './sample-poses.ts'
import { metresApart } from './skin-error.ts'

const MOST_SAMPLES = 512
const MOST_NODE_SAMPLES = 200_000

const candidate = new Float64Array(AFFINE_SIZE)

/** A run of consecutive samples. A clip is reduced a window at a time, so memory does not grow with its length. */
export class SampleWindow {
  count = 0
  readonly capacity: number
  readonly parents: Int32Array
  readonly keyTimes: Float32Array
  /** A pose for each sample. Dropping a key overwrites its value with what a reader will see instead. */
  readonly locals: Float64Array
  /** For each sample, how far the skin strays from a straight blend on either side of it. */
  readonly strayMetres: Float64Array
  readonly movingTracks = new Set<BakedTrack>()
  private readonly exactInScene: Float64Array
  private readonly reducedInScene: Float64Array
  private readonly fileToScene: Float64Array

  constructor(parents: Int32Array, fileToScene: Float64Array) {
    this.parents = parents
    this.fileToScene = fileToScene
    this.capacity = clamp(Math.floor(MOST_NODE_SAMPLES / parents.length), 4, MOST_SAMPLES)
    this.keyTimes = new Float32Array(this.capacity)
    this.strayMetres = new Float64Array(this.capacity)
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
    for (const track of tracks) {
      if (track.takeSample(locals, this.locals, this.poseAt(sample)) && sample > 0) this.movingTracks.add(track)
    }
  }

  /** Starts the next window on this one's last sample. */
  advance(): void {
    const last = this.count - 1
    this.keyTimes[0] = this.keyTimes[last]
    this.locals.copyWithin(0, this.poseAt(last), this.poseAt(last + 1))
    this.exactInScene.copyWithin(0, this.matrixAt(last, 0), this.matrixAt(last + 1, 0))
    this.movingTracks.clear()
    this.count = 1
  }

  /** How far out a point within `radius` of a node can be, with this local transform under its settled parent. */
  errorWith(local: Float64Array, sample: number, node: number, radius: number): number {
    this.compose(candidate, 0, local, 0, sample, node)
    return metresApart(candidate, 0, this.exactInScene, this.matrixAt(sample, node), radius)
  }

  /** Plays a node's kept keys under its settled parent, and returns the worst error within `radius` of it. */
  settle(node: number, radius: number): number {
    let worstMetres = 0
    for (let sample = 0; sample < this.count; sample++) {
      const at = this.matrixAt(sample, node)
      this.compose(this.reducedInScene, at, this.locals, this.poseAt(sample) + node * LOCAL_SIZE, sample, node)
      const metres = metresApart(this.reducedInScene, at, this.exactInScene, at, radius)
      worstMetres = Math.max(worstMetres, metres + this.strayMetres[sample])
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
