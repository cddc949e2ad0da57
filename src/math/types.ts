export type Vec3 = [x: number, y: number, z: number]
export type Quat = [x: number, y: number, z: number, w: number]

/** A move, a turn and a uniform scaling: scaled first, then turned, then moved. */
export interface Placement {
  position: Vec3
  rotation: Quat
  scale: number
}
