import { type Camera, GridHelper, Vector3 } from 'three'
import { PALETTE } from '../panels/palette.ts'
import { flatDistanceOf } from './view-camera.ts'

const ahead = new Vector3()

/** With no perspective, a level view sees the floor edge on. This stands for it then. */
export class GroundLine extends GridHelper {
  constructor() {
    super(1, 1, PALETTE.quietText, PALETTE.quietText)
  }

  follow(camera: Camera): void {
    const distance = flatDistanceOf(camera)
    this.visible = distance !== undefined && Math.abs(camera.getWorldDirection(ahead).y) < 0.01
    if (distance === undefined) return
    this.position.copy(camera.position).setY(0)
    this.scale.setScalar(20 * distance)
  }
}
