import { anglesNear } from '../../math/angles.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'

export interface WrittenJoint {
  /** One word. */
  name: string
  /** -1 for the one root. The joints are in depth-first order. */
  parent: number
  offset: Vec3
  /** Where the bone of a joint with no children ends. */
  endSite: Vec3
  /** Three numbers a frame, in place of the offset, if it has position channels. */
  positions: Float32Array | null
  /** A quaternion a frame. */
  rotations: Float32Array
}

/** Axes as their channels are listed. The first is what most readers expect. */
const ORDERS = ['ZXY', 'ZYX', 'YXZ', 'YZX', 'XZY', 'XYZ'].map((name) => ({
  axes: [...name].map((letter) => 'XYZ'.indexOf(letter)),
  handedness: 'ZYXZY'.includes(name) ? 1 : -1,
}))
type Order = (typeof ORDERS)[number]

/** The sine of 70°. Nearer a right angle about the middle axis, the other two swing wildly from frame to frame. */
const SAFE_SINE = 0.94

const numberText = (value: number): string => `${+value.toFixed(4)}`

export function writeBvh(joints: readonly WrittenJoint[], fps: number): Uint8Array {
  const orders = joints.map(({ rotations }) => orderFor(rotations))
  const frameCount = joints[0].rotations.length / 4
  const lines = [...hierarchyLines(joints, orders), 'MOTION', `Frames: ${frameCount}`]
  lines.push(`Frame Time: ${(1 / fps).toFixed(10)}`)
  const angles = joints.map(newVec3)
  for (let frame = 0; frame < frameCount; frame++) {
    const values: number[] = []
    for (const [index, { positions, rotations }] of joints.entries()) {
      const order = orders[index]
      angles[index] = anglesNear(angles[index], asIfZyx(rotations, frame, order))
      if (positions) values.push(...positions.subarray(frame * 3, frame * 3 + 3))
      for (let axis = 2; axis >= 0; axis--) values.push(angles[index][axis] * order.handedness)
    }
    lines.push(values.map(numberText).join(' '))
  }
  return new TextEncoder().encode(`${lines.join('\n')}\n`)
}

/** A frame's rotation with its axes renamed, so that one way of finding angles serves every order. */
function asIfZyx(rotations: Float32Array, frame: number, { axes, handedness }: Order): Quat {
  const about = (place: number): number => rotations[frame * 4 + axes[place]] * handedness
  return [about(2), about(1), about(0), rotations[frame * 4 + 3]]
}

function orderFor(rotations: Float32Array): Order {
  const steepestSines: number[] = []
  for (const order of ORDERS) {
    let steepest = 0
    for (let frame = 0; frame < rotations.length / 4; frame++) {
      const [x, y, z, w] = asIfZyx(rotations, frame, order)
      steepest = Math.max(steepest, Math.abs(2 * (w * y - z * x)))
    }
    if (steepest < SAFE_SINE) return order
    steepestSines.push(steepest)
  }
  return ORDERS[steepestSines.indexOf(Math.min(...steepestSines))]
}

function hierarchyLines(joints: readonly WrittenJoint[], orders: readonly Order[]): string[] {
  const lines = ['HIERARCHY']
  const open: number[] = []
  const write = (...texts: string[]): void => void lines.push(...texts.map((text) => '\t'.repeat(open.length) + text))
  const offsetText = (offset: Vec3): string => `OFFSET ${offset.map(numberText).join(' ')}`
  for (const [index, { name, parent, offset, endSite, positions }] of joints.entries()) {
    write(`${parent < 0 ? 'ROOT' : 'JOINT'} ${name}`, '{')
    open.push(index)
    const channels = [
      ...(positions ? ['Xposition', 'Yposition', 'Zposition'] : []),
      ...orders[index].axes.map((axis) => `${'XYZ'[axis]}rotation`),
    ]
    write(offsetText(offset), `CHANNELS ${channels.length} ${channels.join(' ')}`)
    const nextParent = joints[index + 1]?.parent
    if (nextParent !== index) write('End Site', '{', `\t${offsetText(endSite)}`, '}')
    while (open.length > 0 && open.at(-1) !== nextParent) {
      open.pop()
      write('}')
    }
  }
  return lines
}
