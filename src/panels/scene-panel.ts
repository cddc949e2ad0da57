import { vec3 } from 'gl-matrix'
import { PROP_SHAPES, type PropShape } from '../document/document.ts'
import { actorOf, freeName } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { Studio } from '../editor/studio.ts'
import type { Vec3 } from '../math/types.ts'
import { statureOf } from '../rig/stature.ts'
import { actorRows } from './actor-rows.ts'
import { button, type List, onPage, type Panel } from './items.ts'
import { chainLabel } from './labels.ts'
import { orientationRows } from './orientation-rows.ts'

/** Sizes and heights, in lengths of the first character, so that they suit a mouse as well as a giant. */
const NEW_PROPS: Record<PropShape, { size: Vec3; height: number; tip: string }> = {
  box: { size: [0.18, 0.18, 0.18], height: 0.09, tip: 'Add a box, to carry or to stand on.' },
  ramp: { size: [0.24, 0.1, 0.3], height: 0.05, tip: 'Add a slope to walk on.' },
  point: { size: [0.1, 0.1, 0.1], height: 0.6, tip: 'Add a point, for a hand, a goal or a look to follow.' },
}
const SPACING = 0.32

export function scenePanel({ editor }: Studio): Panel {
  const { document, selection } = editor.state
  const actor = actorOf(document, selection?.actor)
  const adds = PROP_SHAPES.map((shape) =>
    button({ id: `add ${shape}`, label: `Add ${shape}`, tip: NEW_PROPS[shape].tip, run: () => addProp(editor, shape) }),
  )
  return {
    title: 'Scene',
    rows: [
      ...onPage('Objects', [
        { id: 'add', items: adds },
        { id: 'actors', items: [actorList(editor)] },
      ]),
      ...onPage('Selected', actorRows(editor, actor)),
      ...onPage('Axes', orientationRows(editor, actor)),
    ],
  }
}

function addProp(editor: Editor, shape: PropShape): void {
  const { document, project } = editor.state
  const [lead] = document.actors
  const { extent } = statureOf(project.assets.modelOf(lead), lead.fileToScene)
  const { size, height } = NEW_PROPS[shape]
  const name = freeName(document.actors, chainLabel(shape))
  const [x, z] = clearPlace(editor, extent * SPACING)
  const position: Vec3 = [x, height * extent, z]
  const metres = size.map((share) => share * extent) as Vec3
  if (editor.run([{ do: 'addProp', name, shape, size: metres, position, ground: shape !== 'point' }]))
    editor.select({ actor: name, control: 'root' })
}

/** On the floor to either side of the first character, three deep, and then further out. */
function clearPlace({ evaluators }: Editor, spacing: number): [x: number, z: number] {
  const roots = evaluators.map((evaluator) => evaluator.control('root').position.value)
  for (let slot = 0; ; slot++) {
    const x = roots[0][0] + (slot % 2 === 0 ? 1 : -1) * (1.25 + Math.floor(slot / 6)) * spacing
    const z = roots[0][2] + (0.5 - (Math.floor(slot / 2) % 3)) * spacing
    if (roots.every((root) => vec3.distance(root, [x, root[1], z]) > 0.9 * spacing)) return [x, z]
  }
}

function actorList(editor: Editor): List {
  const { document, selection } = editor.state
  const characters = document.actors.filter(({ prop }) => prop === null)
  const entries = document.actors.map(({ name, prop, isGround }) => ({
    choose: button({
      id: `actor ${name}`,
      label: name,
      detail: isGround ? 'ground' : undefined,
      tip: prop ? 'Select this prop.' : 'Select this character. It is the one that is exported.',
      isOn: name === (selection?.actor ?? document.actors[0].name),
      run: () => editor.select({ actor: name, control: 'root' }),
    }),
    remove:
      prop || characters.length > 1
        ? button({
            id: `removeActor ${name}`,
            label: `Remove ${name}`,
            tip: 'Take it off the stage, with its part in every clip.',
            icon: 'delete',
            run: () => editor.run([{ do: 'removeActor', actor: name }]),
          })
        : undefined,
  }))
  return { kind: 'list', id: 'actors', label: 'Actors and props', entries }
}
