import { type ReactNode, useRef } from 'react'
import { useStore } from 'zustand'
import { limbButton } from '../../panels/bend-mode-button.ts'
import { chainLabel, controlLabel } from '../../panels/labels.ts'
import { controlName } from '../../rig/controls.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import { useEveryFrame } from '../hooks.ts'
import { ButtonView } from '../items/button-view.tsx'
import { besideLimb } from './beside-limb.ts'
import { usePin } from './pins.ts'

/** The name of the handle under the mouse. */
export function HoverLabel(): ReactNode {
  const hovered = useStore(desk, (state) => state.hovered)
  const element = usePin(() =>
    hovered && !hovered.isHeld ? { pointInScene: hovered.position, side: [0, -1], gapPixels: 16 } : null,
  )
  return (
    <div ref={element} className="pin hover-label" role="tooltip">
      {hovered &&
        (['prop', 'point', 'camera'].includes(hovered.kind) ? hovered.ref.actor : controlLabel(hovered.control))}
    </div>
  )
}

/** Beside the limb last touched: its degrees, and the switch between its bend modes. */
export function LimbBadge(): ReactNode {
  const { editor, handles } = useView()
  const { limb, transport, question, mode } = useSession((session) => session)
  const degrees = useRef<HTMLSpanElement>(null)
  const chain = limb && editor.evaluatorOf(limb.actor).actor.rig.chains.find(({ name }) => name === limb.chain)
  const angleHandle = () => limb && chain && handles.find({ actor: limb.actor, control: controlName('angle', chain) })

  const element = usePin((camera, viewport) => {
    const handle = angleHandle()
    return handle && mode === 'pose' && transport !== 'playing' && !question
      ? besideLimb(handle, handles, camera, viewport)
      : null
  })
  useEveryFrame(() => {
    const handle = angleHandle()
    if (!handle || !degrees.current) return
    const evaluator = editor.evaluatorOf(handle.ref.actor)
    const { mode } = evaluator.chainOf(editor.control(handle.ref))?.swivel ?? {}
    const text =
      mode === 'angle' && !evaluator.actor.rig.isFlat ? `${Math.round(editor.control(handle.ref).value.value[0])}°` : ''
    if (degrees.current.textContent !== text) degrees.current.textContent = text
  })

  if (!limb) return null
  return (
    <div ref={element} className="pin">
      <fieldset className="limb-badge" aria-label={`${chainLabel(limb.chain)} bend`}>
        <span ref={degrees} className="degrees" />
        <ButtonView action={limbButton(editor, limb, 'badgeBendMode')} />
      </fieldset>
    </div>
  )
}
