// A figure is described by its midline and its left half (+X), in metres. The right half is the mirror image.
import type { Vec3 } from '../../math/types.ts'
import type { Loft } from './loft.ts'

export interface Joint {
  /** One that starts with "Left" gets a twin on the right. */
  name: string
  parent: string | null
  position: Vec3
  /** Skin passes from the parent to this joint over this distance on each side of it. An end marker has none. */
  creaseMetres?: number
  /** The way across the crease, where that is not the line from the parent. */
  creaseNormal?: Vec3
}

export interface Part {
  shape: Loft
  /** The size of the fillet where it meets the parts before it. */
  filletMetres: number
  /** The run of joints that moves it, parents first, and how far its pull fades over the parts before it. */
  skin?: { joints: string[]; fadeMetres: number }
}

export interface Finish {
  name: string
  linearColour: Vec3
  roughness: number
}

export interface Anatomy {
  /** Parents first. A figure's first joint lies inside its body. */
  joints: Joint[]
  parts: Part[]
  /** Skin inside any of these takes the accent finish. */
  inlays: Loft[]
  /** Skin inside any of these keeps all of its fine triangles. */
  details?: Loft[]
}

export interface Figure extends Anatomy {
  name: string
  finishes: [body: Finish, accent: Finish]
  /** Must be less than the narrowest gap or inlay. */
  cellMetres: number
  triangleCount: number
}

export function mirroredName(name: string): string {
  return name.replace(/^Left/, 'Right')
}

export function mirroredPoint([x, y, z]: Vec3): Vec3 {
  return [0 - x, y, z]
}
