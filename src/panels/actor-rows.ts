// What holds for a character or a prop in every clip.

import type { Actor } from '../document/document.ts'
import { isPosed, isProp } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { makeHome } from '../editor/make-home.ts'
import { handleProps, isSolid } from '../editor/props.ts'
import { resizing } from '../editor/resize-prop.ts'
import type { Vec3 } from '../math/types.ts'
import { positionRow } from './control-panel.ts'
import { axisFields, METRES, numberField } from './fields.ts'
import type { Button } from './items.ts'
import { button, noteRow, type Row, type TextField } from './items.ts'

export function actorRows(editor: Editor, actor: Actor): Row[] {
  const { prop } = actor
  const name: TextField = {
    kind: 'text',
    id: 'actorName',
    label: 'Object name',
    value: actor.name,
    set: (text) => {
      const control = editor.state.selection?.control ?? 'root'
      editor.transport.stop()
      if (editor.run([{ do: 'setActor', actor: actor.name, name: text.trim() }]))
        editor.select({ actor: text.trim(), control })
    },
  }
  const ground = button({
    id: 'actorGround',
    label: 'Is ground',
    tip: 'Hands and feet that rest on ground can rest on this.',
    isOn: actor.isGround,
    run: () => editor.run([{ do: 'setActor', actor: actor.name, ground: !actor.isGround }]),
  })
  // Keys of limbs and trunk would not turn or grow with it.
  const isFixed = isPosed(editor.state.document, actor)
  const home = button({
    id: 'makeHome',
    label: 'Make this home',
    tip: 'Let it stand where it is now in every clip that does not move it.',
    isDisabled: isFixed,
    run: () => makeHome(editor, actor),
  })
  const text = 'It has been posed, so its home and scale are fixed. Move it by its root.'
  return [
    { id: 'actorName', label: 'Name', items: [name] },
    ...(prop && prop.shape !== 'point' && prop.shape !== 'camera' ? [sizeRow(editor, actor, prop.size)] : []),
    ...(prop ? [] : [scaleRow(editor, actor)]),
    ...(isProp(actor) && editor.state.mode === 'pose' ? propPlaceRows(editor, actor) : []),
    { id: 'actorPlace', items: prop?.shape === 'point' || prop?.shape === 'camera' ? [home] : [ground, home] },
    ...(isFixed ? [noteRow('actorPosed', text)] : []),
  ]
}

function propPlaceRows(editor: Editor, actor: Actor): Row[] {
  const setDown = button({
    id: 'setDown',
    label: 'Set down',
    tip: 'Stand it flat on the floor, or on the ground or table that is under it.',
    run: () => handleProps(editor, ({ setDown }) => setDown(editor, actor.name)),
  })
  const position = positionRow(editor, { actor: actor.name, control: 'root' })
  return isSolid(actor) ? [position, { id: 'setDown', items: [setDown] }] : [position]
}

function sizeRow(editor: Editor, actor: Actor, size: Vec3): Row {
  const resize = (next: Vec3): void => void editor.run(resizing(editor, actor, size, next))
  return axisFields('Size', { ...METRES, decimals: 2, step: 0.05 }, () => size, resize)
}

function scaleRow(editor: Editor, { name, fileToScene: { scale } }: Actor): Row {
  const field = numberField({
    id: 'actorScale',
    label: 'Scale',
    mark: '',
    unit: 'x',
    decimals: 3,
    step: scale / 10,
    read: () => scale,
    set: (next) => editor.run([{ do: 'setActor', actor: name, scale: next / scale }]),
  })
  return { id: 'actorScale', label: 'Scale', items: [field] }
}

export function removeActorButton(editor: Editor, actor: string, id: string): Button {
  return button({
    id,
    label: `Remove ${actor}`,
    tip: 'Take it off the stage, with its motion in every clip.',
    icon: 'delete',
    run: () => editor.run([{ do: 'removeActor', actor }]),
  })
}
