// Picking a prop up and putting it down. Each is one undo step of plain keys and pins.

import type { Command } from '../commands/run.ts'
import { itemAt, SAME_TIME } from '../curves/keys.ts'
import type { Pin } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { editableTracksOf, isEndless, pinAt } from '../document/queries.ts'
import { newVec3 } from '../math/geometry.ts'
import { controlName } from '../rig/controls.ts'
import { endOf } from '../rig/rig.ts'
import { FRAMES_PER_SECOND } from './clip-time.ts'
import type { Editor } from './editor.ts'
import { canGrip, curlRound } from './grip.ts'
import { centimetresText, chainOf, nearMetresOf, sceneAt } from './prop-scene.ts'
import type { PropCarry } from './props.ts'
import type { ControlRef } from './session.ts'

/** For fingers to close or open, and for a prop that is let go to settle. */
const GRIP_SECONDS = 0.2

const closingFrom = (time: number): number => Math.max(time - GRIP_SECONDS, 0)

function curlOf(editor: Editor, hand: ControlRef): ControlRef | null {
  const chain = chainOf(editor, hand)
  return canGrip(chain) ? { actor: hand.actor, control: controlName('curl', chain) } : null
}

/** The fingers close, and the prop rides on the hand until it is put down. Another hand lets go, and `redone` is taken back. */
export function pickUp(editor: Editor, hand: ControlRef, prop: string, redone?: Pin): void {
  const { time } = editor.transport
  const [undoGroup, root, chain, curl] = [
    {},
    { actor: prop, control: 'root' },
    chainOf(editor, hand),
    curlOf(editor, hand),
  ]
  const first: Command[] = [{ do: 'keyMoves', time }]
  if (redone)
    first.push(
      { do: 'unpin', ...root, time: (redone.from + redone.to) / 2 },
      ...deletingKeys(editor, curl, [closingFrom(redone.from), redone.from]),
    )
  // It was open before, though all that may be left of its keys is the grip in which it is put down.
  const open = curl && valueAt(editor, curl, closingFrom(Math.min(time, redone?.from ?? time)))
  if (!editor.run(first, undoGroup)) return

  const { actor, box, pose } = sceneAt(editor, time)
  const { part } = actor(prop)
  const held = pinAt(part, 'root', time)
  const next = part.pins.find(({ control, from }) => control === 'root' && from > time + SAME_TIME)
  const to = Math.min(redone?.to ?? LIMITS.clipSeconds, next?.from ?? Infinity)
  const commands: Command[] = []
  if (held && held.to > time)
    commands.push(
      held.from < time - SAME_TIME ? { do: 'setPin', ...root, time, to: time } : { do: 'unpin', ...root, time },
      ...handingOver(editor, held, time),
    )
  commands.push({ do: 'pin', ...root, from: time, to, object: editor.objectOf(hand) })
  if (curl) {
    const value = curlRound(actor(hand.actor), chain, box(prop), pose)
    if (time > 0) commands.push({ do: 'key', ...curl, time: closingFrom(time), value: open ?? 0 })
    commands.push({ do: 'key', ...curl, time, value })
    if (redone && !isEndless(redone)) commands.push({ do: 'key', ...curl, time: to, value })
  }
  if (!editor.run(commands, undoGroup)) return
  const gap = box(prop).metresTo(actor(hand.actor).pose.positionOf(endOf(chain), newVec3()))
  if (gap > nearMetresOf(editor, hand.actor))
    editor.tell('warning', `${prop} is ${centimetresText(gap)} from the hand, and is carried at that distance.`)
  else editor.tell('info', `${prop} is picked up at ${time.toFixed(2)} s.`)
}

/** The fingers open, and the prop settles on what is just under it. If it was put down at another time, that is taken back. */
export function putDown(editor: Editor, hand: ControlRef, { prop, pin }: PropCarry): void {
  const { time } = editor.transport
  const [undoGroup, root, curl] = [{}, { actor: prop, control: 'root' }, curlOf(editor, hand)]
  const first: Command[] = [{ do: 'keyMoves', time }]
  if (!isEndless(pin)) {
    const settled = pin.to + GRIP_SECONDS
    const rest = pinAt(editor.evaluatorOf(prop).part, 'root', settled)
    if (rest && !rest.object && rest.from > settled - SAME_TIME) first.push({ do: 'unpin', ...root, time: settled })
    first.push(...deletingKeys(editor, curl, [pin.to, settled]))
  }
  first.push({ do: 'setPin', ...root, time: (pin.from + pin.to) / 2, to: time })
  if (!editor.run(first, undoGroup)) return

  const { actor, box } = sceneAt(editor, time)
  const nearMetres = nearMetresOf(editor, hand.actor)
  const { fallMetres, ...rest } = box(prop).atRest(nearMetres)
  const [from, to] = [time + GRIP_SECONDS, time + GRIP_SECONDS + 1 / FRAMES_PER_SECOND]
  const isFree = !actor(prop).part.pins.some((other) => other.from >= time && other.from < to)
  const commands: Command[] = []
  // What is let go stays where its last pin left it, so one frame of a pin is enough.
  if (isFree && fallMetres <= nearMetres)
    commands.push({ do: 'pin', ...root, from, to }, { do: 'key', ...root, time: from, ...rest })
  if (curl) commands.push(...opening(editor, curl, pin, time))
  if (!editor.run(commands, undoGroup)) return
  if (fallMetres > nearMetres)
    editor.tell(
      'warning',
      `${prop} is left in the air, ${centimetresText(fallMetres)} up. Lower the hand, and put it down again.`,
    )
  else editor.tell('info', `${prop} is put down at ${time.toFixed(2)} s.`)
}

/** The fingers go back to how they were before the pin. */
function opening(editor: Editor, curl: ControlRef, { from }: Pin, time: number): Command[] {
  const value = from > 0 ? valueAt(editor, curl, closingFrom(from)) : 0
  return [
    { do: 'key', ...curl, time },
    { do: 'key', ...curl, time: time + GRIP_SECONDS, value },
  ]
}

/** The hand that has held a prop until now opens, and not when it would have. */
function handingOver(editor: Editor, pin: Pin, time: number): Command[] {
  const { object } = pin
  const arm = object && editor.evaluatorOf(object.actor).actor.rig.chains.find((chain) => endOf(chain) === object.joint)
  const curl = arm && curlOf(editor, { actor: object.actor, control: controlName('target', arm) })
  if (!curl || pin.from > time - SAME_TIME) return []
  return [...deletingKeys(editor, curl, [pin.to, pin.to + GRIP_SECONDS]), ...opening(editor, curl, pin, time)]
}

const valueAt = (editor: Editor, { actor, control }: ControlRef, time: number): number =>
  sceneAt(editor, time).actor(actor).control(control).value.value[0]

/** Those that are still there. */
function deletingKeys(editor: Editor, ref: ControlRef | null, times: readonly number[]): Command[] {
  if (!ref) return []
  const tracks = editableTracksOf(editor.evaluatorOf(ref.actor).part).filter(({ control }) => control === ref.control)
  const keyed = [...new Set(times)].filter((time) => tracks.some(({ keys }) => itemAt(keys, time)))
  return keyed.map((time) => ({ do: 'deleteKey', ...ref, time }))
}
