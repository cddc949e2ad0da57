import { quat } from 'gl-matrix'
import { LAYER_METRES } from '../commands/build/parts.ts'
import { shapeOf } from '../document/build.ts'
import { boundsIn } from '../editor/actor-size.ts'
import type { SelectedPart } from '../editor/rigging.ts'
import type { Studio } from '../editor/studio.ts'
import { hasCrispPixels, isCutOut } from '../formats/image/cut-out.ts'
import { newQuat } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { type MeshPart, partsOf } from '../rig/parts.ts'
import { axisFields, METRES, numberField } from './fields.ts'
import { button, listRow, type Row, type TextField } from './items.ts'
import { askForJoint } from './question.ts'

export function partRows(studio: Studio, part: SelectedPart, hasJoints: boolean): Row[] {
  const { editor, rigging, skinning } = studio
  const { ref, carrier, isSkinned } = part
  const { actor } = editor.evaluatorOf(ref.actor)
  const name: TextField = {
    kind: 'text',
    id: 'partName',
    label: 'Part name',
    value: ref.part,
    set: (text) => {
      if (editor.run([{ do: 'setPart', ...ref, name: text.trim() }])) rigging.selectPart({ ...ref, part: text.trim() })
    },
  }
  const carriers = [
    button({
      id: 'attachPart',
      label: moverOf(editor.state.project.assets.modelOf(actor), part) ?? (isSkinned ? 'Its weights' : 'Choose...'),
      tip: 'Touch the joint that this part should ride on. It keeps its place.',
      run: () =>
        askForJoint(editor, `Touch the joint for ${ref.part}.`, ref.actor, ({ joint }) => rigging.attach(ref, joint)),
    }),
    button({
      id: 'detachPart',
      label: 'None',
      tip: 'Take it off its joint, or take its weights away.',
      isDisabled: carrier === null && !isSkinned,
      run: () => rigging.attach(ref, null),
    }),
  ]
  const image = imageRows(studio, part)
  const [cut, skin, copy, remove] = [
    button({
      id: 'cutPart',
      label: 'Cut',
      tip: 'Then select a joint and paste, to attach it there.',
      shortcut: 'Mod+X',
      run: () =>
        editor.session.setState({
          cutPart: ref,
          notice: { tone: 'info', text: `Select a joint, and paste ${ref.part} on it.` },
        }),
    }),
    button({
      id: 'skinPart',
      label: 'Skin',
      tip: 'Give it automatic weights, so that it bends with the joints.',
      run: () => void skinning.weigh(actor, [ref.part]),
    }),
    button({
      id: 'mirrorPart',
      label: 'Twin',
      tip: 'Copy this image to the other side of the body, turned over, as for a second arm.',
      run: () => editor.run([{ do: 'mirrorPart', ...ref }]),
    }),
    button({
      id: 'deletePart',
      label: 'Delete',
      tip: 'Delete this part.',
      shortcut: 'Delete',
      run: () => editor.run([{ do: 'deletePart', ...ref }]),
    }),
  ]
  return [
    { id: 'partName', label: 'Name', items: [name] },
    ...(hasJoints ? [{ id: 'partCarrier', label: 'Rides on', items: carriers }] : []),
    ...image,
    { id: 'partEdits', items: [...(hasJoints ? [cut, skin] : []), ...(image.length > 0 ? [copy] : []), remove] },
  ]
}

export function placeRows({ editor }: Studio, { ref, bounds: { low, high, centre } }: SelectedPart): Row[] {
  const place = axisFields(
    'Place',
    METRES,
    () => centre,
    (position) => editor.run([{ do: 'setPart', ...ref, position }]),
  )
  const turn = axisFields(
    'Turn by',
    { unit: '°', decimals: 0, step: 15 },
    () => [0, 0, 0],
    (degrees) => editor.run([{ do: 'setPart', ...ref, turn: quat.fromEuler(newQuat(), ...degrees) as Quat }]),
  )
  const stretch = axisFields(
    'Stretch',
    { unit: 'x', decimals: 1, step: 0.1 },
    () => [1, 1, 1],
    (factors) => editor.run([{ do: 'setPart', ...ref, stretch: factors }]),
  )
  const longest = Math.max(...high.map((end, axis) => end - low[axis]))
  const size = numberField({
    id: 'partSize',
    label: 'Longest side',
    mark: '',
    ...METRES,
    read: () => longest,
    set: (metres) => editor.run([{ do: 'setPart', ...ref, scale: metres / longest }]),
  })
  const isFlat = editor.evaluatorOf(ref.actor).actor.rig.isFlat
  return [
    place,
    isFlat ? { ...turn, items: turn.items.slice(2) } : turn,
    { id: 'partSize', label: 'Size', items: [size] },
    stretch,
  ]
}

function imageRows({ editor }: Studio, { ref, node, bounds: { centre } }: SelectedPart): Row[] {
  const { assets } = editor.state.project
  const { actor } = editor.evaluatorOf(ref.actor)
  const { model, picture } = shapeOf(actor, node)
  const glb = assets.bytes(picture ?? model)
  if (!isCutOut(glb)) return []
  const { low, high } = boundsIn(editor.state, actor)
  const layerButton = (id: string, label: string, tip: string, depth: number) =>
    button({
      id,
      label,
      tip,
      run: () => editor.run([{ do: 'setPart', ...ref, position: [centre[0], centre[1], depth] }]),
    })
  const isCrisp = hasCrispPixels(glb)
  const items = [
    layerButton('toFront', 'Front', 'Lay it over the other parts.', high[2] + LAYER_METRES),
    layerButton('toBack', 'Back', 'Lay it under the other parts.', low[2] - LAYER_METRES),
    button({
      id: 'crisp',
      label: 'Crisp',
      tip: 'Draw its pixels as sharp squares, for pixel art.',
      isOn: isCrisp,
      run: () => editor.run([{ do: 'setPixels', ...ref, crisp: !isCrisp }]),
    }),
  ]
  return [{ id: 'image', label: 'Image', items }]
}

/** The joint that it rides on, or the one that all of its skin follows most. */
function moverOf(
  { skeleton, surface }: Model,
  { carrier, isSkinned, firstVertex, vertexCount }: MeshPart,
): string | null {
  if (!isSkinned) return carrier === null ? null : skeleton.names[carrier]
  const owners = surface.owners.subarray(firstVertex, firstVertex + vertexCount)
  return owners.length > 0 && owners.every((owner) => owner === owners[0]) ? skeleton.names[owners[0]] : null
}

export function partList({ editor, rigging }: Studio): Row {
  const { actor, selectedPart } = rigging
  const model = editor.state.project.assets.modelOf(actor)
  const entries = partsOf(model).map((part) => ({
    choose: button({
      id: `part ${part.name}`,
      label: part.name,
      detail: moverOf(model, part) ?? (part.isSkinned ? 'skinned' : 'loose'),
      tip: 'Select this part.',
      isOn: part.name === selectedPart?.name,
      run: () => rigging.selectPart({ actor: actor.name, part: part.name }),
    }),
  }))
  return listRow('parts', 'Parts', entries)
}
