import { Steadier } from '../../curves/steadier.ts'
import { newPlace } from './body-pose.ts'

/** A tracked head or wrist. */
export class TrackedPlace {
  readonly raw = newPlace()
  readonly shown = new Steadier()
  private isFollowing = false

  /** After `raw` has been written. */
  follow(seconds: number): void {
    const { raw, shown } = this
    if (this.isFollowing) shown.follow(raw.position, raw.rotation, seconds)
    else shown.restartAt(raw.position, raw.rotation)
    this.isFollowing = true
  }

  lose(): void {
    this.isFollowing = false
  }
}
