// A control's twin on the other side, and its stored values as that twin would store them.
import { quat, vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { newQuat, newVec3, unrotate } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import {
  type ChannelName,
  type Control,
  controlName,
  controlsOf,
  jointControl,
  jointControlNamed,
  nodeOf,
} from '../rig/controls.ts'
import { faceControlsOf } from '../rig/face.ts'
import { Mirror, mirroredName } from '../rig/mirror.ts'
import type { Model } from '../rig/model.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { restOf } from './rest.ts'

/** A turn in the scene's or an actor's axes, as a mirror across X shows it. */
export const reflectedTurn = ([x, y, z, w]: readonly number[]): Quat => [x, -y, -z, w]

const known = new WeakMap<Actor, ControlMirror>()

/** What is mirrored is the move away from rest, so the rest pose mirrors to itself on any bone axes. */
export class ControlMirror {
  private readonly actor: Actor
  private readonly mirror: Mirror
  private readonly rest: PoseBuffer
  private readonly controls: ReadonlyMap<string, Control>
  private readonly nodeTwins = new Map<number, number>()

  static of(actor: Actor, model: Model): ControlMirror {
    return remembered(known, actor, () => new ControlMirror(actor, model))
  }

  private constructor(actor: Actor, model: Model) {
    this.actor = actor
    this.mirror = Mirror.of(model, actor)
    this.rest = restOf(actor, model).pose
    this.controls = new Map(
      [...controlsOf(actor.rig, model.skeleton), ...faceControlsOf(model).values()].map((control) => [
        control.name,
        control,
      ]),
    )
    // The rig knows its limbs' pairs, even where neither names nor places tell.
    for (const chain of actor.rig.chains) {
      const twin = actor.rig.chains.find(({ name }) => name === mirroredName(chain.name))
      if (!twin || twin === chain) continue
      this.pair(chain.joints, twin.joints)
      if (chain.clavicle !== null && twin.clavicle !== null) this.pair([chain.clavicle], [twin.clavicle])
      for (const { name, joints } of chain.fingers)
        this.pair(joints, twin.fingers.find((finger) => finger.name === name)?.joints ?? [])
    }
  }

  /** One in the middle, or with nothing on the other side, is its own twin. */
  twinOfNode(node: number): number {
    return remembered(this.nodeTwins, node, () => {
      const twin = this.mirror.twinOf(node)
      if (twin === null) return node
      return (this.nodeTwins.get(twin) ?? this.mirror.twinOf(twin)) === node ? twin : node
    })
  }

  twinOfChain(chain: Chain): Chain {
    const end = this.twinOfNode(endOf(chain))
    return this.actor.rig.chains.find((other) => other.type === chain.type && endOf(other) === end) ?? chain
  }

  /** By name. One in the middle, or with nothing on the other side, is its own twin. */
  twinOf(name: string): string {
    const control = this.controlNamed(name)
    if (!control) return name
    const { role, chain, node } = control
    const twin =
      node !== null && (role === 'joint' || role === 'pull')
        ? jointControl(role, this.twinOfNode(node), this.rest.skeleton).name
        : chain
          ? controlName(role, this.twinOfChain(chain))
          : mirroredName(name)
    return this.controlNamed(twin) ? twin : name
  }

  /** What the twin stores to mirror what this control stores. An offset is an additive key's value, or a slope. */
  mirrored(name: string, channel: ChannelName, stored: readonly number[], isOffset = false): number[] {
    const control = this.controlNamed(name)
    if (!control) return [...stored]
    const { role, node } = control
    if (channel === 'value') return [role === 'angle' ? 0 - stored[0] : stored[0]]
    if (role === 'joint' && node !== null)
      return channel === 'position' ? this.mirroredTranslation(node, stored, isOffset) : this.mirroredTurn(node, stored)
    if (channel === 'rotation') return reflectedTurn(stored)
    const [x, y, z] = stored
    if (isOffset || role === 'shoulder') return [-x, y, z]
    const { home, rig } = this.actor
    if (role === 'root') return [2 * home[0] - x, y, z]
    const [own, twin] = [control, this.controlNamed(this.twinOf(name)) ?? control].map((each) =>
      vec3.subtract(newVec3(), this.rest.positionOf(nodeOf(each, rig) ?? 0, newVec3()), home),
    )
    return [twin[0] + own[0] - x, y - own[1] + twin[1], z - own[2] + twin[2]]
  }

  /** A node's turn from its local rest rotation, as its twin's. */
  mirroredTurn(node: number, [x, y, z, w]: readonly number[]): Quat {
    const axis = vec3.transformQuat(newVec3(), [x, y, z], this.frameOf(node))
    const reflected: Vec3 = [axis[0], -axis[1], -axis[2]]
    return [...unrotate(reflected, reflected, this.frameOf(this.twinOfNode(node))), w]
  }

  /** A node's local translation, as its twin's. */
  mirroredTranslation(node: number, translation: readonly number[], isOffset: boolean): Vec3 {
    const { rest } = this
    const twin = this.twinOfNode(node)
    const [point, local] = [[...translation] as Vec3, newVec3()]
    rest.readLocal(node, 'translation', local)
    if (isOffset) vec3.add(point, point, local)
    rest.pointFromParent(node, point)
    vec3.subtract(point, point, rest.positionOf(node, local))
    point[0] = -point[0]
    rest.pointToParent(twin, vec3.add(point, point, rest.positionOf(twin, local)) as Vec3)
    rest.readLocal(twin, 'translation', local)
    return isOffset ? (vec3.subtract(point, point, local) as Vec3) : point
  }

  private frameOf(node: number): Quat {
    const local = newQuat()
    this.rest.readLocal(node, 'rotation', local)
    return quat.multiply(local, this.rest.parentRotationOf(node, newQuat()), local) as Quat
  }

  private controlNamed(name: string): Control | null {
    return this.controls.get(name) ?? jointControlNamed(name, this.rest.skeleton)
  }

  private pair(nodes: readonly number[], twins: readonly number[]): void {
    if (nodes.length === twins.length) for (const [i, node] of nodes.entries()) this.nodeTwins.set(node, twins[i])
  }
}
