// Nothing on the stage hides a panel, and the person's own hands and controllers are drawn over both.
import { useFrame } from '@react-three/fiber'
import { type ReactNode, useRef } from 'react'
import { AlwaysDepth, type InstancedMesh, Matrix4 } from 'three'
import { surfaces } from './surfaces.ts'

/** The stage comes at 0 or before, and its handles from 9. */
export const RENDER_ORDER = { boardDepth: 1, bezel: 2, panel: 3, hand: 5, overHand: 6 }

const MOST_BOARDS = 32
const matrix = new Matrix4()

/** Puts each board's depth in the place of the stage's, so that a hand at a board is seen even inside a hill. */
export function BoardDepths(): ReactNode {
  const boards = useRef<InstancedMesh>(null)
  useFrame(() => {
    const mesh = boards.current
    if (!mesh) return
    mesh.count = 0
    for (const { action, isShown, toRight, toTop, normal, centre } of surfaces) {
      if (action.kind !== 'backdrop' || !isShown || mesh.count === MOST_BOARDS) continue
      const { elements } = matrix
      for (let axis = 0; axis < 3; axis++) {
        elements[axis] = toRight[axis]
        elements[4 + axis] = toTop[axis]
        elements[8 + axis] = normal[axis]
        elements[12 + axis] = centre[axis]
      }
      mesh.setMatrixAt(mesh.count++, matrix)
    }
    mesh.instanceMatrix.needsUpdate = true
  })
  return (
    <instancedMesh
      ref={boards}
      args={[undefined, undefined, MOST_BOARDS]}
      frustumCulled={false}
      renderOrder={RENDER_ORDER.boardDepth}
    >
      <planeGeometry args={[2, 2]} />
      <meshBasicMaterial transparent colorWrite={false} depthFunc={AlwaysDepth} />
    </instancedMesh>
  )
}
