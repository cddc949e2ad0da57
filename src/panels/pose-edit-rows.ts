import type { PoseScope } from '../editor/poses.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button, type Row } from './items.ts'

export const SCOPE_WORDS: Record<PoseScope, { label: string; what: string }> = {
  whole: { label: 'Whole', what: 'the whole pose' },
  selected: { label: 'Selected', what: 'the selected controls' },
  limb: { label: 'Limb', what: 'the limb last touched' },
  upper: { label: 'Upper', what: 'the upper body' },
  lower: { label: 'Lower', what: 'the hips and legs' },
  hands: { label: 'Hands', what: 'the fingers' },
  face: { label: 'Face', what: 'the face' },
}

export function poseEditRows({ poses }: Studio): Row[] {
  const { scope, copied } = poses.store.getState()
  const { what } = SCOPE_WORDS[scope]
  const scopes = (Object.keys(SCOPE_WORDS) as PoseScope[]).map((each) =>
    button({
      id: `${each}Scope`,
      label: SCOPE_WORDS[each].label,
      tip: `Change only ${SCOPE_WORDS[each].what}, here and from the library.`,
      isOn: each === scope,
      run: () => poses.store.setState({ scope: each }),
    }),
  )
  const mirror = (from: 'left' | 'right', label: string): Button =>
    button({
      id: `${from}Mirror`,
      label,
      tip: `Mirror its ${from} side onto the other, in ${what}.`,
      run: () => poses.edit({ do: 'mirrorPose', from }),
    })
  return [
    { id: 'scope', label: 'Act on', items: scopes.slice(0, 3) },
    { id: 'scopeParts', items: scopes.slice(3) },
    {
      id: 'clipboard',
      label: 'Pose',
      items: [
        button({
          id: 'copyPose',
          label: 'Copy',
          tip: 'Copy the pose at the playhead.',
          shortcut: 'Shift+C',
          run: () => poses.copy(),
        }),
        button({
          id: 'pastePose',
          label: 'Paste',
          tip: `Put the copied pose on ${what}.`,
          shortcut: 'Shift+V',
          isDisabled: !copied,
          run: () => copied && poses.edit({ do: 'pastePose', pose: copied }),
        }),
        button({
          id: 'resetPose',
          label: 'Reset',
          tip: `Put ${what} back at rest.`,
          shortcut: 'Shift+R',
          run: () => poses.edit({ do: 'resetPose' }),
        }),
        button({
          id: 'flipPose',
          label: 'Flip',
          tip: `Swap left and right in ${what}.`,
          shortcut: 'Shift+F',
          run: () => poses.edit({ do: 'flipPose' }),
        }),
      ],
    },
    { id: 'mirrorPose', label: 'Mirror', items: [mirror('left', 'Left to right'), mirror('right', 'Right to left')] },
  ]
}
