import { PROP_SHAPES, type PropShape } from '../document/document.ts'
import { freeName } from '../document/names.ts'
import { actorOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { newPropOf } from '../editor/new-prop.ts'
import type { Studio } from '../editor/studio.ts'
import { actorRows, removeActorButton } from './actor-rows.ts'
import { button, type List, onPage, type Panel } from './items.ts'
import { chainLabel } from './labels.ts'
import { orientationRows } from './orientation-rows.ts'

const TIPS: Record<PropShape, string> = {
  box: 'Add a box: a small one on the table if there is a table, or else one to stand on.',
  table: 'Add a table before the character, within its reach.',
  ramp: 'Add a slope to walk on.',
  point: 'Add a point, for a hand, a goal or a look to follow.',
}

export function scenePanel({ editor }: Studio): Panel {
  const { document, selection } = editor.state
  const actor = actorOf(document, selection?.actor)
  const adds = PROP_SHAPES.map((shape) =>
    button({ id: `add ${shape}`, label: `Add ${shape}`, tip: TIPS[shape], run: () => addProp(editor, shape) }),
  )
  return {
    title: 'Scene',
    rows: [
      ...onPage('Objects', [
        { id: 'addToCarry', items: adds.slice(0, 2) },
        { id: 'add', items: adds.slice(2) },
        { id: 'actors', items: [actorList(editor)] },
      ]),
      ...onPage('Selected', actorRows(editor, actor)),
      ...onPage('Axes', orientationRows(editor, actor)),
    ],
  }
}

function addProp(editor: Editor, shape: PropShape): void {
  const name = freeName(editor.state.document.actors, chainLabel(shape))
  const placed = newPropOf(editor, shape)
  if (!editor.run([{ do: 'addProp', name, shape, ...placed }])) return
  editor.select({ actor: name, control: 'root' })
  if (shape === 'box' && !placed.ground) editor.tell('info', 'To pick it up, select a hand and open Control > Carry.')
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
    remove: prop || characters.length > 1 ? removeActorButton(editor, name, `removeActor ${name}`) : undefined,
  }))
  return { kind: 'list', id: 'actors', label: 'Actors and props', entries }
}
