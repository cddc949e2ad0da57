import { type BufferGeometry, Matrix4 } from 'three'
import { areAlike, identityMatrix, inverseOf, type Matrix, matrixAt, product } from '../../math/matrix.ts'
import { remembered } from '../../math/remembered.ts'
import type { Binding, Patch } from '../../rig/model.ts'
import type { Skeleton } from '../../rig/skeleton.ts'
import { restMatricesInFile } from '../../rig/surface.ts'

/** A part that is hidden at rest by a tiny scale would lose its shape to rounding. */
const LEAST_VOLUME = 1e-9

/** Each slot costs a matrix a frame, and a file may give each mesh a skin of its own, as the brush does. */
export class SharedBindings {
  private readonly rests: Matrix[]
  private readonly meshToFiles = new Map<Binding, Matrix4 | null>()
  private readonly byContents = new Map<string, Binding>()
  private readonly twins = new Map<Binding, Binding>()

  constructor(skeleton: Skeleton) {
    const affines = restMatricesInFile(skeleton)
    this.rests = Array.from(skeleton.parents, (_, node) => matrixAt(affines, node))
  }

  isMirrored(node: number): boolean {
    return new Matrix4().fromArray(this.rests[node]).determinant() < 0
  }

  /** A mesh that was bound at rest is moved into the file's space, where all on the same nodes have one binding. */
  bind({ skin, node }: Patch, geometry: BufferGeometry): { binding: Binding; geometry: BufferGeometry } {
    const own = skin?.binding ?? { nodes: [node], meshToNodes: [identityMatrix()] }
    const { nodes } = own
    const meshToFile = remembered(this.meshToFiles, own, () => this.meshToFileOf(own))
    const isInFile = meshToFile && areAlike(meshToFile.elements, identityMatrix())
    // three would leave morph targets behind.
    if (meshToFile && (isInFile || Object.keys(geometry.morphAttributes).length === 0)) {
      const fromRest = (): Binding => ({ nodes, meshToNodes: nodes.map((each) => inverseOf(this.rests[each])) })
      const binding = remembered(this.byContents, `${nodes}`, fromRest)
      return { binding, geometry: isInFile ? geometry : geometry.clone().applyMatrix4(meshToFile) }
    }
    const firstLike = (): Binding => remembered(this.byContents, `${nodes} ${own.meshToNodes}`, () => own)
    return { binding: remembered(this.twins, own, firstLike), geometry }
  }

  /** Null unless all of its nodes put the mesh in the same place at rest, and none flattens it. */
  private meshToFileOf({ nodes, meshToNodes }: Binding): Matrix4 | null {
    const at = (slot: number): Matrix => product(this.rests[nodes[slot]], meshToNodes[slot])
    const first = at(0)
    const matrix = new Matrix4().fromArray(first)
    return Math.abs(matrix.determinant()) > LEAST_VOLUME && nodes.every((_, slot) => areAlike(at(slot), first))
      ? matrix
      : null
  }
}
