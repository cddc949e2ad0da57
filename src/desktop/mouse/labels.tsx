import { type ReactNode, useRef } from 'react'
import { type Camera, Vector3 } from 'three'
import { useStore } from 'zustand'
import type { Ring } from '../../interaction/handles.ts'
import type { Vec3 } from '../../math/types.ts'
import { bendModeButton } from '../../panels/bend-mode-button.ts'
import { chainLabel, controlLabel } from '../../panels/labels.ts'
import { controlName } from '../../rig/controls.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import { useEveryFrame } from '../hooks.ts'
import { ButtonView } from '../items/button-view.tsx'
import { type Pin, usePin } from './pins.ts'

/** The name of the handle under the mouse. */
export function HoverLabel(): ReactNode {
  const hovered = useStore(desk, (state) => state.hovered)
  const element = usePin(() =>
    hovered && !hovered.isHeld ? { pointInScene: hovered.position, side: [0, -1], gapPixels: 16 } : null,
  )
  return (
    <div ref={element} className="pin hover-label" role="tooltip">
      {hovered && controlLabel(hovered.control)}
    </div>
  )
}

/** Beside the limb last touched: its degrees, and the switch between its bend modes. */
export function LimbBadge(): ReactNode {
  const { editor, handles } = useView()
  const { limb, transport } = useSession((session) => session)
  const degrees = useRef<HTMLSpanElement>(null)
  const chain = limb && editor.evaluatorOf(limb.actor).actor.rig.chains.find(({ name }) => name === limb.chain)
  const angleHandle = () => limb && chain && handles.find({ actor: limb.actor, control: controlName('angle', chain) })

  const element = usePin((camera) => {
    const handle = angleHandle()
    if (!handle?.ring || transport === 'playing') return null
    return besideRing(handle.ring, editor.control({ ...handle.ref, control: 'root' }).position.value, camera)
  })
  useEveryFrame(() => {
    const handle = angleHandle()
    if (!handle || !degrees.current) return
    const { mode } = editor.evaluatorOf(handle.ref.actor).chainOf(editor.control(handle.ref))?.swivel ?? {}
    const text = mode === 'angle' ? `${Math.round(editor.control(handle.ref).value.value[0])}°` : ''
    if (degrees.current.textContent !== text) degrees.current.textContent = text
  })

  if (!limb) return null
  return (
    <div ref={element} className="pin">
      <fieldset className="limb-badge" aria-label={`${chainLabel(limb.chain)} bend`}>
        <span ref={degrees} className="degrees" />
        <ButtonView action={bendModeButton(editor, limb, 'badgeBendMode')} />
      </fieldset>
    </div>
  )
}

const [across, outward, point] = [new Vector3(), new Vector3(), new Vector3()]

/** Across the limb as the camera sees it and away from the body, where it covers neither the hand nor the ring. */
function besideRing({ centre, axis, radius }: Ring, rootInScene: Readonly<Vec3>, camera: Camera): Pin {
  across.fromArray(axis).cross(point.fromArray(centre).sub(camera.position)).normalize()
  // A limb held level has no outer side, and then takes the upper one.
  outward.fromArray(centre).sub(point.fromArray(rootInScene)).setY(0).normalize().setY(0.3)
  if (across.dot(outward) < 0) across.negate()
  const pointInScene = point.fromArray(centre).addScaledVector(across, radius).toArray()
  const { x, y } = across.transformDirection(camera.matrixWorldInverse)
  return { pointInScene, side: [x, -y], gapPixels: 26 }
}
