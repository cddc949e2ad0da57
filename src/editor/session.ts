import { createStore, type StoreApi } from 'zustand/vanilla'
import type { Tween } from '../curves/keys.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import type { OpenProject } from '../project/open-project.ts'
import type { Chain } from '../rig/rig.ts'
import type { ClipRange } from './clip-time.ts'
import type { MotionPreview } from './motion-preview.ts'

export interface ControlRef {
  actor: string
  control: string
}

export interface LimbRef {
  actor: string
  chain: string
}

export interface PartRef {
  actor: string
  part: string
}

/** With `select`, Pose mode is plain posing. */
export type ToolName = 'select' | 'bone' | 'lasso' | 'paint' | 'vertex'
/** These work in Rest mode alone. */
export const REST_TOOLS: readonly ToolName[] = ['bone', 'lasso']
/** These work in both modes. */
export const isWeighing = (tool: ToolName): boolean => tool === 'paint' || tool === 'vertex'

export interface Notice {
  tone: 'info' | 'warning' | 'error'
  text: string
  /** It says what Undo would do, which is true only until the next change. */
  speaksOfUndo?: boolean
}

/** Long work that is under way: what is being done, in words, and how much of it is done. */
export interface Job {
  step: string
  share: number
}

/** Asks the person to point at a joint or an object. */
export interface Question {
  prompt: string
  /** With no joint, the actor itself was meant. */
  answer(object: { actor: string; joint?: string }): void
}

export const LESSONS = ['grab', 'record', 'play'] as const
export type Lesson = (typeof LESSONS)[number]

/** What changes on discrete events, for React to subscribe to. Nothing here changes on every frame. */
export interface Session {
  project: OpenProject
  document: ProjectDocument
  /** In Rest mode every actor is at rest, and it is the rig that is edited. */
  mode: 'pose' | 'rest'
  tool: ToolName
  /** Whether drawing, moving and painting on one side do the same on the other. */
  isMirrored: boolean
  selection: ControlRef | null
  /** In Rest mode, it is selected in place of a control. It may be gone. */
  part: PartRef | null
  /** The part that waits to be pasted onto a joint. */
  cutPart: PartRef | null
  /** The limb last touched. */
  limb: LimbRef | null
  /** While recording, time runs only as long as a control is held. */
  transport: 'paused' | 'playing' | 'recording'
  /** Where time last came to rest. The running time is `editor.transport.time`. */
  playhead: number
  isAutokeyOn: boolean
  isLooping: boolean
  speed: number
  /** For new keys. */
  tween: Tween
  notice: Notice | null
  lessonsLearnt: readonly string[]
  /** Whether every joint has a handle, and not only those of chains in FK. */
  showsJoints: boolean
  /** While there is one, the next handle touched answers it instead of being taken. */
  question: Question | null
  /** The chain that is about to be added. With no name, it is named for its type. */
  newChain: Pick<Chain, 'type' | 'name'>
  /** Which joint of the chain last touched is being chosen from a list. */
  listedJoint: 'first' | 'middle' | 'last' | null
  /** The time to convert between IK and FK. Null is the whole clip. */
  convertRange: ClipRange | null
  preview: MotionPreview | null
}

export type SessionStore = StoreApi<Session>

export function createSession(project: OpenProject): SessionStore {
  return createStore<Session>(() => ({
    ...freshIn(project),
    transport: 'paused',
    isAutokeyOn: true,
    isLooping: true,
    speed: 1,
    tween: 'smooth',
    lessonsLearnt: [],
    showsJoints: false,
    newChain: { type: 'simple', name: '' },
    listedJoint: null,
    convertRange: null,
    preview: null,
  }))
}

/** The part of the session that starts again with each project. The rest is the person's own way of working. */
export function freshIn(project: OpenProject) {
  return {
    project,
    document: project.document,
    mode: 'pose',
    tool: 'select',
    isMirrored: false,
    selection: null,
    part: null,
    cutPart: null,
    limb: null,
    playhead: 0,
    notice: null,
    question: null,
  } satisfies Partial<Session>
}

/** The selected character, or else the first. With none, it is the first actor. */
export function characterInHand({ document, selection }: Session, name = selection?.actor): Actor {
  const characters = document.actors.filter((actor) => !isProp(actor))
  return characters.find((actor) => actor.name === name) ?? characters[0] ?? document.actors[0]
}

/** Whether a change of the session has gone to another clip, in this project or in another. */
export function hasLeftClip(now: Session, before: Session): boolean {
  return now.project !== before.project || now.document.currentClip !== before.document.currentClip
}

export function isSameControl(a: ControlRef | null, b: ControlRef | null): boolean {
  return a?.actor === b?.actor && a?.control === b?.control
}

export function learn(session: SessionStore, lesson: Lesson): void {
  const { lessonsLearnt } = session.getState()
  if (!lessonsLearnt.includes(lesson)) session.setState({ lessonsLearnt: [...lessonsLearnt, lesson] })
}
