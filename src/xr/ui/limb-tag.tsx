import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Container } from '@react-three/uikit'
import { type ReactNode, useRef, useState } from 'react'
import { type Group, Vector3 } from 'three'
import type { LimbRef } from '../../editor/session.ts'
import { newVec3 } from '../../math/geometry.ts'
import { bendModeButton } from '../../panels/bend-mode-button.ts'
import { useSession, useView } from '../../viewport/view.ts'
import type { Layout } from '../layout.ts'
import { PANEL_STYLE } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { LiveText } from './live-text.tsx'

/** From the limb's outermost handle, so that a hand reaching for that does not poke the switch. */
const CLEARANCE_METRES = 0.085

const point = newVec3()
const [head, outward, candidate] = [new Vector3(), new Vector3(), new Vector3()]

/** The degrees and the bend switch, beside the limb last touched. */
export function LimbTag({ layout }: { layout: Layout }): ReactNode {
  const { limb, transport } = useSession((session) => session)
  return limb && transport !== 'playing' && <Tag key={`${limb.actor} ${limb.chain}`} limb={limb} layout={layout} />
}

function Tag({ limb, layout }: { limb: LimbRef; layout: Layout }): ReactNode {
  const { editor, handles, stage } = useView()
  const group = useRef<Group>(null)
  const [canBeCovered] = useState(() => signal(true))
  const button = bendModeButton(editor, limb, 'limbTag')
  const angle = { actor: limb.actor, control: `${limb.chain}.angle` }
  const isAngleMode = button.icon === 'angle'

  useFrame(() => {
    const own = handles.all.filter(
      ({ ref, control, isShown }) => isShown && ref.actor === limb.actor && control.chain?.name === limb.chain,
    )
    if (!group.current || own.length === 0) return
    // It would only be in the way of a hand that is posing, but the degrees matter while the ring is turned.
    group.current.visible = editor.grabs.all.every(({ control }) => control.role === 'angle')
    // The hand that turns the ring is apt to be right before them.
    canBeCovered.value = editor.grabs.all.length === 0
    const { position } = group.current
    const inRoom = (out: Vector3, inScene: typeof point): Vector3 => out.fromArray(stage.pointToRoom(point, inScene))
    inRoom(position, (own.at(-1) ?? own[0]).anchor)
    outward.subVectors(position, head.fromArray(layout.head)).cross(group.current.up).normalize()
    inRoom(candidate, editor.control({ actor: limb.actor, control: 'root' }).position.value)
    if (candidate.sub(position).dot(outward) > 0) outward.negate()
    const beyond = Math.max(0, ...own.map((handle) => inRoom(candidate, handle.position).sub(position).dot(outward)))
    position.addScaledVector(outward, beyond + CLEARANCE_METRES)
    group.current.lookAt(head)
  })
  return (
    <group ref={group}>
      <Container {...PANEL_STYLE} borderRadius={9} padding={2} depthTest={canBeCovered}>
        <ButtonView button={button} look="tile" width={46} height={42} gap={1}>
          <LiveText
            read={() => (isAngleMode ? `${Math.round(editor.control(angle).value.value[0])}°` : button.label)}
          />
        </ButtonView>
      </Container>
    </group>
  )
}
