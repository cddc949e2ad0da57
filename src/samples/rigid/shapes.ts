// The shapes that rigid models are made of, each placed in the model's space.
import {
  type BufferGeometry,
  CapsuleGeometry,
  LatheGeometry,
  Quaternion,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three'
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js'
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js'
import type { Vec3 } from '../../math/types.ts'

export function ball(centre: Vec3, radius: number): BufferGeometry {
  return new SphereGeometry(radius, 20, 12).translate(...centre)
}

export function block(centre: Vec3, size: Vec3, cornerMetres: number): BufferGeometry {
  return mergeVertices(new RoundedBoxGeometry(...size, 4, cornerMetres).deleteAttribute('uv')).translate(...centre)
}

export function rod(from: Vec3, to: Vec3, radius: number): BufferGeometry {
  const span = new Vector3(...to).sub(new Vector3(...from))
  const length = span.length()
  return new CapsuleGeometry(radius, length, 5, 16)
    .translate(0, length / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.normalize()))
    .translate(...from)
}

/** Round the Y axis, from the underside outward. */
export function turned(outline: [radius: number, y: number][]): BufferGeometry {
  return new LatheGeometry(
    outline.map((point) => new Vector2(...point)),
    28,
  )
}
