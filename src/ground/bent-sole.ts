import { quat, vec3 } from 'gl-matrix'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Sole } from '../rig/sole.ts'

interface Toe {
  node: number
  hingeFromEnd: Vec3
  parentAtRest: Quat
  undoneRest: Quat
  /** The contacts that lie beyond its hinge. */
  contacts: number[]
}

const bend = newQuat()
const rotation = newQuat()

/** A sole whose toes are bent as a pose has them. Straight ones would hold up a foot that pushes off. */
export class BentSole {
  readonly type: Sole['type']
  readonly upAtRest: Readonly<Vec3>
  /** As they are while the end has its rest turn. */
  readonly contactsFromEnd: readonly Vec3[]
  private readonly straight: readonly Vec3[]
  private readonly toes: readonly Toe[]

  constructor({ type, upAtRest, contactsFromEnd, toeNodes }: Sole, end: number, restPose: PoseBuffer) {
    const ankle = restPose.positionOf(end, newVec3())
    this.type = type
    this.upAtRest = upAtRest
    this.straight = contactsFromEnd
    this.contactsFromEnd = contactsFromEnd.map((contact): Vec3 => [...contact])
    this.toes = toeNodes.map((node) => ({
      node,
      hingeFromEnd: vec3.subtract(newVec3(), restPose.positionOf(node, newVec3()), ankle) as Vec3,
      parentAtRest: restPose.parentRotationOf(node, newQuat()),
      undoneRest: quat.conjugate(newQuat(), restPose.rotationOf(node, rotation)) as Quat,
      contacts: [],
    }))
    for (const [i, [x, , z]] of contactsFromEnd.entries())
      this.toes.find(({ hingeFromEnd: [hx, , hz] }) => x * hx + z * hz > hx * hx + hz * hz)?.contacts.push(i)
  }

  bendAs(pose: PoseBuffer): this {
    for (let toe = 0; toe < this.toes.length; toe++) {
      const { node, hingeFromEnd, parentAtRest, undoneRest, contacts } = this.toes[toe]
      quat.multiply(bend, parentAtRest, quat.conjugate(bend, pose.parentRotationOf(node, bend)))
      quat.multiply(bend, quat.multiply(bend, bend, pose.rotationOf(node, rotation)), undoneRest)
      for (let i = 0; i < contacts.length; i++) {
        const contact = this.contactsFromEnd[contacts[i]]
        vec3.subtract(contact, this.straight[contacts[i]], hingeFromEnd)
        vec3.add(contact, vec3.transformQuat(contact, contact, bend), hingeFromEnd)
      }
    }
    return this
  }
}
