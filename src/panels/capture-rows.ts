import { CAPTURE_PARTS, type CapturePart, READYING_SECONDS } from '../editor/capture.ts'
import type { Studio } from '../editor/studio.ts'
import { choiceButtons } from './fields.ts'
import { fingerPresetRows } from './finger-rows.ts'
import { button, noteRow, type Row } from './items.ts'
import { chainLabel } from './labels.ts'

const PART_TIPS: Record<CapturePart, string> = {
  head: 'Your head turns its head.',
  hands: 'Your wrists move and turn its hands.',
  body: 'Its chest and hips follow from your head.',
  fingers: 'Your fingers, or the trigger and the grip, bend its fingers.',
}

export function captureRows(studio: Studio): Row[] {
  const { capture } = studio
  const { isAvailable, view, parts } = capture.state
  if (!isAvailable) {
    const text = 'Body capture needs a headset: there, your head, hands and fingers drive the character.'
    return [noteRow('captureNote', text), ...presetRows(studio)]
  }
  const partButtons = CAPTURE_PARTS.map((part) =>
    button({
      id: `capturePart ${part}`,
      label: chainLabel(part),
      tip: PART_TIPS[part],
      isOn: capture.drives(part),
      isDisabled: capture.isOn || !capture.canDrive(part),
      run: () => capture.store.setState({ parts: { ...parts, [part]: !parts[part] } }),
    }),
  )
  const views = choiceButtons(
    'captureView',
    {
      mirror: ['As a mirror', 'The character faces you, and your right hand moves its left.'],
      inside: ['From inside', 'The character stands where you do, at your size.'],
    },
    view,
    (chosen) => capture.store.setState({ view: chosen }),
  ).map((choice) => ({ ...choice, isDisabled: capture.isOn }))
  return [
    { id: 'captureParts', items: partButtons },
    { id: 'captureView', items: views },
    actionRow(studio),
    ...(capture.isOn ? [] : presetRows(studio)),
  ]
}

function actionRow({ capture, editor }: Studio): Row {
  const isRecording = capture.isOn && editor.state.transport === 'recording'
  const items = [
    button({
      id: 'captureLive',
      label: capture.isOn ? 'Stop' : 'Try it',
      tip: capture.isOn ? 'Stop. A take is kept, and a pose is not.' : 'Drive the character, and record nothing.',
      isOn: capture.isOn,
      isDisabled: !capture.isOn && !capture.canStart,
      run: () => (capture.isOn ? capture.stop() : capture.start()),
    }),
    button({
      id: 'captureRecord',
      label: 'Record',
      tip: isRecording ? 'End the take.' : 'Capture a take, after a count-in.',
      icon: isRecording ? 'stop' : 'record',
      tone: 'record',
      isOn: isRecording,
      isDisabled: !capture.canStart,
      run: () => (isRecording ? capture.stop() : capture.record()),
    }),
    button({
      id: 'captureKey',
      label: 'Key pose',
      tip: `Key the pose that you hold in ${READYING_SECONDS} s, and stop.`,
      isOn: capture.state.phase === 'keying',
      isDisabled: !capture.isOn || isRecording,
      run: () => capture.keyAndStop(),
    }),
  ]
  return { id: 'captureActions', items }
}

/** For the hand last touched, or else for both. */
function presetRows({ editor, capture: { actor } }: Studio): Row[] {
  const { limb } = editor.state
  const withFingers = actor.rig.chains.filter(({ fingers }) => fingers.length > 0)
  const touched = withFingers.filter(({ name }) => limb?.actor === actor.name && limb.chain === name)
  const arms = touched.length > 0 ? touched : withFingers
  if (arms.length === 0) return []
  return [
    noteRow(
      'fingerShapes',
      `Finger shapes, for ${arms.length > 1 ? 'both hands' : chainLabel(arms[0].name).toLowerCase()}`,
    ),
    ...fingerPresetRows(editor, 'handShape', actor.name, arms),
  ]
}
