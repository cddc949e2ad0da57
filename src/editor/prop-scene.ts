// What reaching, picking up and putting down all need to know.

import type { Chain } from '../rig/rig.ts'
import { statureIn } from './actor-size.ts'
import type { Editor } from './editor.ts'
import { PropBox } from './prop-box.ts'
import type { ControlRef } from './session.ts'

/** In heights of the character. */
const NEAR = 0.15

/** The clip at a time, apart from what the editor shows. */
export function sceneAt({ state: { project } }: Editor, time: number) {
  const scene = project.newScene()
  const pose = (): void => scene.evaluateWithControls(time)
  pose()
  return {
    pose,
    actor: (name: string) => scene.actorNamed(name),
    box: (name: string) => new PropBox(scene.actorNamed(name), project.assets),
  }
}

export const centimetresText = (metres: number): string => `${Math.round(metres * 100)} cm`

export function chainOf(editor: Editor, hand: ControlRef): Chain {
  const { chain } = editor.control(hand)
  if (!chain) throw new Error('Select a hand first.')
  return chain
}

/** How near a prop must be to a hand to seem held, and to a surface to settle on it. */
export function nearMetresOf(editor: Editor, character: string): number {
  const { actor } = editor.evaluatorOf(character)
  return NEAR * statureIn(editor.state, actor).height
}
