// Reaching for a prop, picking it up and putting it down. Each is one undo step of plain keys and pins.
import { vec3 } from 'gl-matrix'
import type { Command } from '../commands/run.ts'
import { itemAt, SAME_TIME } from '../curves/keys.ts'
import { editableTracksOf, isEndless, pinAt } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { controlName } from '../rig/controls.ts'
import { type Chain, endOf } from '../rig/rig.ts'
import { statureOf } from '../rig/stature.ts'
import type { Editor } from './editor.ts'
import { curlRound, gripOf, handOf } from './grip.ts'
import { PropBox } from './prop-box.ts'
import type { Carry } from './props.ts'
import type { ControlRef } from './session.ts'
import { FRAMES_PER_SECOND } from './transport.ts'

const REACH_SECONDS = 1
/** On its way, the hand is over the prop's level, so that it does not come up through a table. */
const APPROACH = { seconds: 0.6, share: 0.7, handsAbove: 0.5 }
/** For fingers to close or open, and for a prop that is let go to settle. */
const GRIP_SECONDS = 0.2
/** In heights of the character: a prop that is let go this near to a surface settles on it. */
const SETTLING = 0.15

/** The clip at a time, apart from what the editor shows. */
function sceneAt({ state: { project } }: Editor, time: number) {
  const scene = project.newScene()
  const pose = (): void => scene.evaluateWithControls(time)
  pose()
  return {
    pose,
    actor: (name: string) => scene.actorNamed(name),
    box: (name: string) => new PropBox(scene.actorNamed(name), project.assets),
  }
}

const centimetres = (metres: number): string => `${Math.round(metres * 100)} cm`

function chainOf(editor: Editor, hand: ControlRef): Chain {
  const { chain } = editor.control(hand)
  if (!chain) throw new Error('Select a hand first.')
  return chain
}

function settlingMetres({ state }: Editor, { actor }: ActorEvaluator): number {
  return SETTLING * statureOf(state.project.assets.modelOf(actor), actor.fileToScene).height
}

/** Keys the hand where it is, and on the prop a second later, and goes there. */
export function reach(editor: Editor, hand: ControlRef, prop: string): void {
  const { time } = editor.transport
  const arrival = time + REACH_SECONDS
  const arm = chainOf(editor, hand)
  const { actor, box } = sceneAt(editor, arrival)
  const grip = gripOf(actor(hand.actor), arm, box(prop))
  const { position, rotation } = editor.control(hand)
  const over = vec3.lerp(newVec3(), position.value, grip.position, APPROACH.share) as Vec3
  over[1] = Math.max(over[1], grip.position[1] + APPROACH.handsAbove * handOf(actor(hand.actor), arm).metres)
  const isKeyed = editor.run([
    { do: 'keyMoves', time },
    { do: 'key', ...hand, time, position: [...position.value], rotation: [...rotation.value] },
    { do: 'key', ...hand, time: time + APPROACH.seconds, position: over },
    { do: 'key', ...hand, time: arrival, ...grip },
  ])
  if (!isKeyed) return
  editor.transport.seek(arrival)
  const short = vec3.distance(editor.evaluatorOf(hand.actor).pose.positionOf(endOf(arm), newVec3()), grip.position)
  if (short > 0.01)
    editor.tell('warning', `${prop} is ${centimetres(short)} out of reach. Bring it nearer, or bend the chest.`)
}

/** The fingers close on the prop, and it rides on the hand until it is put down. Another hand that has it lets go. */
export function pickUp(editor: Editor, hand: ControlRef, prop: string): void {
  const { time } = editor.transport
  const undoGroup = {}
  if (!editor.run([{ do: 'keyMoves', time }], undoGroup)) return
  const chain = chainOf(editor, hand)
  const { actor, box, pose } = sceneAt(editor, time)
  const root = { actor: prop, control: 'root' }
  const { part } = actor(prop)
  const held = pinAt(part, 'root', time)
  const next = part.pins.find(({ control, from }) => control === 'root' && from > time + SAME_TIME)
  const commands: Command[] = [{ do: 'pin', ...root, from: time, to: next?.from, object: editor.objectOf(hand) }]
  if (held && held.to > time)
    commands.unshift(
      held.from < time - SAME_TIME ? { do: 'setPin', ...root, time, to: time } : { do: 'unpin', ...root, time },
    )
  if (chain.fingers.length > 1) {
    const curl = { actor: hand.actor, control: controlName('curl', chain) }
    const value = curlRound(actor(hand.actor), chain, box(prop), pose)
    if (time > 0) commands.push({ do: 'key', ...curl, time: Math.max(time - GRIP_SECONDS, 0) })
    commands.push({ do: 'key', ...curl, time, value })
  }
  if (!editor.run(commands, undoGroup)) return
  const gap = box(prop).metresTo(actor(hand.actor).pose.positionOf(endOf(chain), newVec3()))
  if (gap > settlingMetres(editor, actor(hand.actor)))
    editor.tell('warning', `${prop} is ${centimetres(gap)} from the hand, and is carried at that distance.`)
  else editor.tell('info', `${prop} is in hand until you put it down.`)
}

/** The fingers open, and the prop settles on what is just under it. If it was put down at another time, that is taken back. */
export function putDown(editor: Editor, hand: ControlRef, { prop, pin }: Carry): void {
  const { time } = editor.transport
  const undoGroup = {}
  const root = { actor: prop, control: 'root' }
  const chain = chainOf(editor, hand)
  const curl = chain.fingers.length > 1 ? { actor: hand.actor, control: controlName('curl', chain) } : null
  const letGo: Command[] = [
    { do: 'keyMoves', time },
    ...(isEndless(pin) ? [] : takingBack(editor, root, curl, pin.to)),
    { do: 'setPin', ...root, time: (pin.from + pin.to) / 2, to: time },
  ]
  if (!editor.run(letGo, undoGroup)) return

  const settled = time + GRIP_SECONDS
  const { actor, box } = sceneAt(editor, time)
  const nearMetres = settlingMetres(editor, actor(hand.actor))
  const { fallMetres, ...rest } = box(prop).atRest(nearMetres)
  const to = settled + 1 / FRAMES_PER_SECOND
  const isFree = !actor(prop).part.pins.some(({ from }) => from >= time && from < to)
  const commands: Command[] = []
  if (isFree && fallMetres <= nearMetres)
    commands.push({ do: 'pin', ...root, from: settled, to }, { do: 'key', ...root, time: settled, ...rest })
  if (curl) {
    const before = sceneAt(editor, Math.max(pin.from - GRIP_SECONDS, 0))
      .actor(hand.actor)
      .control(curl.control)
    commands.push(
      { do: 'key', ...curl, time },
      { do: 'key', ...curl, time: settled, value: pin.from > 0 ? before.value.value[0] : 0 },
    )
  }
  if (!editor.run(commands, undoGroup)) return
  if (fallMetres > nearMetres)
    editor.tell(
      'warning',
      `${prop} is left in the air, ${centimetres(fallMetres)} up. Lower the hand, and put it down again.`,
    )
  else editor.tell('info', `${prop} is put down at ${time.toFixed(2)} s.`)
}

/** Removes what putting down at a time added, where it is still there. */
function takingBack(editor: Editor, root: ControlRef, curl: ControlRef | null, time: number): Command[] {
  const settled = time + GRIP_SECONDS
  const rest = pinAt(editor.evaluatorOf(root.actor).part, 'root', settled)
  const commands: Command[] =
    rest && !rest.object && rest.from > settled - SAME_TIME ? [{ do: 'unpin', ...root, time: settled }] : []
  if (!curl) return commands
  const tracks = editableTracksOf(editor.evaluatorOf(curl.actor).part).filter(({ control }) => control === curl.control)
  for (const each of [time, settled])
    if (tracks.some(({ keys }) => itemAt(keys, each))) commands.push({ do: 'deleteKey', ...curl, time: each })
  return commands
}

export function setDown(editor: Editor, prop: string): void {
  const box = new PropBox(editor.evaluatorOf(prop), editor.state.project.assets)
  const { position, rotation } = box.atRest(settlingMetres(editor, editor.evaluators[0]))
  editor.place([{ actor: prop, control: 'root', position, rotation }])
}
