import { currentClipOf, takeNamesOf } from '../document/queries.ts'
import { LESSONS, type Lesson, type Session } from '../editor/session.ts'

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

/** What to do next: how a take works while one is armed, and otherwise the first of three lessons not yet learnt. */
export function hintOf({ transport, lessonsLearnt, document, question }: Session, place: Place): string | null {
  if (question) return question.prompt
  if (transport === 'recording') return 'Time runs while you hold a handle. Press Record again to finish.'
  const lesson = LESSONS.find((each) => !lessonsLearnt.includes(each))
  if (lesson === 'play' && takeNamesOf(currentClipOf(document)).length === 0) return null
  return lesson ? HINTS[lesson][place] : null
}
