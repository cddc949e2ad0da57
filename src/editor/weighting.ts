import { createStore } from 'zustand/vanilla'
import { Paintable } from '../commands/build/paintable.ts'
import type { Actor } from '../document/document.ts'
import { clamp } from '../math/scalar.ts'
import type { Touch } from '../rig/touch.ts'
import { type Shares, sharesAt } from '../skin/shares.ts'
import type { Brush, Stroke } from '../skin/stroke.ts'
import { statureIn } from './actor-size.ts'
import type { Editor } from './editor.ts'
import type { Rigging } from './rigging.ts'
import { isWeighing, type Session } from './session.ts'

/** The brush's radius, in shares of the actor's size. */
export const BRUSH_SIZES = { least: 0.005, usual: 0.05, most: 0.25 }

interface WeightingState extends Omit<Brush, 'radiusMetres'> {
  size: number
  showsHeat: boolean
  /** The next touch on the skin chooses the joint that moves it most, and paints nothing. */
  isPickingJoint: boolean
  /** The selected joint, or while a limb is posed in between strokes, the one from before. */
  joint: { actor: string; name: string } | null
  /** Vertices are numbered afresh when their count changes. */
  picked: { actor: string; vertex: number; vertexCount: number } | null
}

export interface PaintedJoint {
  actor: string
  name: string
  node: number
}

/** The weight tools: their settings, the joint and the vertex that they work on, and the stroke in hand. */
export class Weighting {
  readonly store = createStore<WeightingState>(() => ({
    mode: 'add',
    size: BRUSH_SIZES.usual,
    strength: 0.5,
    isThrough: false,
    showsHeat: false,
    isPickingJoint: false,
    joint: null,
    picked: null,
  }))
  /** It is drawn as it goes, and is no part of the document until it ends. */
  live: { actor: string; stroke: Stroke } | null = null
  private readonly editor: Editor
  private readonly rigging: Rigging
  private beforeTools = { showsJoints: false, showsHeat: false }

  constructor(editor: Editor, rigging: Rigging) {
    this.editor = editor
    this.rigging = rigging
    editor.session.subscribe((now, before) => {
      if (now.selection !== before.selection) this.followSelection()
      if (now.tool !== before.tool) this.followTool(now, before)
      if (now.project !== before.project) this.store.setState({ showsHeat: false })
    })
  }

  get state(): WeightingState {
    return this.store.getState()
  }

  get joint(): PaintedJoint | null {
    const { joint } = this.state
    const evaluator = this.editor.evaluators.find(({ actor }) => actor.name === joint?.actor)
    const node = joint && evaluator ? evaluator.pose.skeleton.names.indexOf(joint.name) : -1
    return joint && node >= 0 ? { ...joint, node } : null
  }

  get picked(): { actor: Actor; vertex: number; shares: Shares } | null {
    const { picked } = this.state
    const actor = this.editor.state.document.actors.find(({ name }) => name === picked?.actor)
    if (!picked || !actor || this.vertexCountOf(actor) !== picked.vertexCount) return null
    return { actor, vertex: picked.vertex, shares: sharesAt(this.paintableOf(actor).table, picked.vertex) }
  }

  extentOf(actor: Actor): number {
    return statureIn(this.editor.state, actor).extent
  }

  brushOn(actor: Actor): Brush {
    const { mode, strength, isThrough, size } = this.state
    return { mode, strength, isThrough, radiusMetres: size * this.extentOf(actor) }
  }

  resize(size: number): void {
    this.store.setState({ size: clamp(size, BRUSH_SIZES.least, BRUSH_SIZES.most) })
  }

  paintableOf(actor: Actor): Paintable {
    return Paintable.of(actor, this.editor.state.project.assets)
  }

  /** The tool and its joint stay in hand. */
  setMode(mode: Session['mode']): void {
    const { editor, rigging, joint } = this
    const { tool } = editor.state
    rigging.setMode(mode)
    if (!isWeighing(tool)) return
    rigging.setTool(tool)
    if (joint) rigging.selectJoint(joint.actor, joint.name)
  }

  pickJoint(actor: Actor, vertex: number): void {
    const { skeleton, surface } = this.editor.state.project.assets.modelOf(actor)
    const { table } = this.paintableOf(actor)
    const [[node] = [surface.owners[vertex]]] = [...sharesAt(table, vertex)].sort((a, b) => b[1] - a[1])
    if (skeleton.joints.includes(node)) this.rigging.selectJoint(actor.name, skeleton.names[node])
    else this.editor.tell('info', `${actor.name} has no joints yet. Draw some, or fit a skeleton.`)
  }

  pickVertex(actor: Actor, vertex: number): void {
    this.store.setState({ picked: { actor: actor.name, vertex, vertexCount: this.vertexCountOf(actor) } })
    if (this.joint?.actor !== actor.name) this.pickJoint(actor, vertex)
  }

  /** Of the picked vertex. */
  setShare(node: number, share: number): void {
    const { picked, editor } = this
    if (!picked) return
    if (share >= 0 && share <= 1) editor.run([this.paintableOf(picked.actor).typed(picked.vertex, node, share)])
    else editor.tell('warning', 'A weight is a number from 0 to 1.')
  }

  beginStroke(actor: Actor): { paint(touches: Touch[]): void; end(isKept: boolean): void } {
    const { editor } = this
    const paintable = this.paintableOf(actor)
    const { stroke, dab } = paintable.beginStroke(this.joint?.node ?? -1, this.brushOn(actor), editor.state.isMirrored)
    this.live = { actor: actor.name, stroke }
    return {
      paint(touches) {
        for (const touch of touches) dab(touch)
        stroke.settle()
      },
      end: (isKept) => {
        this.live = null
        const vertices = isKept ? stroke.changedVertices() : []
        if (vertices.length > 0) editor.run([paintable.commandFor(stroke.table, vertices)])
      },
    }
  }

  private vertexCountOf(actor: Actor): number {
    return this.editor.state.project.assets.modelOf(actor).surface.owners.length
  }

  private followSelection(): void {
    const { selection, tool } = this.editor.state
    const isPosing = isWeighing(tool) && selection !== null && this.editor.control(selection).node === null
    if (isPosing && this.joint) return
    const selected = this.rigging.selectedJoint
    this.store.setState({ joint: selected && { actor: selected.actor, name: selected.joint }, isPickingJoint: false })
  }

  private followTool({ tool, showsJoints }: Session, before: Session): void {
    this.store.setState({ isPickingJoint: false, ...(!isWeighing(tool) && { picked: null }) })
    if (isWeighing(tool) === isWeighing(before.tool)) return
    if (isWeighing(tool)) this.beforeTools = { showsJoints, showsHeat: this.state.showsHeat }
    this.store.setState({ showsHeat: isWeighing(tool) || this.beforeTools.showsHeat })
    this.editor.session.setState({ showsJoints: isWeighing(tool) || this.beforeTools.showsJoints })
  }
}
