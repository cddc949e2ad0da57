import { mat4, quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3, X_AXIS, Y_AXIS, Z_AXIS } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import type { Properties } from './objects.ts'

/** By the file's `RotationOrder`: the axes, in the order in which they turn. */
const AXIS_ORDERS: readonly Vec3[] = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
  [1, 0, 2],
  [2, 0, 1],
  [2, 1, 0],
]
const [XYZ] = AXIS_ORDERS
const AXES = [X_AXIS, Y_AXIS, Z_AXIS]
/** The `InheritType` of Maya's "segment scale compensate". */
const IGNORES_PARENT_SCALE = 2

/**
 * A model's place under its parent, as glTF's three parts.
 * glTF has no pivots, so the node is put at its rotation pivot, where a person would expect it to turn,
 * and what hangs from it is moved back by as much.
 */
export class Transform {
  readonly translation: Vec3
  readonly degrees: Vec3
  readonly scaling: Vec3
  readonly axisOrder: Vec3
  readonly pivot: Vec3
  readonly ignoresParentScale: boolean
  /** Whether turning or scaling also moves the node. */
  readonly isOffCentre: boolean
  private readonly before: Quat
  private readonly after: Quat
  private readonly offset: Vec3
  private readonly scalingOffset: Vec3
  private readonly fromScalingPivot: Vec3

  constructor(properties: Properties, parent?: Transform) {
    const vector = (name: string): Vec3 => properties.vector(name) ?? newVec3()
    const isActive = properties.number('RotationActive') !== 0
    this.translation = vector('Lcl Translation')
    this.degrees = vector('Lcl Rotation')
    this.scaling = properties.vector('Lcl Scaling') ?? [1, 1, 1]
    this.axisOrder = (isActive && AXIS_ORDERS[properties.number('RotationOrder') ?? 0]) || XYZ
    this.before = isActive ? turnOf(vector('PreRotation'), XYZ) : newQuat()
    this.after = isActive ? turnOf(vector('PostRotation'), XYZ) : newQuat()
    quat.conjugate(this.after, this.after)
    this.pivot = vector('RotationPivot')
    this.offset = vector('RotationOffset')
    vec3.sub(this.offset, vec3.add(this.offset, this.offset, this.pivot), parent?.pivot ?? newVec3())
    this.scalingOffset = vector('ScalingOffset')
    this.fromScalingPivot = vec3.sub(newVec3(), this.pivot, vector('ScalingPivot')) as Vec3
    this.isOffCentre = [...this.scalingOffset, ...this.fromScalingPivot].some(Boolean)
    this.ignoresParentScale = parent !== undefined && properties.number('InheritType') === IGNORES_PARENT_SCALE
  }

  rotationOf(degrees: Vec3): Quat {
    const rotation = turnOf(degrees, this.axisOrder)
    return quat.mul(rotation, quat.mul(rotation, this.before, rotation), this.after) as Quat
  }

  translationOf(translation: Vec3, degrees: Vec3, scaling: Vec3): Vec3 {
    const moved = this.fromScalingPivot.map((reach, axis) => this.scalingOffset[axis] + reach * (scaling[axis] - 1))
    if (this.isOffCentre) vec3.transformQuat(moved, moved, this.rotationOf(degrees))
    return moved.map((value, axis) => value + translation[axis] + this.offset[axis]) as Vec3
  }

  /** Undoing an uneven scale would take a shear, so then only the length of each axis comes out right. */
  scaleOf(scaling: Vec3, degrees: Vec3, parentScaling: Vec3 | undefined): Vec3 {
    if (!this.ignoresParentScale || !parentScaling) return scaling
    const rotation = this.rotationOf(degrees)
    return AXES.map((axis, index) => {
      const turned = vec3.transformQuat(newVec3(), axis, rotation)
      const stretched = vec3.mul(newVec3(), turned, parentScaling)
      const stretch = vec3.length(stretched) * Math.sign(vec3.dot(stretched, turned))
      return scaling[index] / (stretch || 1)
    }) as Vec3
  }

  /** Takes a matrix that ends in the model's own space on to the node's. */
  intoNode(toModel: ArrayLike<number>): Float64Array {
    const toNode = Float64Array.from(toModel)
    for (let axis = 0; axis < 3; axis++) toNode[12 + axis] -= this.pivot[axis]
    return toNode
  }
}

/** Where a model's mesh lies in it. Its children do not inherit this. */
export function geometryToModel(properties: Properties): Float64Array {
  const matrix = new Float64Array(16)
  const rotation = turnOf(properties.vector('GeometricRotation') ?? newVec3(), XYZ)
  const translation = properties.vector('GeometricTranslation') ?? newVec3()
  mat4.fromRotationTranslationScale(matrix, rotation, translation, properties.vector('GeometricScaling') ?? [1, 1, 1])
  return matrix
}

function turnOf(degrees: Vec3, axisOrder: Vec3): Quat {
  const [turn, step] = [newQuat(), newQuat()]
  for (const axis of axisOrder) {
    quat.mul(turn, quat.setAxisAngle(step, AXES[axis], degrees[axis] * RADIANS_PER_DEGREE), turn)
  }
  return turn
}
