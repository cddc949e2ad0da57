import type { Actor } from '../document/document.ts'
import { isBare, isUnbound } from '../document/loose-pieces.ts'
import { currentClipOf, takeNamesOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { LESSONS, type Lesson, type ToolName } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import type { TransportState } from '../editor/transport.ts'
import { partsOf } from '../rig/parts.ts'

type Place = 'headset' | 'desktop'

const HINTS: Record<Lesson, Record<Place, string>> = {
  grab: {
    headset: 'Pinch or grip a coloured handle, and move it.',
    desktop: 'Drag a coloured handle to pose the character.',
  },
  record: {
    headset: 'Press Record, then take a handle and perform.',
    desktop: 'Press Record, then drag a handle to perform.',
  },
  play: {
    headset: 'Press Play to watch your take.',
    desktop: 'Press Play to watch your take.',
  },
}

const TOOL_HINTS: Record<ToolName, Record<Place, string>> = {
  select: {
    headset: 'Move joints and parts. Drop a part on a joint to attach it.',
    desktop: 'Drag joints and parts. Drop a part on a joint to attach it.',
  },
  bone: {
    headset: 'Pinch to add a joint under the selected one. End chain starts afresh.',
    desktop: 'Click to add a joint under the selected one. Enter starts afresh.',
  },
  lasso: {
    headset: 'Pinch, and draw round a piece of the image to cut it out.',
    desktop: 'Drag round a piece of the image to cut it out.',
  },
  paint: {
    headset: 'Pinch and stroke the skin to paint the selected joint.',
    desktop: 'Drag on the skin to paint the selected joint. [ and ] size the brush.',
  },
  vertex: {
    headset: 'Pinch a vertex, and type its weights in the Weights panel.',
    desktop: 'Click a vertex, and type its weights in the Weights panel.',
  },
}

const CLOCK_HINTS: Record<TransportState['takeClock'], string> = {
  grab: 'Time runs while you hold a handle. Press Record again to finish.',
  free: 'Time is running: take a handle when you are ready. Press Record again to finish.',
  halted: 'Recording is paused. Take a handle or press Play to go on.',
}

function buildingHint({ state: { document, project } }: Editor, actor: Actor): string | null {
  if (isUnbound(actor, project.assets)) return 'Press Automatic weights, or drop each part on its joint.'
  if (!isBare(document, actor, project.assets)) return null
  const { length } = partsOf(project.assets.modelOf(actor))
  if (length === 0) return 'Add images or shapes under Build > Add.'
  return length > 1 && actor.rig.isFlat
    ? 'Once its parts are in place, fit a skeleton or draw one with Bone.'
    : 'Fit a skeleton, or draw one with Bone.'
}

/** What to do next: how a take works while one is armed, and otherwise the first of three lessons not yet learnt. */
export function hintOf({ editor, comparison, rigging }: Studio, place: Place): string | null {
  const session = editor.state
  const { transport, lessonsLearnt, document, question, mode, tool, selection } = session
  if (question) return question.prompt
  // Compared takes have no handles.
  if (comparison.pair) return null
  if (tool === 'paint' && !selection) return 'Choose the joint to paint: touch its knob, or the skin that it moves.'
  if (tool !== 'select') return TOOL_HINTS[tool][place]
  if (mode === 'rest') return buildingHint(editor, rigging.actor) ?? TOOL_HINTS.select[place]
  if (transport === 'recording') return CLOCK_HINTS[editor.transport.state.takeClock]
  const [[lead], { assets }] = [document.actors, session.project]
  if (isBare(document, lead, assets)) return 'It has no skeleton. Press Rest to rig it.'
  if (isUnbound(lead, assets)) return 'Nothing moves with its joints yet. Press Rest, then Automatic weights.'
  const lesson = LESSONS.find((each) => !lessonsLearnt.includes(each))
  if (lesson === 'play' && takeNamesOf(currentClipOf(document)).length === 0) return null
  return lesson ? HINTS[lesson][place] : null
}
