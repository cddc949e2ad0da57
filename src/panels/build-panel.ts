import { isBare } from '../document/loose-pieces.ts'
import type { Studio } from '../editor/studio.ts'
import { boneRows } from './bone-rows.ts'
import { button, noteRow, onPage, type Panel, type Row } from './items.ts'
import { constraintButton } from './new-chain.ts'
import { newPartRows } from './new-part-rows.ts'
import { partList, partRows, placeRows } from './part-rows.ts'
import { autoWeightsButton } from './weights-panel.ts'

const FIT = 'A skeleton can be fitted into a mesh that came with no skin of its own.'
const BARE = 'It has no skeleton. Have one fitted, or draw joints with the Bone tool.'
const NOTHING_SELECTED = 'Select a joint or a part to change it. Draw joints with the Bone tool.'

/** Rest mode's own: the selected joint or part, and ways to get more of them. */
export function buildPanel(studio: Studio): Panel {
  const { selectedJoint: joint, selectedPart: part, actor } = studio.rigging
  const { document, project } = studio.editor.state
  const hasJoints = !isBare(document, actor, project.assets)
  const selected = part
    ? partRows(studio, part, hasJoints)
    : joint && hasJoints
      ? boneRows(studio, joint)
      : [hasJoints ? noteRow('nothingSelected', NOTHING_SELECTED) : noteRow('bare', BARE)]
  return {
    title: `Build: ${part?.name ?? joint?.joint ?? actor.name}`,
    rows: [
      ...onPage('Selected', [...selected, ...(hasJoints && !part ? [weighRow(studio)] : [])]),
      ...onPage('Place', part ? placeRows(studio, part) : []),
      ...onPage('Parts', [partList(studio)]),
      ...onPage('Add', newPartRows(studio)),
      ...onPage('Fit', hasJoints ? [noteRow('fitNote', FIT), fitRow(studio)] : []),
      // What a bare mesh needs next is on every page.
      ...(hasJoints ? [] : [fitRow(studio)]),
    ],
  }
}

function fitRow({ editor, rigging: { actor }, skinning }: Studio): Row {
  const isBusy = skinning.store.getState().job !== null
  const { assets } = editor.state.project
  const hasOwnSkin = assets.model(actor.model).patches.some(({ skin }) => skin)
  const fits = (['biped', 'quadruped'] as const).map((body) =>
    button({
      id: `fit ${body}`,
      label: `Fit ${body}`,
      tip: `Put a ${body}'s skeleton in the mesh, with weights and chains, in place of any joints that it has.`,
      isDisabled: isBusy || hasOwnSkin || assets.modelOf(actor).patches.length === 0,
      run: () => {
        editor.session.setState({ isMirrored: true, tool: 'select', part: null })
        void skinning.fit(actor, body)
      },
    }),
  )
  return { id: 'fit', items: fits }
}

/** What drawn joints need next. */
function weighRow(studio: Studio): Row {
  const { editor } = studio
  const { actor, selectedJoint } = studio.rigging
  const weigh = autoWeightsButton(studio, 'autoWeights')
  const chain = selectedJoint && constraintButton(editor, editor.evaluatorOf(actor.name), selectedJoint.node)
  const canChain = chain?.id === 'addConstraint' && !chain.isDisabled
  return { id: 'autoWeights', items: [weigh, ...(canChain ? [{ ...chain, id: 'addIk', label: 'Add IK' }] : [])] }
}
