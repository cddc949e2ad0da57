import type { ReactNode, Ref } from 'react'
import type { Group } from 'three'

/** In shares of the character's size. */
export const PLINTH = { radius: 0.27, height: 0.035 }

/** Its top is at its origin, and it is scaled by the character's size. */
export function Plinth({ ref, scale }: { ref: Ref<Group>; scale?: number }): ReactNode {
  return (
    <group ref={ref} scale={scale}>
      <mesh receiveShadow position-y={-PLINTH.height / 2 - 0.001}>
        <cylinderGeometry args={[PLINTH.radius, PLINTH.radius * 0.94, PLINTH.height, 64]} />
        <meshLambertMaterial color="#666b7a" />
      </mesh>
    </group>
  )
}
