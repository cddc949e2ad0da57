import type { Editor } from '../editor/editor.ts'
import { isSameControl, type LimbRef } from '../editor/session.ts'
import { type Button, button } from './items.ts'
import { chainLabel } from './labels.ts'

/** Shows a limb's bend mode, and switches it. */
export function bendModeButton(editor: Editor, limb: LimbRef | null, id = 'bendMode'): Button {
  const modeNow = () =>
    limb && editor.evaluatorOf(limb.actor).chains.find(({ chain }) => chain.name === limb.chain)?.swivel.mode
  const isGoal = modeNow() === 'goal'
  return button({
    id,
    label: isGoal ? 'Goal' : 'Angle',
    tip: limb
      ? `${chainLabel(limb.chain)}: switch to ${isGoal ? 'angle' : 'goal'} mode at the playhead, keeping the pose.`
      : 'Touch an arm or a leg, then switch how its elbow or knee is steered.',
    icon: isGoal ? 'goal' : 'angle',
    shortcut: 'B',
    isDisabled: !limb,
    run: () => {
      if (!limb) return
      const mode = modeNow() === 'goal' ? 'angle' : 'goal'
      editor.run([{ do: 'bendMode', ...limb, mode, time: editor.transport.time }])
      // The handle that has just been hidden cannot stay selected.
      const hidden = { actor: limb.actor, control: `${limb.chain}.${mode === 'goal' ? 'angle' : 'goal'}` }
      if (isSameControl(editor.state.selection, hidden)) editor.select({ ...hidden, control: `${limb.chain}.${mode}` })
    },
  })
}
