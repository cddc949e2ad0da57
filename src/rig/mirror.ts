// Left and right, for editing both sides of a rig at once.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import type { Model } from './model.ts'
import { boundsInScene } from './parts.ts'
import { PoseBuffer } from './pose-buffer.ts'
import type { Rig } from './rig.ts'
import { statureOf } from './stature.ts'

/** Two places nearer than this share of the model's size are one. */
const SAME_PLACE = 0.01
/** A letter is a side in `thighL`, `lThigh`, `LHIP` and `LARM`, but not where it begins a word, as in `Leg` or `ROOT`. */
const SIDE_WORD =
  /left|right|Left|Right|LEFT|RIGHT|[左右]|(?<![a-zA-Z])[lr](?![a-z])|(?<![A-Z])[LR](?![a-z]|(?!ARM|ANK|ELB|EYE|UP)[AEIOU][A-Z])/g
const SIDE_PAIRS = ['left right', 'Left Right', 'LEFT RIGHT', '左 右', 'l r', 'L R'].map((pair) => pair.split(' '))
const OTHER_SIDE = new Map(SIDE_PAIRS.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]))

/** `hand.R` for `hand.L`. A name with no side comes back as it is. */
export function mirroredName(name: string): string {
  return name.replace(SIDE_WORD, (side) => OTHER_SIDE.get(side) ?? side)
}

interface Placed {
  rig: Rig
  fileToScene: Placement
}

const known = new WeakMap<Model, WeakMap<Placed, Mirror>>()

/** The plane down the middle of an actor at rest. */
export class Mirror {
  readonly xInScene: number
  private readonly slackMetres: number
  private readonly pose: PoseBuffer

  static of(model: Model, actor: Placed): Mirror {
    return remembered(
      remembered(known, model, () => new WeakMap()),
      actor,
      () => new Mirror(model, actor),
    )
  }

  private constructor(model: Model, { rig, fileToScene }: Placed) {
    this.pose = new PoseBuffer(model.skeleton, fileToScene)
    this.slackMetres = SAME_PLACE * statureOf(model, fileToScene).extent
    // Midway between the sides of the rig, so that neither a held sword nor a nudged hip shifts it.
    const tops = rig.chains.filter(({ type }) => type === 'leg').map(({ joints }) => joints[0])
    const between = tops.length === 2 || tops.length === 4 ? tops : []
    this.xInScene =
      between.length > 0
        ? between.reduce((sum, node) => sum + this.pose.positionOf(node, newVec3())[0], 0) / between.length
        : boundsInScene(model, fileToScene).centre[0]
  }

  reflect([x, y, z]: Readonly<Vec3>): Vec3 {
    return [2 * this.xInScene - x, y, z]
  }

  isInMiddle([x]: Readonly<Vec3>): boolean {
    return Math.abs(x - this.xInScene) <= this.slackMetres
  }

  /** The joint on the other side, by name or else by place. One in the middle is its own twin. */
  twinOf(joint: number): number | null {
    const { pose } = this
    const { names, joints } = pose.skeleton
    const named = names.indexOf(mirroredName(names[joint]))
    if (named !== joint && joints.includes(named)) return named
    const position = pose.positionOf(joint, newVec3())
    if (this.isInMiddle(position)) return joint
    const reflected = this.reflect(position)
    const missOf = (other: number): number => vec3.distance(pose.positionOf(other, newVec3()), reflected)
    return joints.filter((other) => missOf(other) <= this.slackMetres).sort((a, b) => missOf(a) - missOf(b))[0] ?? null
  }
}
