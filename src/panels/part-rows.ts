import { quat } from 'gl-matrix'
import { LAYER_METRES } from '../commands/build/parts.ts'
import { shapeOf } from '../document/build.ts'
import { freeName } from '../document/queries.ts'
import type { SelectedPart } from '../editor/rigging.ts'
import type { Studio } from '../editor/studio.ts'
import { hasCrispPixels, isCutOut } from '../formats/image/cut-out.ts'
import { PRIMITIVE_SHAPES } from '../formats/primitives.ts'
import { newQuat } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { boundsInScene, partsOf } from '../rig/parts.ts'
import { axisFields, METRES, numberField } from './fields.ts'
import { button, type List, type Row, type TextField } from './items.ts'
import { askForJoint } from './question.ts'

const NEW_PART_METRES = 0.2
const FIRST_PART_HEIGHT_METRES = 0.5
const SHAPES_A_ROW = 3

export function partRows(studio: Studio, part: SelectedPart): Row[] {
  const { editor, rigging, skinning } = studio
  const { ref, carrier, isSkinned } = part
  const { actor, pose } = editor.evaluatorOf(ref.actor)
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
      label: isSkinned ? 'Its weights' : carrier === null ? 'Choose...' : pose.skeleton.names[carrier],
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
  const edits = [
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
      id: 'deletePart',
      label: 'Delete',
      tip: 'Delete this part.',
      shortcut: 'Delete',
      run: () => editor.run([{ do: 'deletePart', ...ref }]),
    }),
  ]
  return [
    { id: 'partName', label: 'Name', items: [name] },
    { id: 'partCarrier', label: 'Rides on', items: carriers },
    ...imageRows(studio, part),
    { id: 'partEdits', items: edits },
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
  const { low, high } = boundsInScene(assets.modelOf(actor), actor.fileToScene)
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

export function partList({ editor, rigging }: Studio): Row {
  const { actor, selectedPart } = rigging
  const model = editor.state.project.assets.modelOf(actor)
  const entries = partsOf(model).map(({ name, carrier, isSkinned }) => ({
    choose: button({
      id: `part ${name}`,
      label: name,
      detail: isSkinned ? 'skinned' : carrier === null ? 'loose' : model.skeleton.names[carrier],
      tip: 'Select this part.',
      isOn: name === selectedPart?.name,
      run: () => rigging.selectPart({ actor: actor.name, part: name }),
    }),
  }))
  return { id: 'parts', items: [{ kind: 'list', id: 'parts', label: 'Parts', entries } satisfies List] }
}

/** A primitive comes on the selected joint, or else beside the actor. */
export function newPartRows({ editor, rigging, files }: Studio): Row[] {
  const { actor, selectedJoint } = rigging
  const { document, project } = editor.state
  const model = project.assets.modelOf(actor)
  const { high, centre } = boundsInScene(model, actor.fileToScene)
  const beside: Vec3 =
    model.patches.length > 0
      ? [high[0] + NEW_PART_METRES, Math.max(centre[1], NEW_PART_METRES / 2), centre[2]]
      : [centre[0], FIRST_PART_HEIGHT_METRES, centre[2]]
  const shapes = PRIMITIVE_SHAPES.filter((shape) => shape !== 'point').map((shape) => {
    const label = shape[0].toUpperCase() + shape.slice(1)
    const run = (): void => {
      const name = freeName(
        model.skeleton.names.map((taken) => ({ name: taken })),
        label,
      )
      const size: Vec3 = [NEW_PART_METRES, NEW_PART_METRES * (shape === 'capsule' ? 2 : 1), NEW_PART_METRES]
      const { position = beside, joint } = selectedJoint ?? {}
      if (editor.run([{ do: 'addPart', actor: actor.name, name, shape, size, position, joint }]))
        rigging.selectPart({ actor: actor.name, part: name })
    }
    return button({ id: `addPart ${shape}`, label, tip: `Add a ${shape}, on the selected joint if there is one.`, run })
  })
  const file = button({
    id: 'addPartFile',
    label: 'Image or model...',
    tip: 'Add images or a model as parts of this actor.',
    needsDesktop: true,
    run: () => void files.add(),
  })
  const entries = document.actors
    .filter((other) => other !== actor && project.assets.modelOf(other).patches.length > 0)
    .map(({ name }) => ({
      choose: button({
        id: `takeParts ${name}`,
        label: `Take ${name}`,
        tip: `Make the meshes of ${name} parts of ${actor.name}. Its own joints, weights and keys are dropped.`,
        run: () => editor.run([{ do: 'addParts', actor: actor.name, from: name, joint: selectedJoint?.joint }]),
      }),
    }))
  return [
    ...Array.from({ length: Math.ceil(shapes.length / SHAPES_A_ROW) }, (_, row) => ({
      id: `shapes ${row}`,
      items: shapes.slice(row * SHAPES_A_ROW, (row + 1) * SHAPES_A_ROW),
    })),
    { id: 'addPartFile', items: [file] },
    ...(entries.length > 0
      ? [{ id: 'others', items: [{ kind: 'list', id: 'others', label: 'Other actors', entries } satisfies List] }]
      : []),
  ]
}
