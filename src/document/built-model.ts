// A file's model, with what was built on it.
import { LOCAL_SIZE } from '../math/affine.ts'
import { matrixAt } from '../math/matrix.ts'
import type { Model } from '../rig/model.ts'
import { withoutCircles } from '../rig/node-constraint.ts'
import { type Skeleton, subtreeEndsOf } from '../rig/skeleton.ts'
import { restMatricesInFile, surfaceOf } from '../rig/surface.ts'
import type { Assets } from './assets.ts'
import type { Rebuilding } from './build.ts'
import { builtAnimations } from './built-animations.ts'
import { builtPatches } from './built-patches.ts'
import type { BuiltNode } from './document.ts'

export function builtModel(file: Model, nodes: readonly BuiltNode[], assets: Assets): Model {
  const indexOf = new Map(nodes.map(({ id }, index) => [id, index]))
  const parents = Int32Array.from(nodes, ({ parent }) => indexOf.get(parent ?? -1) ?? -1)
  const restLocals = new Float64Array(nodes.length * LOCAL_SIZE)
  for (const [index, { local }] of nodes.entries()) restLocals.set(local, index * LOCAL_SIZE)
  const skeleton: Skeleton = {
    names: nodes.map(({ name }) => name),
    parents,
    subtreeEnds: subtreeEndsOf(parents),
    restLocals,
    joints: [...nodes.keys()].filter((index) => nodes[index].kind !== 'other'),
  }
  const [before, after] = [file.skeleton, skeleton].map(restMatricesInFile)
  const rebuilding: Rebuilding = {
    file,
    nodes,
    skeleton,
    indexOf,
    restBefore: (id) => matrixAt(before, id < 0 ? file.skeleton.parents.length : id),
    restAfter: (index) => matrixAt(after, index < 0 ? nodes.length : index),
  }
  const patches = builtPatches(rebuilding, assets)
  const humanoid = [...file.humanoid].flatMap(([role, id]) => {
    const index = indexOf.get(id)
    return index === undefined ? [] : [[role, index] as const]
  })
  const expressions = file.expressions.map((expression) => ({
    ...expression,
    binds: expression.binds.flatMap((bind) => {
      const node = indexOf.get(bind.node)
      return node === undefined ? [] : { ...bind, node }
    }),
  }))
  const constraints = file.constraints.flatMap((constraint) => {
    const [node, source] = [indexOf.get(constraint.node), indexOf.get(constraint.source)]
    return node === undefined || source === undefined ? [] : { ...constraint, node, source }
  })
  return {
    ...file,
    expressions,
    constraints: withoutCircles(constraints, skeleton),
    skeleton,
    fileNodes: Int32Array.from(nodes, ({ id }) => file.fileNodes[id] ?? -1),
    animations: builtAnimations(rebuilding),
    patches,
    surface: surfaceOf(skeleton, patches),
    humanoid: new Map(humanoid),
  }
}
