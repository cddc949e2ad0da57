import type { Editor } from '../../editor/editor.ts'
import type { Handles } from '../handles.ts'
import type { Stage } from '../stage.ts'
import type { Tools } from '../tools/tools.ts'
import type { PointerInput } from './pointer-input.ts'
import type { Widget } from './widgets.ts'

export type Cue = 'hover' | 'grab' | 'release' | 'press' | 'cancel'

/** All that pointers in a headset can act on. */
export interface Room {
  editor: Editor
  handles: Handles
  stage: Stage
  tools: Tools
  widgets: Iterable<Widget>
  /** Sounds and haptics. */
  cue(cue: Cue, input: PointerInput): void
}
