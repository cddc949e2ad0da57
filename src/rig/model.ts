import type { SampledTrack } from '../curves/sampled-track.ts'
import type { LocalPart } from '../math/affine.ts'
import type { Skeleton } from './skeleton.ts'

/** What posing needs from a model file, whatever its format. Materials and meshes stay in the file. */
export interface Model {
  skeleton: Skeleton
  /** For each node of the skeleton, its index in the file. */
  fileNodes: Int32Array
  /** In the file's order. */
  animations: readonly ImportedAnimation[]
  surface: Surface
  /** The nodes that the file itself names as parts of a person, by VRM 1.0's names: `hips`, `leftUpperArm`. */
  humanoid: ReadonlyMap<string, number>
  warnings: readonly string[]
}

export interface ImportedAnimation {
  /** Unique in the model. */
  name: string
  duration: number
  tracks: readonly NodeTrack[]
}

/** The motion of one part of one node's local transform. */
export interface NodeTrack extends SampledTrack {
  node: number
  part: LocalPart
}

/** The model's skin in the rest pose. */
export interface Surface {
  /** x, y and z for each vertex, in the file's space. */
  positionsInFile: Float32Array
  /** For each vertex, the node that moves it most. */
  owners: Int32Array
  /** Three vertices each, wound either way. A surface too dense to keep whole has none, and so cannot be ground. */
  triangles: Uint32Array
}
