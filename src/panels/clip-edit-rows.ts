import { hasImportedMotion } from '../commands/clip-edits/to-controls.ts'
import type { Command } from '../commands/run.ts'
import { currentClipOf } from '../document/queries.ts'
import type { Studio } from '../editor/studio.ts'
import { nearestFrame } from '../editor/transport.ts'
import { numberField } from './fields.ts'
import { type Button, button, type Row } from './items.ts'
import { toleranceSlider } from './reduce-rows.ts'

/** What changes the current clip as a whole. */
export function clipEditRows({ editor, finishing }: Studio): Row[] {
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
  const length = numberField({
    id: 'clipLength',
    label: 'Clip length',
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
  const toControls = action(
    'toControls',
    'Make editable',
    'Turn the imported motion into keys on the controls.',
    () => ({ do: 'toControls', actor, tolerance: finishing.store.getState().toleranceMetres }),
  )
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
        {
          ...action(
            'closeLoop',
            'Close loop',
            'Keep the two ends together, so that the clip repeats with no seam.',
            () => ({
              do: isLoop ? 'openLoop' : 'closeLoop',
            }),
          ),
          isOn: isLoop,
        },
      ],
    },
    ...(actor === undefined
      ? []
      : [
          { id: 'editableTolerance', label: 'Within', items: [toleranceSlider(finishing, 'editableTolerance')] },
          { id: 'toControls', items: [toControls] },
        ]),
  ]
}
