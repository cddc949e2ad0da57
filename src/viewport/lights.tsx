import { useFrame } from '@react-three/fiber'
import { type ReactNode, useRef } from 'react'
import { type DirectionalLight, type Mesh, Vector3 } from 'three'
import { newVec3 } from '../math/geometry.ts'
import { SHADOW_ONLY_LAYER } from './pieces.ts'
import { type Presence, useView } from './view.ts'

export const KEY_LIGHT = {
  toward: new Vector3(0.45, 1, 0.7).normalize(),
  colour: '#fff3e4',
  intensity: 2.1,
  mapSize: 1024,
  softness: 3,
}
export const SHADOW_OPACITY = 0.4
const hipsInScene = newVec3()

/** A key light that follows the first actor, with the scene's one shadow map. `extent` is that actor's size. */
export function KeyLight({ extent, presence }: { extent: number; presence: Presence }): ReactNode {
  const { editor, stage } = useView()
  const light = useRef<DirectionalLight>(null)
  const catcher = useRef<Mesh>(null)

  useFrame(({ gl }) => {
    if (!light.current || !catcher.current) return
    const { position, target, shadow } = light.current
    const [{ actor, pose }] = editor.evaluators
    const { x, z } = target.position.fromArray(pose.positionOf(actor.rig.hips ?? 0, hipsInScene))
    position.copy(target.position).addScaledVector(KEY_LIGHT.toward, 2 * extent)
    catcher.current.position.set(x, 0, z)
    // In a headset the stage hangs in the air, and only the plinth is there to catch a shadow.
    catcher.current.visible = !gl.xr.isPresenting
    if (!target.parent) light.current.parent?.add(target)
    // Asked on each frame, as a headset that is dropping frames has no time for a render.
    const { isInHeadset, isStruggling } = presence.getState()
    shadow.autoUpdate = !(isInHeadset && isStruggling)
    shadow.intensity = Number(shadow.autoUpdate)
    // A shadow's camera is measured in the room, whatever the stage's scale.
    const halfWidth = extent * stage.scale
    if (shadow.camera.top !== halfWidth) fitShadow(light.current, halfWidth)
  })
  return (
    <>
      <directionalLight
        ref={light}
        intensity={KEY_LIGHT.intensity}
        color={KEY_LIGHT.colour}
        castShadow
        shadow-mapSize={[KEY_LIGHT.mapSize, KEY_LIGHT.mapSize]}
        shadow-radius={KEY_LIGHT.softness}
        shadow-camera-layers-mask={1 | (1 << SHADOW_ONLY_LAYER)}
      />
      <mesh ref={catcher} rotation-x={-Math.PI / 2} receiveShadow renderOrder={-1}>
        <circleGeometry args={[1.5 * extent, 16]} />
        <shadowMaterial opacity={SHADOW_OPACITY} depthWrite={false} polygonOffset polygonOffsetFactor={-2} />
      </mesh>
    </>
  )
}

/** Its shadow reaches this far to each side of what it is aimed at, in the room. */
export function fitShadow({ shadow }: DirectionalLight, halfWidth: number): void {
  const box = { left: -halfWidth, right: halfWidth, bottom: -halfWidth, top: halfWidth, near: 0, far: 6 * halfWidth }
  Object.assign(shadow.camera, box).updateProjectionMatrix()
}
