import type { Studio } from '../editor/studio.ts'
import { numberField, SECONDS } from './fields.ts'
import { button, noteRow, type Row } from './items.ts'
import { secondsLabel } from './wording.ts'

export function soundRows({ editor, files, sound: soundtrack }: Studio): Row[] {
  const { sound, range, store } = soundtrack
  const { waveform, problem, isMuted } = store.getState()
  const { transport } = editor
  const open = button({
    id: 'openSound',
    label: sound ? 'Replace' : 'Open sound',
    tip: 'Put a WAV, MP3, Ogg or FLAC file on the timeline of this clip.',
    icon: 'open',
    needsDesktop: true,
    run: () => void files.openSound(),
  })
  if (!sound) {
    return [
      noteRow('soundName', 'Music or speech to perform to. Open or drop the file before you put the headset on.'),
      { id: 'soundFile', items: [open] },
    ]
  }
  const move = (start: number): void => void editor.run([{ do: 'moveSound', start }])
  const start = numberField({
    id: 'soundStart',
    label: 'Sound start',
    mark: 'starts',
    ...SECONDS,
    read: () => sound.start,
    set: move,
  })
  const toPlayhead = button({
    id: 'soundToPlayhead',
    label: 'At playhead',
    tip: 'Start the sound at the playhead.',
    run: () => move(transport.time),
  })
  const isLooped = range !== null && transport.loopRange?.from === range.from && transport.loopRange.to === range.to
  const loop = button({
    id: 'loopSound',
    label: 'Loop it',
    tip: 'Play and record round the whole sound, however long the clip is.',
    icon: 'loop',
    isOn: isLooped,
    isDisabled: !range,
    run: () => transport.configure({ loopRange: isLooped ? null : range }),
  })
  const mute = button({
    id: 'muteSound',
    label: 'Mute',
    tip: 'Play and record in silence. The waveform stays.',
    isOn: isMuted,
    run: () => store.setState({ isMuted: !isMuted }),
  })
  const remove = button({
    id: 'removeSound',
    label: 'Remove',
    tip: 'Take the sound out of this clip.',
    icon: 'delete',
    run: () => editor.run([{ do: 'removeSound' }]),
  })
  const title = waveform ? `${sound.name}, ${secondsLabel(waveform.seconds)}` : sound.name
  return [
    noteRow('soundName', problem ?? title, problem ? 'warning' : undefined),
    { id: 'soundStart', items: [start, toPlayhead] },
    { id: 'soundPlay', items: [loop, mute] },
    { id: 'soundFile', items: [open, remove] },
  ]
}
