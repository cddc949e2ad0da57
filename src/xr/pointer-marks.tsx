import { useFrame } from '@react-three/fiber'
import { type ReactNode, useMemo, useRef } from 'react'
import { type InstancedMesh, Object3D, Vector3 } from 'three'
import type { Pointer } from '../interaction/room/pointer.ts'
import type { Pointers } from '../interaction/room/pointers.ts'
import { PALETTE } from '../panels/palette.ts'
import { ROD } from '../viewport/handle-shapes.ts'

const MOST_POINTERS = 8
const RAY_RADIUS_METRES = 0.0007
/** A ray that points at nothing is only a stub, enough to aim by. */
const IDLE_RAY_METRES = 0.12
const DOT_RADIUS_METRES = 0.003

const end = new Vector3()

/** Each pointer's ray, and a dot where it would take hold. Two draw calls serve them all. */
export function PointerMarks({ pointers }: { pointers: Pointers }): ReactNode {
  const rays = useRef<InstancedMesh>(null)
  const dots = useRef<InstancedMesh>(null)
  const mark = useMemo(() => new Object3D(), [])

  useFrame(() => {
    if (!rays.current || !dots.current) return
    rays.current.count = dots.current.count = 0
    for (const pointer of pointers.byInput.values()) {
      const { input, aim } = pointer
      if (!input.isTracked || input.kind === 'gaze' || input.isPalmToFace) continue
      const length = pointers.mayUseRay(input) ? rayLengthOf(pointer) : 0
      const isOnWidget = aim.widget !== null && length > 0
      if (length > 0) {
        mark.position.fromArray(input.ray.origin)
        mark.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, end.fromArray(input.ray.direction))
        mark.scale.set(RAY_RADIUS_METRES, length, RAY_RADIUS_METRES)
        add(rays.current, mark)
      }
      if (isOnWidget) mark.position.addScaledVector(end, length)
      else mark.position.fromArray(input.pinchPoint)
      mark.scale.setScalar(DOT_RADIUS_METRES)
      if (isOnWidget || !pointer.gesture) add(dots.current, mark)
    }
  })
  return (
    <>
      <instancedMesh ref={rays} args={[ROD, undefined, MOST_POINTERS]} frustumCulled={false} renderOrder={20}>
        <meshBasicMaterial color={PALETTE.text} transparent opacity={0.45} depthWrite={false} />
      </instancedMesh>
      <instancedMesh ref={dots} args={[undefined, undefined, MOST_POINTERS]} frustumCulled={false} renderOrder={20}>
        <sphereGeometry args={[1, 10, 8]} />
        <meshBasicMaterial color={PALETTE.text} transparent depthWrite={false} />
      </instancedMesh>
    </>
  )
}

function rayLengthOf({ input, aim }: Pointer): number {
  if (aim.isNear) return 0
  if (!aim.handle && !aim.widget && !aim.offer) return aim.isClear ? IDLE_RAY_METRES : 0
  return end
    .fromArray(aim.pointInRoom)
    .distanceTo({ x: input.ray.origin[0], y: input.ray.origin[1], z: input.ray.origin[2] })
}

function add(marks: InstancedMesh, mark: Object3D): void {
  mark.updateMatrix()
  marks.setMatrixAt(marks.count++, mark.matrix)
  marks.instanceMatrix.needsUpdate = true
}
