// A control's twin on the other side, and its stored values as that twin would store them.
import { quat, vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { newQuat, newVec3, turnBetween, unrotate } from '../math/geometry.ts'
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
import { poseAsMirrored } from './mirrored-rest.ts'
import { newPose, type Rest, restOf } from './rest.ts'

/** A turn in the scene's or an actor's axes, as a mirror across X shows it. */
export const reflectedTurn = ([x, y, z, w]: readonly number[]): Quat => [x, -y, -z, w]

const known = new WeakMap<Actor, ControlMirror>()

/** A move away from rest becomes its twin's move away from `restImage`, which works on any bone axes. */
export class ControlMirror {
  /** The rest pose, as the mirror shows it. */
  readonly restImage: PoseBuffer
  private readonly atRest: Rest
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
    this.atRest = restOf(actor, model)
    this.rest = this.atRest.pose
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
    this.restImage = newPose(actor, model)
    poseAsMirrored(this.restImage, this.rest, actor.rig, {
      twinOf: (node) => this.twinOfNode(node),
      reflect: (point) => this.mirror.reflect(point),
    })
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
      return channel === 'position'
        ? this.mirroredTranslation(node, stored, isOffset)
        : this.mirroredLocalTurn(node, stored, isOffset)
    const { home, rig } = this.actor
    const own = nodeOf(control, rig)
    const [x, y, z] = stored
    if (channel === 'rotation') {
      const turned = (control.chain && this.atRest.standInFor(control.chain)) ?? own
      return isOffset ? reflectedTurn(stored) : this.mirroredTurn(turned, stored)
    }
    if (role === 'shoulder' && control.chain) {
      const trunk = this.atRest.trunkOf(control.chain)?.node ?? null
      return unrotate(newVec3(), [-x, y, z], this.mirroredTurn(trunk, newQuat()))
    }
    if (isOffset) return [-x, y, z]
    if (own === null) return [2 * home[0] - x, y, z]
    // What has nothing on the other side stays on its own.
    const middle = this.twinOfNode(own) === own && control.chain ? this.middleOf(own) : this.mirror.xInScene
    return [2 * (middle - home[0]) - x, y, z]
  }

  /** A node's turn from rest in the scene's or the actor's axes, as its twin's. */
  mirroredTurn(node: number | null, turn: readonly number[]): Quat {
    const reflected = reflectedTurn(turn)
    if (node === null) return reflected
    const [from, to] = [this.rest, this.restImage].map((pose) => pose.rotationOf(this.twinOfNode(node), newQuat()))
    return quat.multiply(reflected, reflected, turnBetween(newQuat(), from, to)) as Quat
  }

  /** A node's turn from its local rest rotation, as its twin's. */
  mirroredLocalTurn(node: number, [x, y, z, w]: readonly number[], isOffset = false): Quat {
    const twin = this.twinOfNode(node)
    const axis = vec3.transformQuat(newVec3(), [x, y, z], frameOf(node, this.rest))
    const reflected: Vec3 = [axis[0], -axis[1], -axis[2]]
    const turn: Quat = [...unrotate(reflected, reflected, frameOf(twin, this.restImage)), w]
    const [lean, local] = [newQuat(), newQuat()]
    this.rest.readLocal(twin, 'rotation', local)
    this.restImage.readLocal(twin, 'rotation', lean)
    quat.multiply(lean, quat.conjugate(local, local), lean)
    quat.multiply(turn, lean, turn)
    return isOffset ? (quat.multiply(turn, turn, quat.conjugate(lean, lean)) as Quat) : turn
  }

  /** A node's local translation, as its twin's. */
  mirroredTranslation(node: number, translation: readonly number[], isOffset: boolean): Vec3 {
    const { rest, restImage } = this
    const twin = this.twinOfNode(node)
    const [point, local] = [[...translation] as Vec3, newVec3()]
    rest.readLocal(node, 'translation', local)
    if (isOffset) vec3.add(point, point, local)
    rest.pointFromParent(node, point)
    vec3.subtract(point, point, rest.positionOf(node, local))
    point[0] = -point[0]
    restImage.pointToParent(twin, vec3.add(point, point, restImage.positionOf(twin, local)) as Vec3)
    restImage.readLocal(twin, 'translation', local)
    return isOffset ? (vec3.subtract(point, point, local) as Vec3) : point
  }

  /** Half way between where a node rests and where the mirror has it. */
  private middleOf(node: number): number {
    return (this.rest.positionOf(node, newVec3())[0] + this.restImage.positionOf(node, newVec3())[0]) / 2
  }

  private controlNamed(name: string): Control | null {
    return this.controls.get(name) ?? jointControlNamed(name, this.rest.skeleton)
  }

  private pair(nodes: readonly number[], twins: readonly number[]): void {
    if (nodes.length === twins.length) for (const [i, node] of nodes.entries()) this.nodeTwins.set(node, twins[i])
  }
}

function frameOf(node: number, pose: PoseBuffer): Quat {
  const local = newQuat()
  pose.readLocal(node, 'rotation', local)
  return quat.multiply(local, pose.parentRotationOf(node, newQuat()), local) as Quat
}
