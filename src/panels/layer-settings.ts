// One layer of the current clip.

import type { Command } from '../commands/run.ts'
import { controlsIn } from '../document/queries.ts'
import type { PlacedLayer } from '../editor/layer-choice.ts'
import type { Studio } from '../editor/studio.ts'
import { choiceButtons } from './fields.ts'
import { button, listRow, noteRow, type Row, type TextField } from './items.ts'
import { controlLabel } from './labels.ts'
import { SHARE, settingSlider } from './sliders.ts'

type Settings = Omit<Extract<Command, { do: 'setLayer' }>, 'do' | 'actor' | 'layer'>

const FADE = { min: 0, max: 2, unit: 's', decimals: 2, step: 0.05 } as const

export function settingRows({ editor, layers }: Studio, { actor, index, layer }: PlacedLayer): Row[] {
  const ref = { actor, layer: index }
  const set = (settings: Settings, undoGroup?: object): void =>
    void editor.run([{ do: 'setLayer', ...ref, ...settings }], undoGroup)
  const runAndChoose = (command: Command, place: number): void => {
    if (editor.run([command])) layers.choose(actor, place)
  }
  const back = button({
    id: 'allLayers',
    label: 'Back',
    tip: 'Go back to the list of layers.',
    run: () => layers.store.setState({ view: 'layers' }),
  })
  const name: TextField = {
    kind: 'text',
    id: 'clipLayerName',
    label: 'Layer name',
    value: layer.name,
    set: (text) => runAndChoose({ do: 'setLayer', ...ref, name: text.trim() }, index),
  }
  if (layer.role === 'loop')
    return [
      { id: 'clipLayerName', items: [back, name] },
      noteRow(
        'loopLayer',
        'It keeps the loop closed, and is made afresh after each change. Delete it to open the loop.',
      ),
    ]
  const heard = [
    button({
      id: 'muteLayer',
      label: 'Mute',
      tip: 'Play the clip without this layer.',
      isOn: layer.isMuted,
      run: () => set({ isMuted: !layer.isMuted }),
    }),
    button({
      id: 'soloLayer',
      label: 'Solo',
      tip: 'Play only the layers that are solo.',
      isOn: layer.isSolo,
      run: () => set({ isSolo: !layer.isSolo }),
    }),
    button({
      id: 'maskLayer',
      label: layer.mask.length > 0 ? `Mask (${layer.mask.length})` : 'Mask',
      tip: 'Choose the controls that this layer leaves out.',
      run: () => layers.store.setState({ view: 'mask' }),
    }),
  ]
  const weight = settingSlider(
    { id: 'layerWeight', label: 'Layer weight', ...SHARE, read: () => layers.chosen?.layer.weight ?? 1 },
    (value, undoGroup) => set({ weight: value }, undoGroup),
  )
  const fade = settingSlider(
    { id: 'layerFade', label: 'Layer fade', ...FADE, read: () => layers.chosen?.layer.fadeSeconds ?? 0 },
    (fadeSeconds, undoGroup) => set({ fadeSeconds }, undoGroup),
  )
  const blends = choiceButtons(
    'layerBlend',
    {
      replace: ['Replace', 'Hide the layers below. The pose stays as it is now.'],
      add: ['Add', 'Ride on the layers below. The pose stays as it is now.'],
    },
    layer.blend,
    (blend) => void editor.run([{ do: 'setBlend', ...ref, blend }]),
  )
  const move = (label: string, to: number) =>
    button({
      id: `moveLayer${label}`,
      label,
      tip: `Move this layer ${label.toLowerCase()}. Those above play over those below.`,
      isDisabled: !editor.evaluatorOf(actor).part.layers[to],
      run: () => runAndChoose({ do: 'moveLayer', ...ref, to }, to),
    })
  const merge = button({
    id: 'mergeLayer',
    label: 'Merge',
    tip: 'Make one layer of this and the one below. The pose stays as it is.',
    isDisabled: index === 0,
    run: () => runAndChoose({ do: 'mergeLayer', ...ref }, index - 1),
  })
  return [
    { id: 'clipLayerName', items: [back, name] },
    { id: 'layerHeard', items: heard },
    { id: 'layerWeight', label: 'Weight', items: [weight] },
    { id: 'layerFade', label: 'Fade', items: [fade] },
    { id: 'layerBlend', label: 'Blend', items: blends },
    { id: 'layerOrder', items: [move('Up', index + 1), move('Down', index - 1), merge] },
  ]
}

export function maskRows({ editor, layers }: Studio, { actor, index, layer }: PlacedLayer): Row[] {
  const back = button({
    id: 'backToLayer',
    label: `Back to ${layer.name}`,
    tip: "Go back to this layer's settings.",
    run: () => layers.store.setState({ view: 'layer' }),
  })
  const entries = controlsIn(layer).map((control) => {
    const isMasked = layer.mask.includes(control)
    const mask = isMasked ? layer.mask.filter((other) => other !== control) : [...layer.mask, control]
    return {
      choose: button({
        id: `mask ${control}`,
        label: controlLabel(editor.control({ actor, control })),
        detail: isMasked ? 'left out' : 'plays',
        tip: isMasked ? 'Let this layer move the control again.' : 'Leave the control out of this layer.',
        run: () => void editor.run([{ do: 'setLayer', actor, layer: index, mask }]),
      }),
    }
  })
  return [{ id: 'backToLayer', items: [back] }, listRow('layerMask', 'Mask', entries)]
}
