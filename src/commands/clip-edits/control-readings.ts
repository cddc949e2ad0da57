// What each control must store to pose a body as an imported clip does.
import { vec3 } from 'gl-matrix'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import { TurnedJoint } from '../../evaluate/rest.ts'
import { across, angleAbout, newQuat, newVec3, turnBetween } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE, wrapRadians } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { type ChannelName, controlName } from '../../rig/controls.ts'
import { type Chain, endOf } from '../../rig/rig.ts'
import { jointPositionReading, jointRotationReading } from '../bake-joints.ts'
import type { ChannelOf } from './channels.ts'

/** The share of the tolerance that one track may use up. */
const SHARE = 0.25
const LEAST_LEVER_METRES = 0.08

/** How to find a channel's stored value from the clip as it was, and as it is with the keys so far. */
export interface Reading extends ChannelOf {
  tolerance: number
  read(was: ActorEvaluator, is: ActorEvaluator): number[]
  /** Where it would never differ from this, it gets no keys. */
  unkeyed?: number[]
}

export class ControlReadings {
  private readonly example: ActorEvaluator
  /** In metres, for any joint. */
  private readonly tolerance: number

  constructor(example: ActorEvaluator, tolerance: number) {
    this.example = example
    this.tolerance = tolerance
  }

  local(node: number): [position: Reading, rotation: Reading] {
    const { pose } = this.example.rest
    const [position, rotation] = [jointPositionReading(node, this.example), jointRotationReading(node, this.example)]
    const [atRest, ahead] = [newVec3(), [1, 0, 0] as Vec3]
    pose.readLocal(node, 'translation', atRest)
    pose.pointFromParent(node, vec3.add(ahead, ahead, atRest) as Vec3)
    const metresEach = vec3.distance(ahead, pose.positionOf(node, newVec3())) || 1
    return [
      {
        ...position,
        read: (was) => position.read(was, 0),
        tolerance: (SHARE * this.tolerance) / metresEach,
        unkeyed: atRest,
      },
      { ...rotation, read: (was) => rotation.read(was, 0), tolerance: this.radiansFor(node), unkeyed: newQuat() },
    ]
  }

  place(control: string, node: number): Reading {
    const isLocal = control.startsWith('joint:')
    return {
      control,
      channel: 'position',
      tolerance: isLocal ? this.local(node)[0].tolerance : SHARE * this.tolerance,
      read: (was, is) => stored(is, control, 'position', was.pose.positionOf(node, newVec3())),
    }
  }

  turn(control: string, node: number): Reading {
    const joint = new TurnedJoint(node, this.example.rest.pose)
    const read: Reading['read'] = (was, is) => stored(is, control, 'rotation', joint.turnIn(was.pose, newQuat()))
    return { control, channel: 'rotation', tolerance: this.radiansFor(node), read }
  }

  /** A carried foot's own turn is what its leg's target stands for. */
  endTurn(chain: Chain): Reading {
    const control = controlName('target', chain)
    const read: Reading['read'] = (was, is) => {
      const { end } = was.chains[was.actor.rig.chains.indexOf(chain)].aim
      return stored(is, control, 'rotation', end.turnIn(was.pose, newQuat()))
    }
    return { ...this.turn(control, endOf(chain)), read }
  }

  /** It is out by as much as the top of its limb is, so that the limb bends as far as it did. */
  target(chain: Chain): Reading {
    const control = controlName('target', chain)
    const read: Reading['read'] = (was, is) => {
      const step = was.chains[was.actor.rig.chains.indexOf(chain)]
      const target = vec3.subtract(
        newVec3(),
        step.matchingTarget(0).position,
        was.pose.positionOf(chain.joints[0], newVec3()),
      )
      return stored(
        is,
        control,
        'position',
        vec3.add(target, target, is.pose.positionOf(chain.joints[0], newVec3())) as Vec3,
      )
    }
    return { ...this.place(control, endOf(chain)), read }
  }

  angle(chain: Chain): Reading {
    const [upper, middle] = chain.joints
    const read: Reading['read'] = (was, is) => {
      const { axis, radians } = is.chains[is.actor.rig.chains.indexOf(chain)].swivel
      const [wanted, shown] = [was, is].map(({ pose }) => {
        const bone = vec3.subtract(
          newVec3(),
          pose.positionOf(middle, newVec3()),
          pose.positionOf(upper, newVec3()),
        ) as Vec3
        return across(bone, bone, axis)
      })
      // A straight limb has no bend to go by, and only its roll shows.
      const turn = turnBetween(newQuat(), is.pose.rotationOf(upper, newQuat()), was.pose.rotationOf(upper, newQuat()))
      const isStraight = vec3.length(wanted) < SHARE * this.tolerance
      const more = isStraight ? 2 * Math.atan2(vec3.dot(turn, axis), turn[3]) : angleAbout(shown, wanted, axis)
      return [wrapRadians(radians + more) / RADIANS_PER_DEGREE]
    }
    const { pose } = this.example.rest
    const upperMetres = vec3.distance(pose.positionOf(upper, newVec3()), pose.positionOf(middle, newVec3()))
    return {
      control: controlName('angle', chain),
      channel: 'value',
      tolerance: (2 * SHARE * this.tolerance) / upperMetres / RADIANS_PER_DEGREE,
      read,
    }
  }

  /** A turn matters by how far it moves the farthest joint under it. */
  private radiansFor(node: number): number {
    const { pose } = this.example.rest
    const origin = pose.positionOf(node, newVec3())
    const under = pose.skeleton.joints.filter((joint) => joint > node && joint < pose.skeleton.subtreeEnds[node])
    const lever = Math.max(
      LEAST_LEVER_METRES,
      ...under.map((joint) => vec3.distance(origin, pose.positionOf(joint, newVec3()))),
    )
    return (SHARE * this.tolerance) / lever
  }
}

function stored(evaluator: ActorEvaluator, control: string, channel: ChannelName, valueInScene: number[]): number[] {
  evaluator.control(control)[channel].space.fromScene(channel, valueInScene)
  return valueInScene
}
