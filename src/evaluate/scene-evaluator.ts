import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { Clip, ObjectRef, ProjectDocument } from '../document/document.ts'
import { partOf } from '../document/queries.ts'
import { Ground } from '../ground/ground.ts'
import { GroundPiece } from '../ground/ground-piece.ts'
import type { Vec3 } from '../math/types.ts'
import { ActorEvaluator, type Surroundings } from './actor-evaluator.ts'
import type { LiveControl } from './channel.ts'
import type { Fastening } from './fastening.ts'
import type { JointDriver } from './joint-driver.ts'
import type { RigidSpace } from './space.ts'

/**
 * Every actor's part in one clip. A pose depends on the time and on what is held, never on an earlier pose.
 * One actor can lean on another, as a hand on a prop or a prop on a hand, so each is posed as far as it is needed.
 */
export class SceneEvaluator implements Surroundings {
  readonly actors: readonly ActorEvaluator[]
  /** Whether, at some time, something is fastened to what it moves itself. */
  hasCycle = false
  private readonly ground = new Ground()
  private readonly groundPieces: readonly { evaluator: ActorEvaluator; root: LiveControl; piece: GroundPiece }[]
  private time = 0

  constructor(document: ProjectDocument, clip: Clip, assets: Assets) {
    this.actors = document.actors.map((actor) => new ActorEvaluator(actor, partOf(clip, actor), assets, this))
    const grounds = this.actors.filter(({ actor }) => actor.isGround)
    this.groundPieces = grounds.map((evaluator) => ({
      evaluator,
      root: evaluator.control('root'),
      piece: new GroundPiece(assets.modelOf(evaluator.actor), evaluator.actor.fileToScene),
    }))
    this.notePinPlaces()
  }

  actorNamed(name: string): ActorEvaluator {
    for (const evaluator of this.actors) if (evaluator.actor.name === name) return evaluator
    throw new Error(`There is no actor "${name}".`)
  }

  /** Poses one actor, skipping what nothing drives. Only its pose is then up to date, and not its controls or chains. */
  evaluateActor(actor: ActorEvaluator, time: number): void {
    this.run(time, actor)
  }

  /** Poses every actor, and leaves every control's channels and every chain's fields up to date. */
  evaluateWithControls(time: number): void {
    this.run(time, null)
  }

  /** Poses only as much of an actor as places its root and some nodes. It heeds no held joint. */
  evaluateNodes(actor: ActorEvaluator, nodes: readonly number[], time: number): void {
    this.beginFrame(time, false)
    actor.poseRoot()
    for (let i = 0; i < nodes.length; i++) actor.poseNode(nodes[i])
  }

  readonly locate = ({ actor, joint }: ObjectRef, out: RigidSpace): void => {
    const evaluator = this.actorNamed(actor)
    if (joint === null) {
      evaluator.poseRoot()
      const { position, rotation } = evaluator.control('root')
      vec3.copy(out.origin, position.value)
      quat.copy(out.rotation, rotation.value)
    } else {
      evaluator.poseNode(joint)
      evaluator.pose.positionOf(joint, out.origin)
      evaluator.pose.rotationOf(joint, out.rotation)
    }
  }

  /** A prop that is being carried is no ground, or the hand that holds it could rest on it. */
  groundFor(walker: ActorEvaluator): Ground {
    const { pieces } = this.ground
    let count = 0
    for (const { evaluator, root, piece } of this.groundPieces) {
      if (evaluator === walker || root.position.fastenings.some(this.carries)) continue
      evaluator.poseRoot()
      evaluator.actorSpace.toScene('position', vec3.negate(piece.position, evaluator.actor.home) as Vec3)
      quat.copy(piece.rotation, evaluator.actorSpace.rotation)
      pieces[count++] = piece
    }
    pieces.length = count
    return this.ground
  }

  reportCycle(): void {
    this.hasCycle = true
  }

  private readonly carries = (fastening: Fastening): boolean =>
    fastening.anchor.object !== null && fastening.holdsAt(this.time)

  private run(time: number, only: ActorEvaluator | null): void {
    const { actors } = this
    this.pass(time, only)
    for (let i = 0; i < actors.length; i++) this.placeHolds(actors[i].controls.joints, time, only)
    for (let i = 0; i < actors.length; i++) {
      const { joints } = actors[i].controls
      if (!only || actors[i] === only) for (let j = 0; j < joints.length; j++) joints[j].report()
    }
  }

  /** Each held joint needs a pass of its own, as its hold is placed against its posed parent. */
  private placeHolds(joints: readonly JointDriver[], time: number, only: ActorEvaluator | null): void {
    for (let i = 0; i < joints.length; i++) {
      if (!joints[i].isHeld) continue
      joints[i].placeHold()
      this.pass(time, only)
    }
  }

  private pass(time: number, only: ActorEvaluator | null): void {
    this.beginFrame(time, only === null)
    if (only) only.poseNode()
    else for (let i = 0; i < this.actors.length; i++) this.actors[i].poseNode()
  }

  private beginFrame(time: number, reportsControls: boolean): void {
    this.time = time
    for (let i = 0; i < this.actors.length; i++) this.actors[i].beginFrame(time, reportsControls)
  }

  /** In order of time, and twice, as where a pin begins can depend on how a later one eases in. */
  private notePinPlaces(): void {
    const moments = this.actors
      .flatMap(({ controls }) => controls.fastenings)
      .flatMap((fastening) => fastening.moments.map((moment) => ({ ...moment, fastening })))
      .sort((a, b) => a.time - b.time)
    for (const { time, place, fastening } of [...moments, ...moments]) {
      this.beginFrame(time, false)
      fastening.notePlace(place)
    }
  }
}
