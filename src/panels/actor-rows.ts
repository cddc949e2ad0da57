// What holds for a character or a prop in every clip.
import { quat } from 'gl-matrix'
import type { Command } from '../commands/run.ts'
import type { Actor } from '../document/document.ts'
import { isPosed, isProp, keyTracksOf, partOf, spansOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { handleProps, isSolid } from '../editor/props.ts'
import { resizing } from '../editor/resize-prop.ts'
import { turnsFromFront } from '../evaluate/home.ts'
import { NO_TURN } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { positionRow } from './control-panel.ts'
import { axisFields, METRES, numberField } from './fields.ts'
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
    ...(isProp(actor) && editor.state.mode === 'pose' ? placeRows(editor, actor) : []),
    { id: 'actorPlace', items: prop?.shape === 'point' || prop?.shape === 'camera' ? [home] : [ground, home] },
    ...(isFixed ? [noteRow('actorPosed', text)] : []),
  ]
}

function placeRows(editor: Editor, actor: Actor): Row[] {
  const setDown = button({
    id: 'setDown',
    label: 'Set down',
    tip: 'Stand it flat on the floor, or on the ground or table that is under it.',
    run: () => handleProps(editor, ({ setDown }) => setDown(editor, actor.name)),
  })
  const position = positionRow(editor, { actor: actor.name, control: 'root' })
  return isSolid(actor) ? [position, { id: 'setDown', items: [setDown] }] : [position]
}

/** Every track and span that the actor has, in any clip. */
function entriesOf({ state }: Editor, actor: Actor): { control: string }[] {
  return state.document.clips
    .map((clip) => partOf(clip, actor))
    .flatMap((part) => [...keyTracksOf(part), ...spansOf(part)])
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

/** A lone key that only put it there has done its work, and goes. Keys that move it over time are kept. */
function makeHome(editor: Editor, actor: Actor): void {
  const undoGroup = {}
  const root = { actor: actor.name, control: 'root' }
  editor.transport.stop()
  if (editor.evaluatorOf(actor.name).part.unkeyed.some(({ control }) => control === 'root'))
    editor.run([{ do: 'keyMoves', time: editor.transport.time }], undoGroup)
  const tracks = keyTracksOf(editor.evaluatorOf(actor.name).part).filter(({ control }) => control === 'root')
  const times = [...new Set(tracks.flatMap(({ keys }) => keys.map(({ time }) => time)))]
  const spent = times.length === 1 ? times : []
  const rootEntries = entriesOf(editor, actor).filter(({ control }) => control === 'root')
  // Root's turn counts from home, so one that stays keyed anywhere would be turned twice.
  const isOnlyTurn = rootEntries.length === spent.length * tracks.length
  const { position, rotation } = editor.control(root)
  const turn = [...rotation.value] as Quat
  const canTurn = isOnlyTurn && !turnsFromFront(actor, editor.state.project.assets.modelOf(actor), turn)
  const staysKeyed = canTurn || quat.equals(turn, NO_TURN) ? [] : spent
  const commands: Command[] = [
    ...spent.map((time): Command => ({ do: 'deleteKey', ...root, time })),
    { do: 'setActor', actor: actor.name, home: [...position.value], turn: canTurn ? turn : undefined },
    ...staysKeyed.map((time): Command => ({ do: 'key', ...root, time, rotation: turn })),
  ]
  if (editor.run(commands, undoGroup) && staysKeyed.length > 0)
    editor.tell('info', `Only the place is home. The turn of ${actor.name} stays a key in this clip.`)
}
