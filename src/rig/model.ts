import type { SampledTrack } from '../curves/sampled-track.ts'
import type { LocalPart } from '../math/affine.ts'
import type { Vec3 } from '../math/types.ts'
import type { Skeleton } from './skeleton.ts'

/** What posing needs from a model file, whatever its format. Materials and meshes stay in the file. */
export interface Model {
  skeleton: Skeleton
  /** For each node of the skeleton, its index in the file, or -1 for one that was added. */
  fileNodes: Int32Array
  /** In the file's order. */
  animations: readonly ImportedAnimation[]
  /** In the skeleton's order. */
  patches: readonly Patch[]
  /** The patches' vertices, numbered through them all. */
  surface: Surface
  /** The nodes that the file itself names as parts of a person, by VRM 1.0's names: `hips`, `leftUpperArm`. */
  humanoid: ReadonlyMap<string, number>
  /** A VRM's, each with its own name. */
  expressions: readonly Expression[]
  /** A VRM's, at most one for a node. None depends on itself. */
  constraints: readonly NodeConstraint[]
  warnings: readonly string[]
}

export interface ImportedAnimation {
  /** Unique in the model. */
  name: string
  duration: number
  tracks: readonly NodeTrack[]
  morphTracks: readonly MorphTrack[]
  /** A VRM animation's weight of each expression, by name. They become keys as the file is opened. */
  expressionTracks?: readonly (SampledTrack & { name: string })[]
}

/** The motion of one part of one node's local transform. */
export interface NodeTrack extends SampledTrack {
  node: number
  part: LocalPart
}

/** The weight of one morph target of one node's mesh. Its width is 1. */
export interface MorphTrack extends SampledTrack {
  node: number
  /** Its place in the `morphs` of the node's patches. */
  target: number
}

/** A shape that a mesh can be blended toward. Its vertices stay in the file. */
export interface Morph {
  /** Unique in the mesh. */
  name: string
  restWeight: number
}

/** A morph target of a node's mesh, and how far something at its fullest moves it. */
export interface MorphBind {
  node: number
  target: number
  weight: number
}

export interface Expression {
  name: string
  /** It is wholly on past a half, and otherwise off. */
  isBinary: boolean
  binds: MorphBind[]
  /** The expressions, by name, that it stops while it shows at all, or fades by as much as it shows. */
  overrides?: ReadonlyMap<string, 'block' | 'blend'>
}

/** A node that rolls with another, aims at it, or copies its turn. */
export interface NodeConstraint {
  kind: 'roll' | 'aim' | 'rotation'
  node: number
  source: number
  /** What rolls or aims, in the node's own space. */
  axis: Readonly<Vec3>
  /** How far it goes from rest, up to 1. */
  weight: number
}

/** The weights of all of a node's morph targets at each time, with straight lines between. */
export interface WeightsTrack extends Pick<SampledTrack, 'times' | 'values'> {
  node: number
}

/** The vertices that some primitives of one node's mesh share. */
export interface Patch {
  node: number
  /** Which of the mesh's primitives they are. */
  primitives: readonly number[]
  positionsInMesh: Float32Array
  /** Three of its own vertices each. None in a model too dense to keep them. */
  triangles: Uint32Array
  /** With none, it rides on its node. */
  skin: Skin | null
  /** The same for every patch of a node. */
  morphs: readonly Morph[]
}

export const INFLUENCES = 4

export interface Skin {
  binding: Binding
  /** For each vertex, four places in the binding, and how much each counts. */
  slots: Float32Array | Uint16Array
  weights: Float32Array
}

/** The nodes that move a skin. */
export interface Binding {
  nodes: readonly number[]
  /** For each, sixteen numbers that take the mesh into its space. */
  meshToNodes: readonly Float64Array[]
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
