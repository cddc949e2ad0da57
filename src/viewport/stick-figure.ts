import { CylinderGeometry, InstancedMesh, MeshStandardMaterial, Object3D } from 'three'
import type { Bone } from '../interaction/bones.ts'
import { directionBetween, newQuat, newVec3, shortestTurn, Y_AXIS } from '../math/geometry.ts'
import { PALETTE } from '../panels/palette.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'

const [from, to, direction, turn] = [newVec3(), newVec3(), newVec3(), newQuat()]
const rod = new Object3D()

/** A skeleton that has no mesh, as rods. The stage draws its bones with the handles, which a film leaves out. */
export class StickFigure extends InstancedMesh<CylinderGeometry, MeshStandardMaterial> {
  private readonly links: readonly Bone[]

  constructor(bones: Iterable<Bone>, radius: number) {
    const links = [...bones].filter(({ parent }) => parent >= 0)
    const shape = new CylinderGeometry(radius / 2, radius, 1, 8).translate(0, 0.5, 0)
    super(shape, new MeshStandardMaterial({ color: PALETTE.text }), links.length)
    this.links = links
    this.castShadow = true
    this.frustumCulled = false
  }

  show(pose: PoseBuffer): void {
    for (const [i, { parent, joint }] of this.links.entries()) {
      const length = directionBetween(direction, pose.positionOf(parent, from), pose.positionOf(joint.node, to))
      rod.position.fromArray(from)
      rod.quaternion.fromArray(shortestTurn(turn, Y_AXIS, direction))
      rod.scale.setY(length)
      rod.updateMatrix()
      this.setMatrixAt(i, rod.matrix)
    }
    this.instanceMatrix.needsUpdate = true
  }

  override dispose(): void {
    super.dispose()
    this.geometry.dispose()
    this.material.dispose()
  }
}
