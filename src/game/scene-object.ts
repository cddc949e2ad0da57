type Settable = { fromArray(numbers: ArrayLike<number>, offset: number): unknown }

/** What is used of three's `Object3D`. A game may have its own version of three, with other types. */
export interface SceneObject {
  name: string
  userData: Record<string, unknown>
  parent: SceneObject | null
  children: SceneObject[]
  position: Settable
  quaternion: Settable
  scale: Settable
  matrixWorld: { elements: ArrayLike<number> }
  morphTargetInfluences?: number[]
  updateWorldMatrix(parents: boolean, children: boolean): void
}
