import { quat } from 'gl-matrix'
import type { Command } from '../commands/run.ts'
import type { Actor } from '../document/document.ts'
import { keyTracksOf, partOf, spansOf } from '../document/queries.ts'
import { turnsFromFront } from '../evaluate/home.ts'
import { NO_TURN } from '../math/geometry.ts'
import type { Quat } from '../math/types.ts'
import type { Editor } from './editor.ts'

/** A lone key that only put it there has done its work, and goes. Keys that move it over time are kept. */
export function makeHome(editor: Editor, actor: Actor): void {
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

/** Every track and span that the actor has, in any clip. */
function entriesOf({ state }: Editor, actor: Actor): { control: string }[] {
  return state.document.clips
    .map((clip) => partOf(clip, actor))
    .flatMap((part) => [...keyTracksOf(part), ...spansOf(part)])
}
