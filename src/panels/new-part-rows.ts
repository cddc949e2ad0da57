import { freeName } from '../document/names.ts'
import type { Studio } from '../editor/studio.ts'
import { PRIMITIVE_SHAPES } from '../formats/primitives.ts'
import type { Vec3 } from '../math/types.ts'
import { boundsInScene } from '../rig/parts.ts'
import { button, listRow, type Row } from './items.ts'

const NEW_PART_METRES = 0.2
const FIRST_PART_HEIGHT_METRES = 0.5
const SHAPES_A_ROW = 3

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
    ...(entries.length > 0 ? [listRow('others', 'Other actors', entries)] : []),
  ]
}
