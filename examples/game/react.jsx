// The mannequin waves with one hand, and keeps the other wrist at a ball. A click on the ball gives that hand a recoil.
import { Canvas, useFrame, useThree } from '@react-three/fiber'
import { loadCast } from 'bunraku/player'
import { useMemo } from 'react'
import { createRoot } from 'react-dom/client'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { RECOIL } from './recoil.js'

const BALL = [0.15, 1.25, 0.38]

const cast = await loadCast(await (await fetch('mannequin.bunraku')).arrayBuffer())
const { scene } = await new GLTFLoader().parseAsync(await cast.glb(), '')

function Character({ object }) {
  const player = useMemo(() => cast.bind(object), [object])
  const clock = useThree((state) => state.clock)
  useFrame(() => {
    player.hold('leftArm.target', BALL)
    player.evaluate(clock.elapsedTime)
  })
  return (
    <>
      <primitive object={object} rotation-y={-0.4} />
      <mesh name="ball" position={BALL} onPointerDown={() => player.linkLayer(RECOIL, clock.elapsedTime)}>
        <sphereGeometry args={[0.03]} />
        <meshNormalMaterial />
      </mesh>
    </>
  )
}

createRoot(document.getElementById('game')).render(
  <Canvas camera={{ fov: 40, position: [0, 0.95, 3.3], rotation: [0, 0, 0] }}>
    <hemisphereLight args={['white', 'slategray', 3]} />
    <Character object={scene} />
  </Canvas>,
)
