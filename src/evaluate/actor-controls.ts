import type { Assets } from '../document/assets.ts'
import type { ModeSwitch } from '../document/document.ts'
import { findNamed } from '../document/names.ts'
import { keyTracksOf, spansOf, switchesOf } from '../document/queries.ts'
import { type Control, controlsOf, isFingerRole, jointControlNamed } from '../rig/controls.ts'
import { type FaceControl, faceControlsOf } from '../rig/face.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import type { ActorEvaluator } from './actor-evaluator.ts'
import { ActorPlane } from './actor-plane.ts'
import { type Holds, isDriven, type LiveControl, liveControl } from './channel.ts'
import { Fastening, type Locate, timingOf } from './fastening.ts'
import { JointDriver, JointSpace } from './joint-driver.ts'
import { Morphs } from './morphs.ts'
import { sourcesOf } from './sources.ts'
import { RigidSpace, type Space } from './space.ts'

type Owner = Pick<ActorEvaluator, 'actor' | 'part' | 'pose' | 'rest' | 'actorSpace' | 'carryOf'>

/** One actor's controls, with their layers and pins. A joint or a morph becomes a control when it is first asked for. */
export class ActorControls {
  /** The rig's own, and then the joints and morphs that have a controller, or that the part has anything for. */
  readonly listed: readonly LiveControl[]
  /** Every joint asked for so far, in the skeleton's order, but for those that `watchJoints` has set aside. */
  readonly joints: JointDriver[] = []
  readonly fastenings: readonly Fastening[]
  readonly morphs: Morphs
  private readonly faces: ReadonlyMap<string, FaceControl>
  private readonly byName = new Map<string, LiveControl>()
  private readonly holds: Holds = { mayHaveAny: false }
  private unwatchedJoints: JointDriver[] | null = null
  private readonly owner: Owner
  private readonly baseSeconds: number
  private readonly assets: Assets

  constructor(owner: Owner, baseSeconds: number, assets: Assets, locate: Locate) {
    const { actor, part, pose, actorSpace } = owner
    this.owner = owner
    this.baseSeconds = baseSeconds
    this.assets = assets
    this.faces = faceControlsOf(assets.modelOf(actor))
    this.morphs = new Morphs(assets.modelOf(actor), part)
    // Root is stored in the scene's space, and a shoulder in one that its solver places.
    const own = controlsOf(actor.rig, pose.skeleton).map((control) =>
      this.add(control, control.role === 'root' || control.role === 'shoulder' ? new RigidSpace() : actorSpace),
    )
    for (const { control } of [...keyTracksOf(part), ...spansOf(part), ...part.unkeyed]) this.named(control)
    for (const { name, control } of actor.rig.controllers) this.byName.set(name, this.named(control))
    this.listed = [...own, ...this.joints.map(({ control }) => control), ...this.morphs.controls]
    this.fastenings = [
      ...actor.follows.map((follow) => new Fastening(follow, locate)),
      ...part.pins.map((pin) => new Fastening(pin, locate, timingOf(pin, part))),
    ]
    for (const fastening of this.fastenings) {
      const { position, rotation } = this.named(fastening.anchor.control)
      position.fasten(fastening)
      if (fastening.anchor.rotation) rotation.fasten(fastening)
    }
  }

  has(name: string): boolean {
    return this.byName.has(name) || this.faces.has(name) || jointControlNamed(name, this.owner.pose.skeleton) !== null
  }

  named(name: string): LiveControl {
    const known = this.byName.get(name)
    if (known) return known
    const face = this.faces.get(name)
    if (face) {
      const live = this.add(face, new RigidSpace())
      this.morphs.add(live, face)
      return live
    }
    const { pose, rest } = this.owner
    const control = jointControlNamed(name, pose.skeleton)
    if (control?.node == null) return findNamed([...new Set(this.byName.values())], name, 'control')
    const { node } = control
    const space = new JointSpace(node, pose, rest.pose, () => this.owner.carryOf(node))
    const live = this.add(control, space)
    this.addJoints([new JointDriver(live, space)])
    return live
  }

  /** While they are not watched, joints that the part has nothing for cost no time, and their channels go stale. */
  watchJoints(areWatched: boolean): void {
    if (areWatched === (this.unwatchedJoints === null)) return
    if (this.unwatchedJoints) {
      this.addJoints(this.unwatchedJoints)
      this.unwatchedJoints = null
    } else {
      const all = this.joints.splice(0)
      this.addJoints(all.filter(({ control }) => isDriven(control) || this.listed.includes(control)))
      this.unwatchedJoints = all.filter((joint) => !this.joints.includes(joint))
    }
  }

  /** Whether moves made with autokey off are part of the pose. At first they are not. */
  showUnkeyed(areShown: boolean): void {
    for (const { control, channel, stored } of this.owner.part.unkeyed) {
      this.named(control)[channel].showUnkeyed(areShown ? stored : null)
    }
  }

  releaseAll(): void {
    if (!this.holds.mayHaveAny) return
    this.holds.mayHaveAny = false
    for (const control of this.byName.values()) for (const channel of control.channels) control[channel].release()
  }

  /** The IK/FK switches of the chain that a control belongs to, or whose joint it turns. */
  solveSwitchesOf({ role, node, chain }: Control): ModeSwitch[] {
    const { actor, part, rest } = this.owner
    if (isFingerRole(role)) return []
    const isSwitched = (name: string): boolean => switchesOf(part, name, 'solve').length > 0
    const owner =
      role === 'joint' && node !== null
        ? actor.rig.chains.find((each) => isSwitched(each.name) && rest.nodesBakedBy(each).includes(node))
        : chain
    return owner ? switchesOf(part, owner.name, 'solve') : []
  }

  private addJoints(joints: readonly JointDriver[]): void {
    this.joints.push(...joints)
    this.joints.sort((a, b) => a.space.node - b.space.node)
  }

  private add(control: Control, space: Space): LiveControl {
    const { actor, part, pose, actorSpace } = this.owner
    const { role } = control
    const backdrop = {
      // An imported clip moves every control but root, which only carries it.
      baseSeconds: role === 'root' ? 0 : this.baseSeconds,
      solveSwitches: this.solveSwitchesOf(control).filter(({ mode }) => mode === (role === 'joint' ? 'fk' : 'ik')),
    }
    const controller = actor.rig.controllers.find((each) => each.control === control.name)
    const live = liveControl({ ...control, controller }, space, this.holds, (channel) =>
      sourcesOf(part, control.name, channel, backdrop, this.assets),
    )
    if (pose instanceof FlatPose && role !== 'root' && role !== 'joint')
      live.position.plane = live.rotation.plane = new ActorPlane(pose, actorSpace)
    this.byName.set(control.name, live)
    return live
  }
}
