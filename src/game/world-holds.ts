import { mat4, quat, vec3 } from 'gl-matrix'
import type { Player } from '../evaluate/player.ts'
import { affineOfPlacement } from '../math/affine.ts'
import { copyNumbers, newQuat, newVec3 } from '../math/geometry.ts'
import { identityMatrix, type Matrix, matrixAt } from '../math/matrix.ts'
import type { Placement, Quat } from '../math/types.ts'
import type { SceneObject } from './scene-object.ts'

interface Hold {
  control: string
  /** A place in the world, or a control's one number. */
  position: number[]
  rotation: Quat
  hasRotation: boolean
}

const worldToScene = identityMatrix()
const [turnToScene, turn] = [newQuat(), newQuat()]
const point = newVec3()

/** What a game holds. It stays where it is in the world as the character is moved, and from clip to clip. */
export class WorldHolds {
  private readonly holds: Hold[] = []
  private readonly fileRoot: SceneObject
  private readonly fileToScene: Matrix

  constructor(fileRoot: SceneObject, fileToScene: Placement) {
    this.fileRoot = fileRoot
    this.fileToScene = matrixAt(affineOfPlacement(fileToScene), 0)
  }

  hold(control: string, position: ArrayLike<number>, rotation?: ArrayLike<number>): void {
    if (this.indexOf(control) < 0)
      this.holds.push({ control, position: Array.from(position), rotation: newQuat(), hasRotation: false })
    const hold = this.holds[this.indexOf(control)]
    copyNumbers(hold.position, position)
    hold.hasRotation = rotation !== undefined
    if (rotation) copyNumbers(hold.rotation, rotation)
  }

  release(control: string): void {
    if (this.indexOf(control) >= 0) this.holds.splice(this.indexOf(control), 1)
  }

  /** Holds each in a player's own space, as the character stands now. */
  applyTo(player: Player): void {
    const { holds, fileRoot } = this
    if (holds.length === 0) return
    fileRoot.updateWorldMatrix(true, false)
    // A character that is scaled to nothing has no space to hold anything in.
    if (!mat4.invert(worldToScene, fileRoot.matrixWorld.elements as number[])) return
    mat4.multiply(worldToScene, this.fileToScene, worldToScene)
    mat4.getRotation(turnToScene, worldToScene)
    for (let i = 0; i < holds.length; i++) {
      const { control, position, rotation, hasRotation } = holds[i]
      // A turn from rest keeps its angle, and only its axis is in another space.
      vec3.transformQuat(turn, quat.copy(turn, rotation), turnToScene)
      const inScene = position.length === 3 ? vec3.transformMat4(point, position, worldToScene) : position
      player.hold(control, inScene as number[], hasRotation ? turn : undefined)
    }
  }

  private indexOf(control: string): number {
    for (let i = 0; i < this.holds.length; i++) if (this.holds[i].control === control) return i
    return -1
  }
}
