import { nanoid } from 'nanoid'
import { createStore } from 'zustand/vanilla'
import { poseAt } from '../commands/poses/capture.ts'
import type { Command } from '../commands/run.ts'
import type { Actor } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { freeName } from '../document/names.ts'
import { actorOf } from '../document/queries.ts'
import type { SavedPose } from '../document/saved-pose.ts'
import { compareNames } from '../formats/file-name.ts'
import { readLibrary, writeLibrary } from '../storage/library-store.ts'
import type { Editor } from './editor.ts'

export type PoseScope = 'whole' | 'selected' | 'limb' | 'upper' | 'lower' | 'hands' | 'face'

type PoseEdit =
  { do: 'resetPose' | 'flipPose' } | { do: 'mirrorPose'; from: 'left' | 'right' } | { do: 'pastePose'; pose: SavedPose }

interface PosesState {
  /** What an edit of the pose is for. */
  scope: PoseScope
  copied: SavedPose | null
  library: ReadonlyMap<string, SavedPose>
  chosen: string | null
  /** Which of their items the library and the face show. */
  libraryPage: number
  facePage: number
  faceFilter: string
}

/** Edits of the pose at the playhead, and the person's library of poses, which is kept in the browser. */
export class Poses {
  readonly store = createStore<PosesState>(() => ({
    scope: 'whole',
    copied: null,
    library: new Map(),
    chosen: null,
    libraryPage: 0,
    facePage: 0,
    faceFilter: '',
  }))
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
  }

  /** The one whose control is selected, or else the first. */
  get actor(): Actor {
    const { document, selection } = this.editor.state
    return actorOf(document, selection?.actor)
  }

  /** By name. */
  get entries(): [id: string, pose: SavedPose][] {
    return [...this.store.getState().library].sort(([, a], [, b]) => compareNames(a.name, b.name))
  }

  /** Storage that cannot be read cannot be written either, and that is reported when there is something to lose. */
  async load(): Promise<void> {
    this.store.setState({ library: await readLibrary('poses').catch(() => new Map()) })
  }

  /** One undo step: keyed, or with autokey off, moved and waiting to be keyed. */
  edit(edit: PoseEdit): void {
    const { editor } = this
    editor.transport.stop()
    const { time } = editor.transport
    const { isAutokeyOn: isKeyed, tween, document } = editor.state
    const scopes = this.scopes()
    const commands = scopes.map((scope): Command => ({ ...edit, ...scope, time, isKeyed, tween }))
    if (scopes.length === 0)
      editor.tell('warning', `Select a ${this.store.getState().scope === 'limb' ? 'limb' : 'control'} first.`)
    else if (
      editor.run(isKeyed ? [{ do: 'keyMoves', time, tween }, ...commands] : commands) &&
      editor.state.document === document
    )
      editor.tell('info', 'That leaves the pose as it is.')
  }

  copy(): void {
    this.store.setState({ copied: this.shown() })
  }

  /** Adds a pose to the library under a name that is free, and chooses it. */
  add(pose = this.shown()): void {
    const id = nanoid()
    this.write(id, pose)
    this.store.setState({ chosen: id })
  }

  rename(id: string, name: string): void {
    const pose = this.store.getState().library.get(id)
    if (pose && name.trim()) this.write(id, { ...pose, name: name.trim() })
  }

  remove(id: string): void {
    this.write(id, null)
  }

  private shown(): SavedPose {
    const { document, project } = this.editor.state
    return poseAt(document, this.actor, this.editor.transport.time, project.assets)
  }

  private scopes(): { actor: string; controls?: string[]; part?: string }[] {
    const { scope } = this.store.getState()
    const { selected } = this.editor.aids
    const { limb } = this.editor.state
    if (scope === 'limb') return limb ? [{ actor: limb.actor, part: limb.chain }] : []
    if (scope !== 'selected') return [{ actor: this.actor.name, ...(scope !== 'whole' && { part: scope }) }]
    return [...new Set(selected.map(({ actor }) => actor))].map((actor) => ({
      actor,
      controls: selected.filter((ref) => ref.actor === actor).map(({ control }) => control),
    }))
  }

  private write(id: string, given: SavedPose | null): void {
    const before = this.store.getState().library
    const library = new Map(before)
    library.delete(id)
    // Room is left for the number that makes a name free.
    const pose = given && {
      ...given,
      name: freeName([...library.values()], given.name.slice(0, LIMITS.nameLength - 8)),
    }
    if (pose) library.set(id, pose)
    this.store.setState({ library })
    writeLibrary('poses', before, library).catch(({ message }: Error) =>
      this.editor.tell('error', `This browser could not keep your poses. Save them to files. ${message}`),
    )
  }
}
