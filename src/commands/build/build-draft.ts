import { mat3, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import { buildOfFile, inSkeletonOrder, shapeOf } from '../../document/build.ts'
import type { Actor, BuiltNode } from '../../document/document.ts'
import { LIMITS } from '../../document/limits.ts'
import { freeName } from '../../document/names.ts'
import { affineOfPlacement } from '../../math/affine.ts'
import { newVec3 } from '../../math/geometry.ts'
import { areAlike, inverseOf, localOfMatrix, type Matrix, matrixAt, matrixOfLocal, product } from '../../math/matrix.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Model } from '../../rig/model.ts'
import { PoseBuffer } from '../../rig/pose-buffer.ts'
import { patchesOf } from '../../rig/surface.ts'

const MOST_SHEAR = 1e-4

export interface DraftNode extends Omit<BuiltNode, 'parent'> {
  parent: DraftNode | null
  /** Where it rests. A node stays there whatever becomes of its parent. */
  inScene: Matrix
}

/** An actor's nodes while a command changes them. */
export class BuildDraft {
  readonly model: Model
  /** By their indices in `model`, whatever has been added or removed since. */
  readonly nodes: readonly DraftNode[]
  private readonly present: Set<DraftNode>
  private readonly fileToScene: Matrix
  private readonly actor: Actor
  private nextId: number

  constructor(actor: Actor, assets: Assets) {
    const file = assets.model(actor.model)
    this.model = assets.modelOf(actor)
    const { skeleton } = this.model
    const matrices = new PoseBuffer(skeleton, actor.fileToScene).matricesInScene()
    const nodes: DraftNode[] = []
    for (const [index, node] of (actor.build ?? buildOfFile(file)).entries())
      nodes.push({ ...node, parent: nodes[skeleton.parents[index]] ?? null, inScene: matrixAt(matrices, index) })
    this.actor = actor
    this.nodes = nodes
    this.present = new Set(nodes)
    this.fileToScene = matrixAt(affineOfPlacement(actor.fileToScene), 0)
    this.nextId = nodes.reduce((next, { id }) => Math.max(next, id + 1), file.skeleton.names.length)
  }

  get all(): DraftNode[] {
    return [...this.present]
  }

  childrenOf(node: DraftNode): DraftNode[] {
    return this.all.filter(({ parent }) => parent === node)
  }

  /** The node and all that lies under it, parents first. */
  subtreeOf(node: DraftNode): DraftNode[] {
    return [node, ...this.childrenOf(node).flatMap((child) => this.subtreeOf(child))]
  }

  /** It has its parent's axes, or at the top, the file's. */
  addJoint(name: string, parent: DraftNode | null, positionInScene: Readonly<Vec3>): DraftNode {
    const inScene = (parent?.inScene ?? this.fileToScene).slice()
    inScene.set(positionInScene, 12)
    return this.add({ name, parent, inScene, kind: 'joint', shape: 'none' })
  }

  add(given: Pick<DraftNode, 'name' | 'parent' | 'inScene' | 'kind' | 'shape'>): DraftNode {
    const node: DraftNode = { ...given, id: this.nextId++, local: [0, 0, 0, 0, 0, 0, 1, 1, 1, 1], weights: [] }
    this.present.add(node)
    return node
  }

  /** Gives a joint's own mesh to a part under it, so that either can move or go without the other. */
  splitOffMesh(index: number): DraftNode | null {
    const joint = this.nodes[index]
    const isRigid = patchesOf(this.model, index).some(({ skin }) => !skin)
    if (!isRigid || joint.kind === 'other' || joint.shape === 'none') return null
    const name = freeName(this.all, `${joint.name} mesh`)
    joint.shape = 'none'
    return this.add({
      name,
      parent: joint,
      inScene: joint.inScene.slice(),
      kind: 'other',
      shape: shapeOf(this.actor, index),
    })
  }

  /** Its children go to its parent. */
  remove(node: DraftNode): void {
    for (const child of this.childrenOf(node)) child.parent = node.parent
    this.present.delete(node)
  }

  finish(): BuiltNode[] {
    const { all } = this
    if (all.length === 0) throw new Error('That is all that is left of the actor. Remove the actor instead.')
    if (all.length > LIMITS.nodes) throw new Error(`An actor has at most ${LIMITS.nodes} joints and parts.`)
    const names = new Set<string>()
    for (const { name, parent } of all) {
      if (names.has(name)) throw new Error(`There is already a joint or a part named "${name}".`)
      names.add(name)
      // What hangs from an added end must be exported with it.
      if (parent?.kind === 'end') parent.kind = 'joint'
    }
    const built = inSkeletonOrder(
      all.map(({ parent, inScene, ...node }) => ({
        ...node,
        parent: parent?.id ?? null,
        local: localFor(node.local, parent?.inScene ?? this.fileToScene, inScene),
      })),
    )
    if (built.length < all.length) throw new Error('That would put a joint under itself.')
    return built
  }
}

export const positionOf = ({ inScene }: DraftNode): Vec3 => [inScene[12], inScene[13], inScene[14]]

export function moveBy(node: DraftNode, offsetInScene: Readonly<Vec3>): void {
  node.inScene.set(vec3.add(newVec3(), positionOf(node), offsetInScene), 12)
}

/** As much of the old transform as still holds is kept to the digit, so that an export leaves it alone. */
function localFor(old: number[], parentInScene: Matrix, inScene: Matrix): number[] {
  const before = matrixOfLocal(old)
  if (areAlike(product(parentInScene, before), inScene)) return old
  const wanted = product(inverseOf(parentInScene), inScene)
  const [axes, axesBefore] = [wanted, before].map((matrix) => mat3.fromMat4(new Float64Array(9), matrix))
  return areAlike(axes, axesBefore) ? [...Array.from(wanted.subarray(12, 15)), ...old.slice(3)] : localOfMatrix(wanted)
}

/** Whether a node can hang from another and stay as it is. Under an unevenly scaled one, it may need a shear. */
export function canHangFrom(node: DraftNode, parent: DraftNode): boolean {
  const local = product(inverseOf(parent.inScene), node.inScene)
  const axes = [0, 4, 8].map((at) => vec3.normalize(newVec3(), local.subarray(at, at + 3)))
  return axes.every((axis, i) => Math.abs(vec3.dot(axis, axes[(i + 1) % 3])) < MOST_SHEAR)
}
