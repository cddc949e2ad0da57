import { createStore } from 'zustand/vanilla'
import { shallow } from 'zustand/vanilla/shallow'
import { indexAtOrBefore, SAME_TIME } from '../curves/keys.ts'
import type { Actor, Part, ProjectDocument } from '../document/document.ts'
import { inOrder, type Mark, markedControlsOf, shownKeysOf } from '../document/marks.ts'
import type { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'
import { FRAMES_PER_SECOND } from './clip-time.ts'
import type { Editor } from './editor.ts'

export const MOST_SKINS_A_SIDE = 4

export interface OnionState {
  isOn: boolean
  /** To each side of the playhead. */
  count: number
  unit: 'frames' | 'keys'
  /** From one skin to the next, in each unit. */
  spacing: Record<OnionState['unit'], number>
}

export interface OnionSkin {
  /** How many skins from the playhead it is: negative before it. */
  step: number
  time: number
  pose: PoseBuffer
}

interface Shown {
  actor: Actor
  skins: readonly OnionSkin[]
}

/** The poses of one actor before and after the playhead. */
export class OnionSkins {
  readonly store = createStore<OnionState>(() => ({
    isOn: false,
    count: 2,
    unit: 'frames',
    spacing: { frames: 4, keys: 1 },
  }))
  private readonly editor: Editor
  private posing: { document: ProjectDocument; scene: SceneEvaluator } | null = null
  private last: { causes: unknown[]; shown: Shown } | null = null

  constructor(editor: Editor) {
    this.editor = editor
  }

  /** Of the selected actor, or else the first. It is the same object until it changes, and null while time runs. */
  get shown(): Shown | null {
    const { editor } = this
    const { document, project, selection, mode, transport } = editor.state
    const settings = this.store.getState()
    if (!settings.isOn || mode !== 'pose' || transport !== 'paused') return null
    const causes = [document, selection, settings, editor.transport.time]
    if (this.last && shallow(this.last.causes, causes)) return this.last.shown

    if (this.posing?.document !== document) this.posing = { document, scene: project.newScene() }
    const { scene } = this.posing
    const evaluator = scene.actors.find(({ actor }) => actor.name === selection?.actor) ?? scene.actors[0]
    const { actor, part, pose: posed } = evaluator
    const skins = this.momentsOf(part).map((moment) => {
      scene.evaluateActor(evaluator, moment.time)
      const pose = new PoseBuffer(posed.skeleton, actor.fileToScene)
      pose.locals.set(posed.locals)
      return { ...moment, pose }
    })
    this.last = { causes, shown: { actor, skins } }
    return this.last.shown
  }

  private momentsOf(part: Part): Omit<OnionSkin, 'pose'>[] {
    const { count, unit, spacing } = this.store.getState()
    const { time: now, duration } = this.editor.transport
    const keys = unit === 'keys' ? keysOf(part, this.editor.state.selection?.control) : []
    const timeAt = (units: number): number | undefined => {
      if (unit === 'frames') return now + units / FRAMES_PER_SECOND
      return keys[
        units > 0 ? indexAtOrBefore(keys, now) + units : indexAtOrBefore(keys, now - 2 * SAME_TIME) + units + 1
      ]?.time
    }
    return Array.from({ length: 2 * count + 1 }, (_, i) => i - count).flatMap((step) => {
      const time = step === 0 ? undefined : timeAt(step * spacing[unit])
      return time !== undefined && time >= -SAME_TIME && time <= duration + SAME_TIME ? [{ step, time }] : []
    })
  }
}

/** The selected control's, or if it has none, those of every control. */
function keysOf(part: Part, control?: string): readonly Mark[] {
  const own = control === undefined ? [] : shownKeysOf(part, control)
  return own.length > 0 ? own : inOrder(markedControlsOf(part).flatMap((each) => shownKeysOf(part, each)))
}
