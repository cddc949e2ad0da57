// The performances of the current clip that can become motion layers.

import { gestureLayer, isGestureControl, LONGEST_GESTURE_SECONDS } from '../editor/motion-gesture.ts'
import type { Studio } from '../editor/studio.ts'
import { button, listRow, noteRow, type Row } from './items.ts'
import { controlLabel } from './labels.ts'
import { backRow } from './motion-items.ts'
import { secondsLabel } from './wording.ts'

export function gestureRows({ editor, motion }: Studio): Row[] {
  const { evaluator } = motion
  const performances = evaluator.part.layers
    .flatMap((take) => (take.kind === 'take' ? take.spans.map((span) => ({ take: take.name, span })) : []))
    .filter(({ span }) => isGestureControl(evaluator.control(span.control)))
    .reverse()
  const entries = performances.map(({ take, span }, index) => {
    const [control, seconds] = [controlLabel(evaluator.control(span.control)), span.end - span.start]
    const isTooLong = seconds > LONGEST_GESTURE_SECONDS
    const choose = button({
      id: `gesture${index}`,
      label: `${take}: ${control}`,
      detail: secondsLabel(seconds),
      tip: isTooLong ? `A gesture lasts at most ${LONGEST_GESTURE_SECONDS} seconds.` : 'Make this a layer of your own.',
      isDisabled: isTooLong,
      run: () => {
        motion.adopt(gestureLayer(editor.state.project, evaluator.actor, span, 'Gesture'))
        editor.tell('info', `${motion.layer.name} is among your layers. The take is still in the clip.`)
      },
    })
    return { choose }
  })
  return [
    backRow(() => motion.goTo('home')),
    entries.length > 0
      ? listRow('gestures', 'Gestures', entries)
      : noteRow('motionNote', 'Record a short take of a hand, a foot, the trunk or a joint. It will be listed here.'),
  ]
}
