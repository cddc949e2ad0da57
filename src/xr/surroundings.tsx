import { useFrame } from '@react-three/fiber'
import { useXR } from '@react-three/xr'
import { type ReactNode, useRef } from 'react'
import type { Group } from 'three'
import { PALETTE } from '../panels/palette.ts'
import { Floor } from '../viewport/floor.tsx'
import { leadStature } from '../viewport/scene.tsx'
import { useSession, useView } from '../viewport/view.ts'

/** In shares of the character's size. */
const PLINTH = { radius: 0.27, height: 0.035 }

/** The plinth under the character and, unless the real room shows through, a dark one with a floor. */
export function Surroundings(): ReactNode {
  const { stage, follow } = useView()
  const { extent } = useSession(leadStature)
  const isPassthrough = useXR(({ mode }) => mode === 'immersive-ar')
  const onStage = useRef<Group>(null)
  const plinth = useRef<Group>(null)

  useFrame(() => {
    onStage.current?.position.fromArray(stage.position)
    onStage.current?.quaternion.fromArray(stage.rotation)
    onStage.current?.scale.setScalar(stage.scale)
    plinth.current?.position.fromArray(follow.centre)
  })
  return (
    <>
      {!isPassthrough && <color attach="background" args={[PALETTE.floor]} />}
      {!isPassthrough && <Floor radius={8} cell={1} groundOpacity={0} />}
      <group ref={onStage}>
        <group ref={plinth} scale={extent}>
          <mesh receiveShadow position-y={-PLINTH.height / 2 - 0.001}>
            <cylinderGeometry args={[PLINTH.radius, PLINTH.radius * 0.94, PLINTH.height, 64]} />
            <meshLambertMaterial color="#666b7a" />
          </mesh>
        </group>
        {/* Its lines belong to the scene, so that a planted foot is seen to stay planted while the stage follows. */}
        <Floor
          radius={PLINTH.radius * extent}
          cell={extent / 8}
          groundOpacity={0}
          centre={follow.centre}
          fadesFrom={0.8}
        />
      </group>
    </>
  )
}
