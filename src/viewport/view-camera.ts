import { type Camera, MathUtils, PerspectiveCamera, Vector3 } from 'three'
import type { Shot } from '../editor/shot.ts'
import type { Vec3 } from '../math/types.ts'

const point = new Vector3()

/** A camera that can lose its perspective and stay the same object, so that all that holds it goes on working. */
export class ViewCamera extends PerspectiveCamera {
  /** While there is one it is orthographic, and shows everything at the size that it has at this distance. */
  flatAtMetres: number | undefined

  flattenAt(metres: number | undefined): void {
    this.flatAtMetres = metres
    this.updateProjectionMatrix()
  }

  show({ position, rotation, fovDegrees, flatAtMetres }: Shot): void {
    this.position.fromArray(position)
    this.quaternion.fromArray(rotation)
    this.fov = fovDegrees
    this.flattenAt(flatAtMetres)
    this.updateMatrixWorld()
  }

  override updateProjectionMatrix(): void {
    const isFlat = this.flatAtMetres !== undefined
    const top = (this.flatAtMetres ?? 0) * halfSlopeOf(this)
    // three's shaders, rays and gizmos go by these.
    Object.assign(this, { isPerspectiveCamera: !isFlat, isOrthographicCamera: isFlat, top, bottom: -top })
    super.updateProjectionMatrix()
    if (!isFlat) return
    this.projectionMatrix.makeOrthographic(-top * this.aspect, top * this.aspect, top, -top, this.near, this.far)
    this.projectionMatrixInverse.copy(this.projectionMatrix).invert()
  }
}

const halfSlopeOf = ({ fov }: PerspectiveCamera): number => Math.tan(MathUtils.degToRad(fov / 2))

export const flatDistanceOf = (camera: Camera): number | undefined =>
  camera instanceof ViewCamera ? camera.flatAtMetres : undefined

/** What a pixel spans, seen from the start of its ray. With no perspective, that is at the distance looked at. */
export function radiansPerPixel(camera: Camera, heightPixels: number): number {
  return 2 / (camera.projectionMatrix.elements[5] * heightPixels * (flatDistanceOf(camera) ?? 1))
}

export function metresPerPixel(camera: Camera, heightPixels: number, at: Readonly<Vec3>): number {
  const distance = flatDistanceOf(camera) ?? point.fromArray(at).distanceTo(camera.position)
  return radiansPerPixel(camera, heightPixels) * distance
}
