// The layers of the current clip, and the laps among them.

import { isStale } from '../commands/clip-edits/stale-corrections.ts'
import { controlsIn, isHeard, rangesOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { PlacedLayer } from '../editor/layer-choice.ts'
import type { Studio } from '../editor/studio.ts'
import { choiceButtons } from './fields.ts'
import { type Button, button, type List, noteRow, type Row } from './items.ts'
import { controlLabel } from './labels.ts'
import { maskRows, settingRows } from './layer-settings.ts'
import { secondsLabel } from './wording.ts'

export function layerRows(studio: Studio): Row[] {
  const concerns = studio.layers.concerns.flatMap(({ text, remedy: { label, command } }, i) => [
    noteRow(`concern${i}`, text),
    {
      id: `remedy${i}`,
      items: [
        button({ id: `remedy${i}`, label, tip: text, run: () => studio.longCommands.run('Putting it right', command) }),
      ],
    },
  ])
  return [...concerns, ...viewRows(studio)]
}

function viewRows(studio: Studio): Row[] {
  const { editor, layers } = studio
  const { all, chosen } = layers
  const { view } = layers.store.getState()
  if (chosen && view === 'layer') return settingRows(studio, chosen)
  if (chosen && view === 'mask') return maskRows(studio, chosen)
  if (all.length === 0)
    return [noteRow('noLayers', 'Each take is a layer, and so are the keys. This clip has none yet.')]

  const laps = all.filter(({ layer }) => layer.lapOf !== null)
  const showsLaps = view === 'laps' && laps.length > 0
  const views = choiceButtons(
    'show',
    {
      layers: ['All', 'Every take and set of keys. Those above play over those below.'],
      laps: ['Laps', 'Compare the laps of a loop, and choose one.'],
    },
    showsLaps ? 'laps' : 'layers',
    (next) => layers.store.setState({ view: next }),
  )
  const list: List = {
    kind: 'list',
    id: 'clipLayers',
    label: showsLaps ? 'Laps' : 'Layers',
    entries: (showsLaps ? laps : all).map((placed, i) => ({
      choose: showsLaps ? lapButton(editor, placed, i) : layerButton(studio, placed, i),
      remove: button({
        id: `deleteClipLayer${i}`,
        label: `Delete ${placed.layer.name}`,
        tip: placed.layer.role === 'loop' ? 'Open the loop.' : 'Remove this layer from the clip.',
        icon: 'delete',
        run: () => void editor.run([{ do: 'deleteLayer', actor: placed.actor, layer: placed.index }]),
      }),
    })),
  }
  return [...(laps.length > 0 ? [{ id: 'layerViews', items: views }] : []), { id: 'clipLayers', items: [list] }]
}

function layerButton({ editor, layers }: Studio, placed: PlacedLayer, i: number): Button {
  const { actor, index, layer } = placed
  const state = [
    layer.isMuted ? 'muted' : layer.isSolo ? 'solo' : isHeard(editor.evaluatorOf(actor).part, layer) ? '' : 'silent',
    isStale(editor.evaluatorOf(actor).part, layer) ? 'stale' : '',
    layer.weight < 1 ? `${Math.round(layer.weight * 100)}%` : '',
  ]
  return button({
    id: `clipLayer${i}`,
    label: layer.name,
    detail: state.filter(Boolean).join(', ') || contentsOf(editor, placed),
    tip: 'Weigh, mute, mask, move or merge this layer.',
    run: () => layers.choose(actor, index),
  })
}

function lapButton(editor: Editor, placed: PlacedLayer, i: number): Button {
  const { layer } = placed
  const spans = rangesOf(layer)
  const seconds = Math.max(Math.max(...spans.map(({ end }) => end)) - Math.min(...spans.map(({ start }) => start)), 0)
  return button({
    id: `lap${i}`,
    label: layer.name,
    detail: `${contentsOf(editor, placed)}, ${secondsLabel(seconds)}`,
    tip: 'Play this lap in place of the others. You can choose while the loop plays.',
    isOn: !layer.isMuted,
    run: () => void editor.run([{ do: 'chooseLap', name: layer.name }]),
  })
}

function contentsOf(editor: Editor, { actor, layer }: PlacedLayer): string {
  const controls = controlsIn(layer)
  if (controls.length > 1) return `${controls.length} controls`
  return controls
    .map((control) => (control === 'root' ? actor : controlLabel(editor.control({ actor, control }))))
    .join()
}
