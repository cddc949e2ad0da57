import { SAME_TIME } from '../curves/keys.ts'
import { LIMITS } from '../document/limits.ts'
import type { Editor } from '../editor/editor.ts'
import { isSameControl } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button, type NumberField, type Panel, type Row } from './items.ts'
import { timelineRows } from './timeline.ts'

const SPEEDS = [0.25, 0.5, 1, 2]

/** The finer points of getting about in time. */
export function playbackPanel({ editor }: Studio): Panel {
  const { session, transport, state } = editor
  const time: NumberField = {
    kind: 'number',
    id: 'time',
    label: 'Time',
    mark: '',
    unit: 's',
    decimals: 2,
    step: 0.1,
    read: () => transport.time,
    set: (seconds) =>
      seconds >= 0 && seconds <= LIMITS.clipSeconds
        ? transport.seek(seconds)
        : editor.tell('error', `A time must be from 0 to ${LIMITS.clipSeconds} seconds.`),
  }
  const loop = button({
    id: 'loop',
    label: 'Loop',
    tip: 'Start again at the end of the clip, or of the loop range.',
    icon: 'loop',
    shortcut: 'L',
    isOn: state.isLooping,
    run: () => session.setState({ isLooping: !state.isLooping }),
  })
  const speeds = SPEEDS.map((speed) =>
    button({
      id: `speed${speed}`,
      label: `${speed}x`,
      tip: `Play at ${speed} times the real speed.`,
      isOn: state.speed === speed,
      run: () => session.setState({ speed }),
    }),
  )
  const rows: Row[] = [
    { id: 'time', label: 'Time', items: [keyJumpButton(editor, -1), time, keyJumpButton(editor, 1)] },
    { id: 'speed', label: 'Speed', items: speeds },
    { id: 'loop', items: [loop] },
  ]
  return { title: 'Playback', rows }
}

export function keyJumpButton(editor: Editor, direction: 1 | -1): Button {
  const word = direction > 0 ? 'Next' : 'Previous'
  return button({
    id: direction > 0 ? 'nextKey' : 'previousKey',
    label: `${word} key`,
    tip: `Go to the ${word.toLowerCase()} key of the selected control, or of any if none is selected.`,
    icon: direction > 0 ? 'nextKey' : 'previousKey',
    shortcut: direction > 0 ? 'ArrowUp' : 'ArrowDown',
    run: () => {
      const { transport, state } = editor
      const rows = timelineRows(editor).filter(({ ref }) => !state.selection || isSameControl(ref, state.selection))
      const times = rows.flatMap(({ keys }) => keys.map(({ time }) => time))
      const ahead = times.filter((time) => (time - transport.time) * direction > SAME_TIME)
      if (ahead.length > 0) transport.seek(ahead.reduce((a, b) => ((a - b) * direction < 0 ? a : b)))
    },
  })
}
