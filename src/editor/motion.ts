import { createStore } from 'zustand/vanilla'
import { shallow } from 'zustand/vanilla/shallow'
import type { Part, ProjectDocument } from '../document/document.ts'
import { parseOrExplain } from '../document/fields.ts'
import { CURVES, type Curve, findBone, keysOf, type MotionLayer, motionLayerField } from '../document/motion-layer.ts'
import { currentClipOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { Editor } from './editor.ts'
import { type LibraryEntry, MotionLibrary } from './motion-library.ts'
import { MOTION_PRESETS } from './motion-presets.ts'
import { characterInHand, hasLeftClip } from './session.ts'

export interface MotionState {
  page: 'home' | 'layers' | 'gestures' | 'links' | 'link' | 'curves' | 'setup'
  /** The layer of the library that a press links. Until the person chooses one, it is the first that ships. */
  chosenId: string | null
  /** While there is one, it is this link's copy that is shown and edited. */
  link: { actor: string; index: number } | null
  curve: Curve
  keyIndex: number
  preview: 'off' | 'loop' | 'key'
  /** Whether the library has changed since the project last did. */
  isLibraryNewer: boolean
}

/** The work on motion layers: which one is in hand, and its edits, its preview and its linking. */
export class Motion {
  readonly store = createStore<MotionState>(() => ({
    page: 'home',
    chosenId: null,
    link: null,
    curve: CURVES[0],
    keyIndex: 0,
    preview: 'off',
    isLibraryNewer: false,
  }))
  readonly library = new MotionLibrary({
    changed: () => this.store.setState({ isLibraryNewer: true }),
    failed: ({ message }) =>
      this.editor.tell('error', `The browser could not keep your motion layer (${message}). Save it as a file.`),
  })
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
    this.store.subscribe(() => this.follow())
    editor.session.subscribe((now, before) => {
      if (hasLeftClip(now, before)) this.goTo('home')
      else if (now.document !== before.document) this.followDocument(before.document)
      else if (now.selection !== before.selection) this.follow()
    })
  }

  get state(): MotionState {
    return this.store.getState()
  }

  /** The character that layers are linked to and shown on. */
  get evaluator(): ActorEvaluator {
    return this.editor.evaluatorOf(characterInHand(this.editor.state, this.state.link?.actor).name)
  }

  get chosen(): LibraryEntry {
    const { entries } = this.library
    return entries.find(({ id }) => id === (this.state.chosenId ?? MOTION_PRESETS[0].name)) ?? entries[0]
  }

  get openLink(): Part['links'][number] | undefined {
    const { link } = this.state
    return link ? this.evaluator.part.links[link.index] : undefined
  }

  /** The layer in hand. */
  get layer(): MotionLayer {
    return this.openLink?.layer ?? this.chosen.layer
  }

  /** The chosen key of the chosen curve, or -1 if it has none. */
  get keyIndex(): number {
    return Math.min(this.state.keyIndex, keysOf(this.layer, this.state.curve).length - 1)
  }

  get hasBone(): boolean {
    const { actor, pose } = this.evaluator
    return findBone(this.layer.bone, actor.rig, pose.skeleton) !== undefined
  }

  goTo(page: MotionState['page'], link: MotionState['link'] = null): void {
    this.store.setState({ page, link, preview: 'off' })
  }

  /** Opens the layer in hand, with its preview running. One that ships is copied first. */
  startEditing(): void {
    const { layer, chosen, openLink } = this
    const chosenId = openLink || chosen.isOwn ? chosen.id : this.library.add(layer)
    const curve = CURVES.find((each) => keysOf(layer, each).length > 0) ?? CURVES[0]
    this.store.setState({ page: 'curves', chosenId, curve, keyIndex: 0, preview: 'loop' })
  }

  /** Adds a layer to the library, and chooses it. */
  adopt(layer: MotionLayer): void {
    this.store.setState({ chosenId: this.library.add(layer), page: 'home', link: null })
  }

  /** Changes the layer in hand. A refusal is shown as a notice. */
  edit(fields: Partial<MotionLayer>, undoGroup: object | null = null): void {
    const { link } = this.state
    try {
      const layer = parseOrExplain(motionLayerField, { ...this.layer, ...fields }, 'The motion layer')
      if (link) this.editor.run([{ do: 'setLink', ...link, layer }], undoGroup)
      else if (this.chosen.isOwn) this.library.set(this.chosen.id, layer, undoGroup)
    } catch (error) {
      this.editor.tell('error', (error as Error).message)
    }
  }

  /** At this very moment, so that it lands in a take where it was pressed. */
  linkNow(): void {
    const { editor } = this
    this.store.setState({ preview: 'off' })
    editor.run([
      { do: 'linkLayer', actor: this.evaluator.actor.name, layer: this.chosen.layer, time: editor.transport.time },
    ])
  }

  /** Links are in order of time, so the open one may have another index now, or be gone. */
  private followDocument(before: ProjectDocument): void {
    const { link } = this.state
    if (link) {
      const [then, now] = [before, this.editor.state.document].map(
        (document) => currentClipOf(document).parts.find(({ actor }) => actor === link.actor)?.links ?? [],
      )
      const index = now.findIndex(({ layer }) => layer === then[link.index].layer)
      if (index >= 0) this.store.setState({ link: { ...link, index } })
      else if (now.length !== then.length) this.goTo('links')
    }
    this.store.setState({ isLibraryNewer: false })
  }

  /** Closes a layer that an undo has taken away, and keeps the preview up to date. */
  private follow(): void {
    const { page, link, preview, curve, chosenId } = this.state
    const isEditing = page === 'curves' || page === 'setup'
    if (!link && isEditing && this.chosen.id !== chosenId) {
      this.goTo('home')
      return
    }
    const { layer } = this
    const stillSeconds = preview === 'key' ? (keysOf(layer, curve)[this.keyIndex]?.time ?? 0) / layer.playRate : null
    const shown = preview !== 'off' && this.hasBone ? { actor: this.evaluator.actor.name, layer, stillSeconds } : null
    if (!shallow(shown, this.editor.state.preview)) this.editor.session.setState({ preview: shown })
  }
}
