import { localPartAt } from '../math/affine.ts'
import type { ClipSource } from './clip-source.ts'

const NEGLIGIBLE_SHARE = 1e-3

/** Notices whether a clip stretches a joint, for the formats that cannot. */
export class ScaleWatch {
  private readonly source: ClipSource
  private stretched: number | undefined

  constructor(source: ClipSource) {
    this.source = source
  }

  /** At the pose that was last evaluated. */
  look(): void {
    const { locals, skeleton } = this.source.pose
    const differs = (at: number): boolean => Math.abs(locals[at] / skeleton.restLocals[at] - 1) > NEGLIGIBLE_SHARE
    this.stretched ??= skeleton.joints.find((joint) => {
      const at = localPartAt(joint, 'scale')
      return differs(at) || differs(at + 1) || differs(at + 2)
    })
  }

  warnings(format: string): string[] {
    if (this.stretched === undefined) return []
    const name = this.source.pose.skeleton.names[this.stretched]
    return [
      `${format} has no scale, so the skin will not stretch as ${name} does. The worst error does not count that.`,
    ]
  }
}
