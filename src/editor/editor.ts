import type { Command } from '../commands/run.ts'
import { currentClipOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { LiveControl } from '../evaluate/channel.ts'
import type { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import type { OpenProject } from '../project/open-project.ts'
import { nodeOf } from '../rig/controls.ts'
import { Aids } from './aids.ts'
import { caughtUp, hasControl, poseScene, sceneToEdit } from './edited-scene.ts'
import { Grabs } from './grabs.ts'
import { type ControlPlacement, commandsToPlace } from './keying.ts'
import { type ControlRef, createSession, freshIn, type Notice, type Session, type SessionStore } from './session.ts'
import { Transport } from './transport.ts'

/** The open project as it is being worked on. It knows nothing of React, the DOM or any input device. */
export class Editor {
  readonly session: SessionStore
  readonly transport: Transport
  readonly aids: Aids
  readonly grabs = new Grabs(this)
  /** Holds, for one evaluation, what the performer on another device holds. */
  holdForOthers = (): void => {}
  private scene: SceneEvaluator
  private readonly frameListeners = new Set<() => void>()
  private lastTickSeconds: number | null = null
  private unsubscribe = (): void => {}

  constructor(project: OpenProject) {
    this.scene = project.newScene()
    this.session = createSession(project)
    this.transport = new Transport(this.session, () => this.grabs.releaseAll())
    // First in line, so that every other subscriber finds the pose up to date.
    this.session.subscribe((now, before) => {
      if (now.document !== before.document) this.compile()
      // No frames need run while nothing moves, and that pause is no part of what plays next.
      if (now.transport !== before.transport) this.lastTickSeconds = null
      this.evaluate()
    })
    this.aids = new Aids(this)
    this.setProject(project)
    this.compile()
    this.evaluate()
  }

  get state(): Session {
    return this.session.getState()
  }

  /** One for each actor, in order, posed as of this frame. They are replaced whenever the document changes. */
  get evaluators(): readonly ActorEvaluator[] {
    return this.scene.actors
  }

  setProject(project: OpenProject): void {
    this.transport.stop()
    this.unsubscribe()
    this.unsubscribe = project.subscribe(() => this.followDocument())
    this.transport.time = 0
    this.forgetRanges()
    this.session.setState(freshIn(project))
  }

  /** One frame: runs the clock, poses every actor with what is held, and samples what is being recorded. */
  tick(frameSeconds: number): void {
    const { transport } = this
    const seconds = Math.max(frameSeconds - (this.lastTickSeconds ?? frameSeconds), 0)
    transport.advance(seconds)
    for (const grab of this.grabs.all) grab.heldSeconds += seconds
    this.lastTickSeconds = frameSeconds
    this.evaluate()
    this.grabs.sample()
    for (const listener of this.frameListeners) listener()
  }

  /** For when the person's attention is taken away. What is held is let go and kept, and a take stays armed. */
  interrupt(): void {
    if (this.state.transport === 'playing') this.transport.stop()
    this.grabs.releaseAll()
    this.transport.halt()
    this.lastTickSeconds = null
  }

  /** Calls back after every frame, until the function that it returns is called. */
  onFrame(listener: () => void): () => void {
    this.frameListeners.add(listener)
    return () => this.frameListeners.delete(listener)
  }

  /** Runs commands as one undo step, or as part of the take in progress. A refusal is a notice, and gives false. */
  run(commands: Command[], undoGroup: object | null = null): boolean {
    try {
      this.state.project.runInGroup(commands, this.transport.take ?? undoGroup)
      return true
    } catch (error) {
      this.tell('error', (error as Error).message)
      return false
    }
  }

  /** Puts controls somewhere at the playhead: keyed, or with autokey off, moved and waiting to be keyed. */
  place(placements: ControlPlacement[], undoGroup: object | null = null): void {
    this.run(commandsToPlace(this, placements), undoGroup)
  }

  /** Ends any take or playing, and goes to another clip. */
  showClip(name: string): void {
    this.transport.stop()
    this.state.project.showClip(name)
  }

  undo(): void {
    this.settle()
    this.state.project.undo()
  }

  redo(): void {
    this.settle()
    this.state.project.redo()
  }

  /** While a question is open, this answers it instead, or with nothing, calls it off. */
  select(ref: ControlRef | null): void {
    const { question } = this.state
    if (question) {
      this.session.setState({ question: null })
      if (ref) question.answer(this.objectOf(ref))
      return
    }
    const chain = ref && this.control(ref).chain
    this.session.setState({
      selection: ref,
      part: null,
      ...(chain && { limb: { actor: ref.actor, chain: chain.name } }),
    })
  }

  tell(tone: Notice['tone'], text: string, more: Pick<Notice, 'speaksOfUndo'> = {}): void {
    this.session.setState({ notice: { tone, text, ...more } })
  }

  clearNotice(): void {
    this.session.setState({ notice: null })
  }

  evaluatorOf(actorName: string): ActorEvaluator {
    // React may ask for an actor that has just gone, a moment before it hears of that.
    return this.evaluators.find(({ actor }) => actor.name === actorName) ?? this.evaluators[0]
  }

  control({ actor, control }: ControlRef): LiveControl {
    const evaluator = this.evaluatorOf(actor)
    try {
      return evaluator.control(control)
    } catch {
      // As with an actor, a field on screen may read a control that has just gone.
      return evaluator.control('root')
    }
  }

  /** The joint that a control stands for, as commands name it. Root stands for the actor itself. */
  objectOf(ref: ControlRef): { actor: string; joint?: string } {
    const { actor, pose } = this.evaluatorOf(ref.actor)
    const node = nodeOf(this.control(ref), actor.rig)
    return node === null ? { actor: actor.name } : { actor: actor.name, joint: pose.skeleton.names[node] }
  }

  /** Finishes whatever is in hand, so that it is the step that is undone. */
  private settle(): void {
    // A warning about the last step does not outlive it.
    if (this.state.notice?.tone === 'warning') this.clearNotice()
    this.transport.endTake()
    this.grabs.releaseAll()
  }

  /** They belong to the clip that they were set in. */
  private forgetRanges(): void {
    this.transport.configure({ loopRange: null, punchRange: null })
    this.session.setState({ convertRange: null })
  }

  private followDocument(): void {
    const { project, document: before } = this.state
    const { document } = project
    const isOtherClip =
      document.currentClip !== before.currentClip && currentClipOf(document).parts !== currentClipOf(before).parts
    if (isOtherClip || this.grabs.all.some(({ ref }) => !hasControl(project, ref))) this.grabs.dropAll()
    this.session.setState(caughtUp)
    if (!isOtherClip) return
    this.forgetRanges()
    this.transport.seek(0)
  }

  private compile(): void {
    this.scene = sceneToEdit(this.state.project)
    this.transport.measureClip()
  }

  private evaluate(): void {
    poseScene(this.scene, this, this.lastTickSeconds ?? 0)
  }
}
