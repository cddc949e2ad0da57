import { createStore } from 'zustand/vanilla'
import { type Concern, concernsOf } from '../commands/clip-edits/concerns.ts'
import type { Layer } from '../document/layer.ts'
import type { Editor } from './editor.ts'
import { hasLeftClip } from './session.ts'

export interface PlacedLayer {
  actor: string
  /** From 0 at the bottom. */
  index: number
  layer: Layer
}

interface LayerChoiceState {
  view: 'layers' | 'laps' | 'layer' | 'mask'
  chosen: { actor: string; index: number; name: string } | null
}

/** Which of the clip's layers is being looked at. */
export class LayerChoice {
  readonly store = createStore<LayerChoiceState>(() => ({ view: 'layers', chosen: null }))
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      if (hasLeftClip(now, before)) this.store.setState({ view: 'layers', chosen: null })
      if (now.document === before.document) return
      const told = concernsOf(before.document, before.project.assets)
      const news = this.concerns.find(({ text }) => !told.some((other) => other.text === text))
      if (news) editor.tell('warning', `${news.text} Press "${news.remedy.label}" in ${news.page}.`)
    })
  }

  get concerns(): Concern[] {
    const { document, project } = this.editor.state
    return concernsOf(document, project.assets)
  }

  /** Actor by actor, from the top down. */
  get all(): PlacedLayer[] {
    return this.editor.evaluators.flatMap(({ actor, part }) =>
      part.layers.map((layer, index) => ({ actor: actor.name, index, layer })).reverse(),
    )
  }

  /** It is followed by its name, as an undo may move it. */
  get chosen(): PlacedLayer | undefined {
    const { chosen } = this.store.getState()
    const named = this.all.filter(({ actor, layer }) => actor === chosen?.actor && layer.name === chosen.name)
    return named.find(({ index }) => index === chosen?.index) ?? named[0]
  }

  choose(actor: string, index: number): void {
    const name = this.editor.evaluatorOf(actor).part.layers[index]?.name
    this.store.setState({ view: 'layer', chosen: { actor, index, name } })
  }
}
