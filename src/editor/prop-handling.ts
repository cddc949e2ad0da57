// All that is done to props, as one script that is loaded when it is first needed.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { endOf } from '../rig/rig.ts'
import type { Editor } from './editor.ts'
import { gripOf, handOf } from './grip.ts'
import { PropBox } from './prop-box.ts'
import { centimetresText, chainOf, nearMetresOf, sceneAt } from './prop-scene.ts'
import type { ControlRef } from './session.ts'

export { pickUp, putDown } from './carrying.ts'

const REACH_SECONDS = 1
/** On its way, the hand is over the prop's level, so that it does not come up through a table. */
const APPROACH = { seconds: 0.6, share: 0.7, handsAbove: 0.5 }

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
    editor.tell('warning', `${prop} is ${centimetresText(short)} out of reach. Bring it nearer, or bend the chest.`)
}

export function setDown(editor: Editor, prop: string): void {
  const box = new PropBox(editor.evaluatorOf(prop), editor.state.project.assets)
  const { position, rotation } = box.atRest(nearMetresOf(editor, editor.evaluators[0].actor.name))
  editor.place([{ actor: prop, control: 'root', position, rotation }])
}
