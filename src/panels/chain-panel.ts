import type { Editor } from '../editor/editor.ts'
import type { LimbRef } from '../editor/session.ts'
import type { Studio } from '../editor/studio.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import { type ControlRole, controlName } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'
import { chainFollowRows, chainJointRows } from './chain-joint-rows.ts'
import { armRows, bendRows } from './chain-settings.ts'
import { choiceButtons, rangeFields } from './fields.ts'
import { fingerPresetRows } from './finger-rows.ts'
import { button, type List, noteRow, onPage, type Panel, type Row } from './items.ts'
import { chainLabel } from './labels.ts'
import { showChain } from './new-chain.ts'
import { controlSlider } from './sliders.ts'
import { firstLetters } from './wording.ts'

/** The chain last touched: what can be keyed, what holds in every clip, and a list to choose another from. */
export function chainPanel({ editor }: Studio): Panel {
  const { limb, mode } = editor.state
  const list: Row = { id: 'chains', items: [chainList(editor)] }
  const step = limb && editor.evaluatorOf(limb.actor).chains.find(({ chain }) => chain.name === limb.chain)
  if (!limb || !step) {
    return { title: 'Chain', rows: [noteRow('noChain', 'Touch or choose a chain, or add one under Rig.'), list] }
  }
  return {
    title: `Chain: ${chainLabel(limb.chain)}`,
    rows: [
      ...onPage('Pose', mode === 'pose' ? poseRows(editor, limb, step) : []),
      ...onPage('Fingers', mode === 'pose' ? fingerRows(editor, limb, step) : []),
      ...onPage('Joints', chainJointRows(editor, limb, step.chain)),
      ...onPage('Bend', bendRows(editor, limb, step)),
      ...onPage('Arm', step.chain.type === 'arm' ? armRows(editor, limb, step.chain) : []),
      ...onPage('Follow', chainFollowRows(editor, limb, step.chain)),
      ...onPage('Convert', mode === 'pose' ? convertRows(editor, limb) : []),
      ...onPage('Chains', [list]),
    ],
  }
}

function poseRows(editor: Editor, limb: LimbRef, { chain, solveMode, swivel }: ChainStep): Row[] {
  const modes = choiceButtons(
    'solve',
    {
      ik: ['IK', 'From the playhead, pose the chain by its end. The pose is kept.'],
      fk: ['FK', 'From the playhead, turn each joint directly. The pose is kept.'],
    },
    solveMode,
    (mode) => editor.run([{ do: 'solveMode', ...limb, mode, time: editor.transport.time }]),
  )
  const sliderRow = sliderRowsOf(editor, limb, chain)
  return [
    { id: 'solve', label: 'Posed by', items: modes },
    sliderRow('weight', 'Weight', 'IK weight'),
    ...(swivel.mode === 'angle' ? [sliderRow('angle', 'Angle', 'Swivel')] : []),
    ...(chain.type === 'leg' ? [sliderRow('roll', 'Roll', 'Foot roll')] : []),
  ]
}

function fingerRows(editor: Editor, limb: LimbRef, { chain }: ChainStep): Row[] {
  if (chain.fingers.length === 0) return []
  const sliderRow = sliderRowsOf(editor, limb, chain)
  return [
    sliderRow('curl', 'Curl', 'Finger curl'),
    sliderRow('spread', 'Spread', 'Finger spread'),
    ...fingerPresetRows(editor, 'fingers', limb.actor, [chain]),
  ]
}

function sliderRowsOf(editor: Editor, { actor }: LimbRef, chain: Chain) {
  return (role: ControlRole, label: string, fullLabel: string): Row => {
    const ref = { actor, control: controlName(role, chain) }
    return { id: role, label, items: [controlSlider(editor, ref, `chain${label}`, fullLabel)] }
  }
}

function convertRows(editor: Editor, limb: LimbRef): Row[] {
  const range = editor.state.convertRange ?? { from: 0, to: editor.transport.duration }
  const buttons = (['fk', 'ik'] as const).map((mode) =>
    button({
      id: `convert ${mode}`,
      label: `Convert to ${mode.toUpperCase()}`,
      tip: `Turn this range into a take in ${mode.toUpperCase()} that plays the same.`,
      isDisabled: range.to <= range.from,
      run: () => {
        editor.transport.stop()
        editor.run([{ do: 'convertChain', ...limb, mode, ...range }])
      },
    }),
  )
  return [
    noteRow('convertNote', 'Rewrite this stretch of the motion in the other mode. It plays the same.'),
    { id: 'range', items: rangeFields('Convert', range, (convertRange) => editor.session.setState({ convertRange })) },
    { id: 'convert', items: buttons },
  ]
}

function chainList(editor: Editor): List {
  const { document, limb } = editor.state
  const rigged = document.actors.filter(({ rig }) => rig.chains.length > 0)
  const entries = rigged.flatMap(({ name: actor, rig }) =>
    rig.chains.map((chain) => ({
      choose: button({
        id: `chain ${actor} ${chain.name}`,
        label: chainLabel(chain.name),
        detail: rigged.length > 1 ? firstLetters(actor, 12) : chain.type,
        tip: 'Work on this chain.',
        isOn: limb?.actor === actor && limb.chain === chain.name,
        run: () => showChain(editor, { actor, chain: chain.name }),
      }),
      remove: button({
        id: `removeChain ${actor} ${chain.name}`,
        label: `Remove ${chainLabel(chain.name)}`,
        tip: 'Remove this chain, with its keys, takes and pins in every clip.',
        icon: 'delete',
        run: () => editor.run([{ do: 'removeChain', actor, name: chain.name }]),
      }),
    })),
  )
  return { kind: 'list', id: 'chains', label: 'Chains', entries }
}
