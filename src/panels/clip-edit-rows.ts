import { hasImportedMotion } from '../commands/clip-edits/to-controls.ts'
import { hasLocks } from '../commands/foot-lock/locks.ts'
import type { Command } from '../commands/run.ts'
import { currentClipOf } from '../document/queries.ts'
import { nearestFrame } from '../editor/clip-time.ts'
import type { Studio } from '../editor/studio.ts'
import { numberField } from './fields.ts'
import { type Button, button, type Row } from './items.ts'
import { settingSlider } from './sliders.ts'

/** What changes the current clip as a whole. */
export function clipEditRows(studio: Studio): Row[] {
  const { editor } = studio
  const { transport } = editor
  const { document, selection } = editor.state
  const isLoop = currentClipOf(document).loopBlendSeconds !== undefined
  const isDisabled = transport.duration === 0
  /** `timeAfter` is where the moment at the playhead has gone. */
  const run = (commandAt: (time: number) => Command, timeAfter?: (time: number) => number): void => {
    transport.stop()
    const { time } = transport
    if (editor.run([commandAt(time)]) && timeAfter) transport.seek(timeAfter(time))
  }
  const action = (id: string, label: string, tip: string, ...given: Parameters<typeof run>): Button =>
    button({ id, label, tip, isDisabled, run: () => run(...given) })
  const toggleLoop = (): void => {
    // Feet that are locked are locked afresh, which takes a while.
    if (!isLoop && document.actors.some((actor) => hasLocks(document, actor)))
      studio.longCommands.run('Closing the loop', { do: 'closeLoop' })
    else run(() => ({ do: isLoop ? 'openLoop' : 'closeLoop' }))
  }
  const length = numberField({
    id: 'clipLength',
    label: 'Retime to length',
    mark: '',
    unit: 's',
    decimals: 2,
    step: 0.1,
    read: () => transport.duration,
    set: (duration) => {
      const stretch = duration / transport.duration
      run(
        () => ({ do: 'retimeClip', duration }),
        (time) => nearestFrame(time * stretch),
      )
    },
  })
  const imported = currentClipOf(document).parts.filter(hasImportedMotion)
  const actor = (imported.find((part) => part.actor === selection?.actor) ?? imported[0])?.actor
  return [
    {
      id: 'trim',
      label: 'Trim',
      items: [
        action(
          'trimStart',
          'Start here',
          'Cut off all before the playhead.',
          (from) => ({ do: 'trimClip', from }),
          () => 0,
        ),
        action('trimEnd', 'End here', 'Cut off all after the playhead.', (to) => ({ do: 'trimClip', to })),
      ],
    },
    { id: 'length', label: 'Retime to', items: [length] },
    {
      id: 'flip',
      items: [
        action('reverseClip', 'Reverse', 'Play the clip backwards.', () => ({ do: 'reverseClip' })),
        {
          ...action('mirrorClip', 'Mirror', 'Swap left and right throughout the clip.', () => ({ do: 'mirrorClip' })),
          isDisabled: currentClipOf(document).parts.length === 0,
        },
        button({
          id: 'closeLoop',
          label: 'Close loop',
          tip: 'Keep the two ends together, so that the clip repeats with no seam.',
          isDisabled,
          isOn: isLoop,
          run: toggleLoop,
        }),
      ],
    },
    ...(actor === undefined ? [] : editableRows(studio, actor)),
  ]
}

function editableRows({ editor, finishing: { store } }: Studio, actor: string): Row[] {
  const millimetres = (): number => store.getState().editableToleranceMetres * 1000
  const tolerance = settingSlider(
    {
      id: 'editableTolerance',
      label: 'Tolerance',
      min: 1,
      max: 50,
      unit: 'mm',
      decimals: 0,
      step: 1,
      read: millimetres,
    },
    (given) => store.setState({ editableToleranceMetres: given / 1000 }),
  )
  const run = (): void => {
    editor.transport.stop()
    if (!editor.run([{ do: 'toControls', actor, tolerance: millimetres() / 1000 }])) return
    const layer = editor.evaluatorOf(actor).part.layers[0]
    const tracks = layer.kind === 'keys' ? layer.tracks : []
    const keys = tracks.reduce((count, track) => count + track.keys.length, 0)
    const controls = new Set(tracks.map(({ control }) => control)).size
    editor.tell(
      'info',
      `Made ${keys} keys on ${controls} controls, within ${Math.round(millimetres())} mm. The clip under them still moves the other joints.`,
    )
  }
  const tip = 'Turn the imported motion into keys on the main controls.'
  return [
    { id: 'editableTolerance', label: 'Within', items: [tolerance] },
    {
      id: 'toControls',
      items: [
        button({ id: 'toControls', label: 'Make editable', tip, isDisabled: editor.transport.duration === 0, run }),
      ],
    },
  ]
}
