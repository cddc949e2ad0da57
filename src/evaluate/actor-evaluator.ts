import { quat, vec3 } from 'gl-matrix'
import { sampleTrack } from '../curves/sampled-track.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Part } from '../document/document.ts'
import { bendSwitchesOf, findNamed } from '../document/queries.ts'
import { LOCAL_PARTS, LOCAL_SIZE } from '../math/affine.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { type Control, controlName, controlsOf } from '../rig/controls.ts'
import type { NodeTrack } from '../rig/model.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { ActorSpace } from './actor-space.ts'
import { Channel } from './channel.ts'
import { LimbEvaluator } from './limb-evaluator.ts'
import { type Rest, restOf } from './rest.ts'
import { sourcesOf } from './sources.ts'

/** A control with its channels. Those that it does not have are there too, and nothing drives them. */
export interface LiveControl extends Control {
  position: Channel<Vec3>
  rotation: Channel<Quat>
  value: Channel<[number]>
}

const SCENE_SPACE = new ActorSpace()
const point = newVec3()

/** One actor's part, made ready to play. A pose depends on the time and on what is held, never on an earlier pose. */
export class ActorEvaluator {
  readonly actor: Actor
  readonly pose: PoseBuffer
  readonly controls: readonly LiveControl[]
  readonly limbs: readonly LimbEvaluator[]
  readonly part: Part
  private readonly rest: Rest
  private readonly baseTracks: readonly NodeTrack[]
  private readonly baseOffsets: Int32Array
  private readonly space = new ActorSpace()
  private readonly root: LiveControl
  private readonly hips: LiveControl | null

  constructor(actor: Actor, part: Part, assets: Assets) {
    const model = assets.model(actor.model)
    const base = part.baseAnimation === null ? null : model.animations[part.baseAnimation]
    this.actor = actor
    this.part = part
    this.rest = restOf(actor, model)
    this.pose = new PoseBuffer(model.skeleton, actor.fileToScene)
    this.baseTracks = base?.tracks ?? []
    this.baseOffsets = Int32Array.from(
      this.baseTracks,
      ({ node, part }) => node * LOCAL_SIZE + LOCAL_PARTS[part].offset,
    )
    this.controls = controlsOf(actor.rig).map((control) => {
      // An imported clip moves every control but root, which only carries it.
      const [space, baseSeconds] = control.role === 'root' ? [SCENE_SPACE, 0] : [this.space, base?.duration ?? 0]
      const channel = <Value extends number[]>(name: Channel['name'], value: Value): Channel<Value> =>
        new Channel(name, value, space, sourcesOf(part, control.name, name, baseSeconds, assets))
      return {
        ...control,
        position: channel('position', newVec3()),
        rotation: channel('rotation', newQuat()),
        value: channel<[number]>('value', [0]),
      }
    })
    this.root = this.control('root')
    this.hips = this.rest.hips && this.control('hips')
    this.limbs = this.rest.limbs.map((limb) => {
      const [{ position, rotation }, goal, angle] = (['target', 'goal', 'angle'] as const).map((role) =>
        this.control(controlName(role, limb.chain)),
      )
      const channels = { position, rotation, goal: goal.position, angle: angle.value }
      return new LimbEvaluator(limb, channels, bendSwitchesOf(part, limb.chain.name), base !== null)
    })
  }

  control(name: string): LiveControl {
    return findNamed(this.controls, name, 'control')
  }

  limbOf({ chain }: Control): LimbEvaluator | undefined {
    return this.limbs.find((limb) => limb.chain === chain)
  }

  /** Whether moves made with autokey off are part of the pose. At first they are not. */
  showUnkeyed(areShown: boolean): void {
    for (const { control, channel, valueInActor } of this.part.unkeyed) {
      this.control(control)[channel].unkeyed = areShown ? valueInActor : null
    }
  }

  /** Poses the skeleton, skipping what nothing drives. */
  evaluate(time: number): void {
    this.run(time, false)
  }

  /** Poses the skeleton, and leaves every control's channels and every limb's fields up to date. */
  evaluateWithControls(time: number): void {
    this.run(time, true)
  }

  private run(time: number, needsEveryControl: boolean): void {
    const { pose, baseTracks, baseOffsets, limbs, hips } = this
    pose.reset()
    for (let i = 0; i < baseTracks.length; i++) sampleTrack(baseTracks[i], time, pose.locals, baseOffsets[i])
    this.moveRoot(time)

    const movesHips = needsEveryControl || (hips !== null && (hips.position.isDriven || hips.rotation.isDriven))
    for (const limb of limbs) if (limb.chain.type === 'leg' && (movesHips || limb.isDriven)) limb.plant(pose)
    if (movesHips) this.moveHips(time)
    for (const limb of limbs) {
      const isLeg = limb.chain.type === 'leg'
      if (!(needsEveryControl || limb.isDriven || (isLeg && movesHips))) continue
      if (!isLeg) limb.plant(pose)
      limb.evaluate(time, pose)
    }
  }

  private moveRoot(time: number): void {
    const { pose, space, actor } = this
    const { position, rotation } = this.root
    vec3.copy(position.value, actor.home)
    quat.identity(rotation.value)
    space.follow(actor.home, position.resolve(time), rotation.resolve(time))
    if (!position.isDriven && !rotation.isDriven) return
    for (const node of this.rest.carriedNodes) {
      space.toScene('position', pose.positionOf(node, point))
      pose.moveTo(node, point)
      pose.turnBy(node, rotation.value)
    }
  }

  private moveHips(time: number): void {
    const { pose, hips } = this
    const joint = this.rest.hips
    if (!hips || !joint) return
    pose.positionOf(joint.node, hips.position.value)
    joint.turnIn(pose, hips.rotation.value)
    if (hips.position.isDriven) pose.moveTo(joint.node, hips.position.resolve(time))
    if (hips.rotation.isDriven) joint.setTurn(pose, hips.rotation.resolve(time))
  }
}
