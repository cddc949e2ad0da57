import type { Command } from '../commands/run.ts'
import type { Actor } from '../document/document.ts'
import { currentClipOf, partOf, pinAt } from '../document/queries.ts'
import type { Vec3 } from '../math/types.ts'
import { boundsIn } from './actor-size.ts'
import type { Editor } from './editor.ts'
import { isSolid } from './props.ts'

const TOUCHING_METRES = 0.002

/** A prop is centred on its root. It is raised as it grows, so as not to go into the floor, and so is what stands on it. */
export function resizing(editor: Editor, prop: Actor, from: Vec3, to: Vec3): Command[] {
  const metres = (to[1] - from[1]) * prop.fileToScene.scale
  const under = boundsNow(editor, prop)
  const standsOnIt = (other: Actor): boolean => {
    const { low, centre } = boundsNow(editor, other)
    const isOver = [0, 2].every((axis) => under.low[axis] < centre[axis] && centre[axis] < under.high[axis])
    return isOver && Math.abs(low[1] - under.high[1]) < TOUCHING_METRES
  }
  const riders = editor.state.document.actors.filter((other) => other !== prop && isSolid(other) && standsOnIt(other))
  return [
    { do: 'setActor', actor: prop.name, size: to },
    ...raising(editor, prop, metres / 2),
    ...riders.flatMap((rider) => raising(editor, rider, metres)),
  ]
}

/** Its box at home, moved but not turned with its root. */
function boundsNow(editor: Editor, actor: Actor): Record<'low' | 'high' | 'centre', number[]> {
  const { low, high, centre } = boundsIn(editor.state, actor)
  const root = editor.control({ actor: actor.name, control: 'root' }).position.value
  const moved = (point: Vec3): number[] => point.map((each, axis) => each + root[axis] - actor.home[axis])
  return { low: moved(low), high: moved(high), centre: moved(centre) }
}

/** Its home, and the keys that place it in this clip. */
function raising({ state }: Editor, actor: Actor, metres: number): Command[] {
  if (metres === 0) return []
  const raised = ([x, y, z]: readonly number[]): Vec3 => [x, y + metres, z]
  const part = partOf(currentClipOf(state.document), actor)
  const keys = part.layers
    .flatMap((layer) => (layer.kind === 'keys' && layer.blend === 'replace' ? layer.tracks : []))
    .flatMap(({ control, channel, keys }) => (control === 'root' && channel === 'position' ? keys : []))
    .filter(({ time }) => !pinAt(part, 'root', time))
  return [
    { do: 'setActor', actor: actor.name, home: raised(actor.home) },
    ...keys.map(
      ({ time, value }): Command => ({ do: 'key', actor: actor.name, control: 'root', time, position: raised(value) }),
    ),
  ]
}
