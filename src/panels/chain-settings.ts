// What holds for a chain in every clip.

import type { Editor } from '../editor/editor.ts'
import { AGAINST_CONSTRAINT } from '../editor/grab-rules.ts'
import type { LimbRef } from '../editor/session.ts'
import type { ChainStep } from '../evaluate/chain-step.ts'
import type { Chain, ChainSettings } from '../rig/rig.ts'
import { choiceButtons } from './fields.ts'
import { button, noteRow, type Row } from './items.ts'
import { SHARE, settingSlider } from './sliders.ts'

function setter(editor: Editor, limb: LimbRef): (settings: Partial<ChainSettings>, undoGroup?: object) => void {
  return (settings, undoGroup) => editor.run([{ do: 'setChain', ...limb, ...settings }], undoGroup)
}

export function bendRows(editor: Editor, limb: LimbRef, { chain, swivel }: ChainStep): Row[] {
  const set = setter(editor, limb)
  const constraints = choiceButtons(
    'constraint',
    {
      free: ['Free', 'The chain may bend to any side.'],
      positive: ['Positive', 'Keep the bend on its natural side.'],
      negative: ['Negative', "Keep the bend on the other side, as a bird's leg seems to."],
    },
    chain.bend,
    (bend) => set({ bend }),
  )
  const softness = settingSlider(
    { ...SHARE, id: 'softness', label: 'Softness', max: 0.5, step: 0.01, read: () => chain.softness },
    (value, undoGroup) => set({ softness: value }, undoGroup),
  )
  const ground = button({
    id: 'chainGround',
    label: 'Rest on ground',
    tip: 'Keep the end from sinking into the floor, or into props marked as ground.',
    isOn: chain.ground,
    run: () => set({ ground: !chain.ground }),
  })
  const isGoalAgainst = swivel.mode === 'goal' && swivel.isAgainstConstraint
  const warning = isGoalAgainst ? AGAINST_CONSTRAINT : 'The angle lies against the bend constraint, so it is mirrored.'
  return [
    { id: 'constraint', label: 'Bend side', items: constraints },
    { id: 'softness', label: 'Softness', items: [softness] },
    { id: 'ground', items: [ground] },
    ...(swivel.isAgainstConstraint ? [noteRow('againstConstraint', warning, 'warning')] : []),
  ]
}

export function armRows(editor: Editor, limb: LimbRef, chain: Chain): Row[] {
  const set = setter(editor, limb)
  const clavicle = settingSlider(
    { ...SHARE, id: 'clavicle', label: 'Clavicle strength', max: 2, read: () => chain.clavicleStrength },
    (clavicleStrength, undoGroup) => set({ clavicleStrength }, undoGroup),
  )
  const hand = choiceButtons(
    'hand',
    {
      target: ['With target', 'The hand turns as its handle is turned.'],
      forearm: ['With forearm', 'The hand stays in line with the forearm.'],
    },
    chain.endFollows ? 'forearm' : 'target',
    (choice) => set({ endFollows: choice === 'forearm' }),
  )
  const pulls = button({
    id: 'pullsBody',
    label: 'Pulls body',
    tip: 'A hand pulled past its reach draws the chest and hips after it.',
    isOn: chain.pullsBody,
    run: () => set({ pullsBody: !chain.pullsBody }),
  })
  return [
    ...(chain.clavicle === null ? [] : [{ id: 'clavicle', label: 'Clavicle', items: [clavicle] }]),
    { id: 'hand', label: 'Hand turns', items: hand },
    { id: 'pullsBody', items: [pulls] },
  ]
}
