import { signal } from '@preact/signals-core'
import { useFrame } from '@react-three/fiber'
import { Container } from '@react-three/uikit'
import { type ReactNode, useRef, useState } from 'react'
import { type Group, Vector3 } from 'three'
import type { Grab } from '../../editor/grab.ts'
import type { LimbRef } from '../../editor/session.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { limbButton } from '../../panels/bend-mode-button.ts'
import { useSession, useView } from '../../viewport/view.ts'
import type { Layout } from '../layout.ts'
import { RENDER_ORDER } from '../over-stage.tsx'
import { PANEL_STYLE } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { LiveText } from './live-text.tsx'

/** From the limb's outermost handle, so that a hand reaching for that does not poke the switch. */
const CLEARANCE_METRES = 0.085

const point = newVec3()
const [head, outward, candidate] = [new Vector3(), new Vector3(), new Vector3()]
const isOnRing = ({ control }: Grab): boolean => control.role === 'angle'

/** The degrees and the bend switch, beside the limb last touched. */
export function LimbTag({ layout }: { layout: Layout }): ReactNode {
  const { limb, transport, question } = useSession((session) => session)
  return (
    limb &&
    transport !== 'playing' &&
    !question && <Tag key={`${limb.actor} ${limb.chain}`} limb={limb} layout={layout} />
  )
}

function Tag({ limb, layout }: { limb: LimbRef; layout: Layout }): ReactNode {
  const { editor, handles, stage } = useView()
  const group = useRef<Group>(null)
  const [renderOrder] = useState(() => signal(RENDER_ORDER.panel))
  const button = limbButton(editor, limb, 'limbTag')
  const angle = { actor: limb.actor, control: `${limb.chain}.angle` }
  const isAngleMode = button.icon === 'angle'

  const root = { actor: limb.actor, control: 'root' }
  const inRoom = (out: Vector3, inScene: Readonly<Vec3>): Vector3 => out.fromArray(stage.pointToRoom(point, inScene))

  useFrame(() => {
    const ring = handles.find(angle)
    const actorRoot = handles.find(root)
    if (!group.current || !ring || !actorRoot) return
    const isFk = editor.evaluatorOf(limb.actor).chainOf(ring.control)?.solveMode === 'fk'
    // It would only be in the way of a hand that is posing, but the degrees matter while the ring is turned.
    group.current.visible = !isFk && editor.grabs.all.every(isOnRing)
    // The hand that turns the ring is apt to be right before them.
    renderOrder.value = editor.grabs.all.length === 0 ? RENDER_ORDER.panel : RENDER_ORDER.overHand
    const { position } = group.current
    inRoom(position, ring.anchor)
    outward.subVectors(position, head.fromArray(layout.head)).cross(group.current.up).normalize()
    if (inRoom(candidate, actorRoot.control.position.value).sub(position).dot(outward) > 0) outward.negate()
    let beyond = 0
    for (const handle of handles.all)
      if (handle.isShown && handle.chain === ring.chain)
        beyond = Math.max(beyond, inRoom(candidate, handle.position).sub(position).dot(outward))
    position.addScaledVector(outward, beyond + CLEARANCE_METRES)
    group.current.lookAt(head)
  })
  return (
    <group ref={group}>
      <Container {...PANEL_STYLE} borderRadius={9} padding={2} renderOrder={renderOrder}>
        <ButtonView button={button} look="tile" width={46} height={42} gap={1}>
          <LiveText
            read={() => (isAngleMode ? `${Math.round(editor.control(angle).value.value[0])}°` : button.label)}
          />
        </ButtonView>
      </Container>
    </group>
  )
}
