import type { Actor } from '../document/document.ts'
import { freeName } from '../document/names.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { jointControl, nodeOf } from '../rig/controls.ts'
import { Mirror } from '../rig/mirror.ts'
import { type Bounds, type MeshPart, partsOf } from '../rig/parts.ts'
import { boundsIn } from './actor-size.ts'
import type { Editor } from './editor.ts'
import { type PartRef, REST_TOOLS, type Session, type ToolName } from './session.ts'

export interface SelectedJoint {
  actor: string
  joint: string
  node: number
  /** At rest. */
  position: Vec3
}

export interface SelectedPart extends MeshPart {
  ref: PartRef
  bounds: Bounds
  carrierPosition: Vec3 | null
}

/** Rest mode, its tools, and the edits that several of its buttons and gestures share. */
export class Rigging {
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
  }

  /** The one whose joint or part is selected, or else the latest to join that is not a prop. */
  get actor(): Actor {
    const { document, selection, part } = this.editor.state
    const candidates = document.actors.filter(({ prop }) => !prop)
    const selected = candidates.find(({ name }) => name === (part ?? selection)?.actor)
    return selected ?? candidates.at(-1) ?? document.actors[0]
  }

  get selectedJoint(): SelectedJoint | null {
    const { editor } = this
    const { selection } = editor.state
    if (!selection) return null
    const { actor, rest } = editor.evaluatorOf(selection.actor)
    const node = actor.prop ? null : nodeOf(editor.control(selection), actor.rig)
    if (node === null) return null
    return {
      actor: actor.name,
      joint: rest.pose.skeleton.names[node],
      node,
      position: rest.pose.positionOf(node, newVec3()),
    }
  }

  get selectedPart(): SelectedPart | null {
    const { part: ref, project } = this.editor.state
    if (!ref) return null
    const { actor } = this.editor.evaluatorOf(ref.actor)
    const part = partsOf(project.assets.modelOf(actor)).find(({ name }) => name === ref.part)
    return part && actor.name === ref.actor ? this.inHand(actor, part) : null
  }

  inHand(actor: Actor, part: MeshPart): SelectedPart {
    const { rest } = this.editor.evaluatorOf(actor.name)
    return {
      ...part,
      ref: { actor: actor.name, part: part.name },
      bounds: boundsIn(this.editor.state, actor, part),
      carrierPosition: part.carrier === null ? null : rest.pose.positionOf(part.carrier, newVec3()),
    }
  }

  /** The playhead, the clip and the moves that are not keyed all wait for Pose mode. */
  setMode(mode: Session['mode']): void {
    const { editor } = this
    if (mode === editor.state.mode) return
    editor.transport.stop()
    const joint = this.selectedJoint
    // What one mode said to do next is of no use in the other.
    const notice = editor.state.notice?.tone === 'info' ? null : editor.state.notice
    editor.session.setState({ mode, tool: 'select', part: null, question: null, selection: null, notice })
    if (mode === 'rest' && joint) this.selectJoint(joint.actor, joint.joint)
  }

  setTool(tool: ToolName): void {
    if (REST_TOOLS.includes(tool)) this.setMode('rest')
    this.editor.transport.stop()
    this.editor.session.setState({ tool, question: null })
  }

  selectJoint(actor: string, joint: string): void {
    const { skeleton } = this.editor.evaluatorOf(actor).pose
    this.editor.select({ actor, control: jointControl('joint', skeleton.names.indexOf(joint), skeleton).name })
  }

  selectPart(part: PartRef): void {
    this.editor.session.setState({ part, selection: null })
  }

  /** Under the selected joint, and then selected itself, so that the next goes on from it. */
  drawJoint(actor: Actor, position: Vec3): void {
    const { project, isMirrored } = this.editor.state
    const model = project.assets.modelOf(actor)
    const mirror = Mirror.of(model, actor)
    const isSided = isMirrored && !mirror.isInMiddle(position)
    const side = isSided ? (position[0] > mirror.xInScene ? '.L' : '.R') : ''
    const stems = model.skeleton.names.map((taken) => ({ name: taken.replace(/\.[LR]$/, '') }))
    const name = freeName(stems, 'Bone') + side
    const selected = this.selectedJoint
    const parent = selected?.actor === actor.name ? selected.joint : undefined
    if (isMirrored && !isSided) position[0] = mirror.xInScene
    if (this.editor.run([{ do: 'addBone', actor: actor.name, name, position, parent, mirror: isMirrored }]))
      this.selectJoint(actor.name, name)
  }

  attach(ref: PartRef, joint: string | null): void {
    if (!this.editor.run([{ do: 'attachPart', ...ref, joint }])) return
    this.editor.tell('info', joint === null ? `${ref.part} rides on no joint.` : `${ref.part} now rides on ${joint}.`)
  }
}
