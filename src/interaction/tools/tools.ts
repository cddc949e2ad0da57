import type { Session, ToolName } from '../../editor/session.ts'
import type { Studio } from '../../editor/studio.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { boneTool } from './bone-tool.ts'
import { lassoTool } from './lasso-tool.ts'
import { pathTool } from './path-tool.ts'
import { selectTool } from './select-tool.ts'
import type { Offer, Pen, Reach, Tool, ToolDrag } from './tool.ts'
import { paintTool, vertexTool } from './weight-tools.ts'

/** The rigging tools, and the pointers that use whichever is chosen. */
export class Tools {
  readonly pointers = new Set<ToolPointer>()
  private readonly tools: Record<ToolName, Tool>
  private readonly pathTool: Tool
  private readonly studio: Studio

  constructor(studio: Studio) {
    this.studio = studio
    this.tools = {
      select: selectTool(studio),
      bone: boneTool(studio),
      lasso: lassoTool(studio),
      paint: paintTool(studio),
      vertex: vertexTool(studio),
    }
    this.pathTool = pathTool(studio)
    const { editor } = studio
    editor.onFrame(() => {
      for (const { drag } of this.pointers) drag?.preview?.()
    })
    editor.session.subscribe((now, before) => {
      const hasChanged = (['document', 'mode', 'tool', 'transport'] satisfies (keyof Session)[]).some(
        (key) => now[key] !== before[key],
      )
      if (hasChanged) for (const pointer of this.pointers) pointer.cancel()
    })
  }

  /** None while a question waits for a handle, or while time runs. Plain posing has none but a motion path. */
  get current(): Tool | null {
    const { tool, mode, question, transport } = this.studio.editor.state
    const isPosing = mode === 'pose' && tool === 'select'
    if (question || transport !== 'paused') return null
    return isPosing ? this.studio.paths.current && this.pathTool : this.tools[tool]
  }

  get isOnFlat(): boolean {
    return this.studio.rigging.actor.rig.isFlat
  }

  draw(pen: Pen): void {
    this.current?.draw?.(pen)
    for (const { drag, offer } of this.pointers) (drag ?? offer)?.draw?.(pen)
  }
}

/** One pointer's use of the tools: over nothing, offered something, or dragging. */
export class ToolPointer {
  offer: Offer | null = null
  drag: ToolDrag | null = null
  private readonly tools: Tools

  constructor(tools: Tools) {
    this.tools = tools
  }

  get isInUse(): boolean {
    return this.tools.current !== null
  }

  aim(reach: Reach): Offer | null {
    this.offer = this.tools.current?.offerAt(reach) ?? null
    if (this.offer) this.tools.pointers.add(this)
    else this.tools.pointers.delete(this)
    return this.offer
  }

  /** Starts the offer's drag, if it has one and that has not begun. */
  move(point: Vec3, turn: Quat, reach: Reach): void {
    this.drag ??= this.offer?.drag?.() ?? null
    this.drag?.move(point, turn, reach)
  }

  /** A press that never became a drag is a click. */
  commit(): void {
    const { drag, offer } = this
    this.clear()
    if (drag) drag.commit()
    else offer?.click?.()
  }

  cancel(): void {
    const { drag } = this
    this.clear()
    drag?.cancel?.()
  }

  private clear(): void {
    this.offer = this.drag = null
    this.tools.pointers.delete(this)
  }
}
