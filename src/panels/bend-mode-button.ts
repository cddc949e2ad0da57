import type { Editor } from '../editor/editor.ts'
import { isSameControl, type LimbRef } from '../editor/session.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { type Button, button } from './items.ts'
import { chainLabel } from './labels.ts'

/** The one beside a limb. A flat puppet's limb has only two ways to bend, so there it goes from one to the other. */
export function limbButton(editor: Editor, limb: LimbRef, id: string): Button {
  const modeButton = bendModeButton(editor, limb, id)
  if (!editor.evaluatorOf(limb.actor).actor.rig.isFlat || modeButton.icon === 'goal') return modeButton
  const angle = { actor: limb.actor, control: `${limb.chain}.angle` }
  return button({
    id,
    label: 'Flip',
    tip: `${chainLabel(limb.chain)}: bend it the other way.`,
    icon: 'mirror',
    run: () => {
      const isFlipped = Math.cos(editor.control(angle).value.value[0] * RADIANS_PER_DEGREE) < 0
      editor.place([{ ...angle, value: isFlipped ? 0 : 180 }])
    },
  })
}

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
