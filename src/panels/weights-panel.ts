import type { Studio } from '../editor/studio.ts'
import { BRUSH_SIZES } from '../editor/weighting.ts'
import { choiceButtons, numberField } from './fields.ts'
import type { Button } from './items.ts'
import { button, listRow, noteRow, onPage, type Panel, type Row } from './items.ts'
import { SHARE, settingSlider } from './sliders.ts'
import { mirrorButton, toolButton } from './tool-buttons.ts'

/** The heat map from no weight to all. It grows lighter all the way, so it reads without its hues. */
export const HEAT_RAMP = ['#5c6070', '#3877d0', '#21a58c', '#8bd04a', '#fde725']

const CENTIMETRES = 100

export function weightsPanel(studio: Studio): Panel {
  const { editor, weighting } = studio
  const { joint, state, store } = weighting
  const heat = button({
    id: 'heatMap',
    label: 'Heat map',
    tip: 'Colour the skin by how much the selected joint moves it.',
    shortcut: 'H',
    isOn: state.showsHeat,
    run: () => store.setState({ showsHeat: !state.showsHeat }),
  })
  // In Rest mode the transport has the brush too.
  const tools = [{ ...toolButton(studio, 'paint'), id: 'paintWeights' }, toolButton(studio, 'vertex'), heat]
  const legend = state.showsHeat ? [noteRow('heatLegend', 'Grey is no weight, teal half, yellow all.')] : []
  return {
    title: joint ? `Weights: ${joint.name}` : 'Weights',
    rows: [
      { id: 'weightTools', items: tools },
      ...(editor.state.tool === 'vertex'
        ? onPage('Vertex', vertexRows(studio))
        : onPage('Brush', [...brushRows(studio), ...legend])),
      ...onPage('Joint', [jointList(studio)]),
      ...onPage('Automatic', automaticRows(studio)),
    ],
  }
}

function brushRows(studio: Studio): Row[] {
  const { rigging, weighting } = studio
  const { state, store } = weighting
  const modes = choiceButtons(
    'brush',
    {
      add: ['Add', 'Give the joint more of the skin.'],
      subtract: ['Subtract', 'Hand the skin over to the other joints there.'],
      smooth: ['Smooth', 'Even out the weights of every joint under the brush.'],
    },
    state.mode,
    (mode) => {
      store.setState({ mode, isPickingJoint: false })
      rigging.setTool('paint')
    },
  )
  const extent = CENTIMETRES * weighting.extentOf(rigging.actor)
  const range = { min: BRUSH_SIZES.least * extent, max: BRUSH_SIZES.most * extent, unit: 'cm', decimals: 1, step: 1 }
  const size = settingSlider(
    { id: 'brushRadius', label: 'Brush radius', ...range, read: () => weighting.state.size * extent },
    (radius) => weighting.resize(radius / extent),
  )
  const strength = settingSlider(
    { id: 'brushStrength', label: 'Brush strength', ...SHARE, min: 0.01, read: () => weighting.state.strength },
    (value) => store.setState({ strength: value }),
  )
  const pick = button({
    id: 'pickJoint',
    label: 'Pick joint',
    tip: 'Then touch the skin, to paint the joint that moves it most there.',
    shortcut: 'J',
    isOn: state.isPickingJoint,
    run: () => {
      rigging.setTool('paint')
      store.setState({ isPickingJoint: !state.isPickingJoint })
    },
  })
  const through = button({
    id: 'brushThrough',
    label: 'Through',
    tip: 'Paint all that lies within the brush, such as a belt and the body under it.',
    isOn: state.isThrough,
    run: () => store.setState({ isThrough: !state.isThrough }),
  })
  return [
    { id: 'brushMode', items: modes },
    { id: 'brushRadius', label: 'Radius', items: [size] },
    { id: 'brushStrength', label: 'Strength', items: [strength] },
    { id: 'brushOptions', items: [pick, { ...mirrorButton(studio), id: 'brushMirror', icon: undefined }, through] },
  ]
}

/** In the skeleton's order, so that no row moves as its weight is typed. The selected joint is always there to be given some. */
function vertexRows({ editor, rigging, weighting }: Studio): Row[] {
  const { picked, joint } = weighting
  if (!picked) return [noteRow('noVertex', 'Touch the skin to pick its nearest vertex.')]
  const { actor, shares } = picked
  const { names } = editor.evaluatorOf(actor.name).pose.skeleton
  const selected = joint?.actor === actor.name ? joint.node : null
  const nodes = [...new Set([...shares.keys(), selected ?? []].flat())].sort((a, b) => a - b)
  const rows = nodes.map((node): Row => {
    const name = names[node]
    const choose = button({
      id: `vertexJoint ${name}`,
      label: name,
      tip: `Show the weights of ${name}.`,
      isOn: node === selected,
      run: () => rigging.selectJoint(actor.name, name),
    })
    const weight = numberField({
      id: `weight ${name}`,
      label: `Weight of ${name}`,
      mark: '',
      unit: '',
      decimals: 3,
      step: SHARE.step,
      read: () => shares.get(node) ?? 0,
      set: (share) => weighting.setShare(node, share),
    })
    return { id: weight.id, items: [choose, weight] }
  })
  return [...rows, noteRow('vertexHelp', 'To add a joint, select it and type its weight.')]
}

function jointList({ editor, rigging, weighting: { joint } }: Studio): Row {
  const actor = joint?.actor ?? rigging.actor.name
  const { joints, names } = editor.evaluatorOf(actor).pose.skeleton
  const entries = joints.map((node) => ({
    choose: button({
      id: `weightJoint ${names[node]}`,
      label: names[node],
      tip: 'Show and paint the weights of this joint.',
      isOn: node === joint?.node,
      run: () => rigging.selectJoint(actor, names[node]),
    }),
  }))
  return listRow('weightJoints', 'Joint to paint', entries)
}

function automaticRows(studio: Studio): Row[] {
  return [
    { id: 'renewWeights', items: [autoWeightsButton(studio, 'renewWeights')] },
    noteRow('renewNote', 'This replaces what you have painted.'),
  ]
}

export function autoWeightsButton({ rigging: { actor }, skinning }: Studio, id: string): Button {
  return button({
    id,
    label: 'Automatic weights',
    tip: 'Skin every part that does not ride on one joint, in place of the weights that it has.',
    isDisabled: skinning.store.getState().job !== null,
    run: () => void skinning.weigh(actor),
  })
}
