import { createStore } from 'zustand/vanilla'
import { shallow } from 'zustand/vanilla/shallow'
import { runCommands } from '../commands/run.ts'
import type { Assets } from '../document/assets.ts'
import type { Clip, Part, ProjectDocument } from '../document/document.ts'
import { controlsIn, currentClipOf, durationOf, lapsOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import type { Editor } from './editor.ts'

/** A clip as it plays, or the current clip with one of its layers or laps brought forward. */
export interface Version {
  kind: 'clip' | 'layer'
  name: string
}

export type Side = 0 | 1

interface ComparisonState {
  /** Left and right, while they are shown. */
  pair: readonly [Version, Version] | null
  /** The side that is being chosen. */
  side: Side
}

export const isSameVersion = (a: Version, b: Version): boolean => a.kind === b.kind && a.name === b.name

/** Two versions of a motion, played in step. It changes nothing in the project. */
export class Comparison {
  readonly store = createStore<ComparisonState>(() => ({ pair: null, side: 1 }))
  private readonly editor: Editor
  private compiled: { causes: unknown[]; sides: { scene: SprungScene; duration: number }[] } | null = null

  constructor(editor: Editor) {
    this.editor = editor
    editor.transport.comparedEnd = () => Math.max(0, ...this.sides.map(({ duration }) => duration))
    editor.session.subscribe((now, before) => {
      if (!this.pair) return
      const { versions } = this
      const isThere = this.pair.every((version) => versions.some((each) => isSameVersion(each, version)))
      // Nothing can be taken hold of while two are shown.
      const needsHandles = now.mode === 'rest' || now.tool !== 'select' || now.transport === 'recording' || now.question
      if (!isThere || needsHandles || now.project !== before.project) this.stop()
    })
  }

  get pair(): ComparisonState['pair'] {
    return this.store.getState().pair
  }

  /** The current clip's layers from the top down, if any actor has more than one, and then the clips. */
  get versions(): Version[] {
    const { document } = this.editor.state
    const layered = currentClipOf(document).parts.filter(({ layers }) => layers.length > 1)
    const layers = new Set(layered.flatMap((part) => part.layers.map(({ name }) => name).reverse()))
    return [
      ...[...layers].map((name): Version => ({ kind: 'layer', name })),
      ...document.clips.map(({ name }): Version => ({ kind: 'clip', name })),
    ]
  }

  /** With the two top layers, or else the current clip and another. */
  start(): void {
    const { versions, editor } = this
    const current: Version = { kind: 'clip', name: editor.state.document.currentClip }
    const other = versions.findLast((each) => !isSameVersion(each, current)) ?? current
    editor.transport.endTake()
    editor.grabs.releaseAll()
    editor.session.setState({ tool: 'select', question: null })
    this.store.setState({ pair: versions[1]?.kind === 'layer' ? [versions[1], versions[0]] : [current, other] })
  }

  stop(): void {
    this.compiled = null
    this.store.setState({ pair: null })
  }

  choose(version: Version): void {
    const { pair, side } = this.store.getState()
    if (pair) this.store.setState({ pair: side === 0 ? [version, pair[1]] : [pair[0], version] })
  }

  /** Every actor of each side, posed at the playhead. */
  posed(): (readonly ActorEvaluator[])[] {
    return this.sides.map(({ scene }) => {
      scene.evaluateWithControls(this.editor.transport.time)
      return scene.actors
    })
  }

  private get sides(): { scene: SprungScene; duration: number }[] {
    const { pair } = this
    const { document, project } = this.editor.state
    if (!pair) return []
    const causes = [pair, document]
    if (!this.compiled || !shallow(this.compiled.causes, causes)) {
      const sides = pair
        .map((version) => clipOf(version, document, project.assets))
        .map((clip) => ({
          scene: new SprungScene(document, clip, project.assets),
          duration: durationOf(clip, document, project.assets),
        }))
      this.compiled = { causes, sides }
    }
    return this.compiled.sides
  }
}

function clipOf({ kind, name }: Version, document: ProjectDocument, assets: Assets): Clip {
  const current = currentClipOf(document)
  if (kind === 'clip') return document.clips.find((clip) => clip.name === name) ?? current
  const isLap = current.parts.flatMap(lapsOf).some((lap) => lap.name === name)
  if (isLap) return currentClipOf(runCommands(document, [{ do: 'chooseLap', name }], assets))
  return { ...current, parts: current.parts.map((part) => broughtForward(part, name)) }
}

/** The layer is heard, and those above it leave its controls alone. */
function broughtForward(part: Part, name: string): Part {
  const at = part.layers.findLastIndex((layer) => layer.name === name)
  if (at < 0) return part
  const controls = controlsIn(part.layers[at])
  const isSolo = part.layers.some((layer) => layer.isSolo)
  const layers = part.layers.map((layer, index) => {
    if (index === at) return { ...layer, isMuted: false, isSolo }
    return index > at ? { ...layer, mask: [...layer.mask, ...controls] } : layer
  })
  return { ...part, layers }
}
