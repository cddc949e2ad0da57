// VRMC_node_constraint 1.0.
import { z } from 'zod'
import type { Vec3 } from '../../math/types.ts'
import type { NodeConstraint } from '../../rig/model.ts'
import { withoutCircles } from '../../rig/node-constraint.ts'
import type { Skeleton } from '../../rig/skeleton.ts'
import { quoted } from '../file-fault.ts'
import type { Hierarchy } from '../gltf/hierarchy.ts'

/** An avatar has a few dozen. Each is played in every frame. */
const MOST_CONSTRAINTS = 200

const common = { source: z.int(), weight: z.number().min(0).max(1).default(1) }
const roll = z.object({ ...common, rollAxis: z.enum(['X', 'Y', 'Z']) })
const aim = z.object({ ...common, aimAxis: z.string().regex(/^(Positive|Negative)[XYZ]$/) })
const extension = z.object({
  specVersion: z.enum(['1.0', '1.0-beta']),
  constraint: z.union([z.object({ roll }), z.object({ aim }), z.object({ rotation: z.object(common) })]),
})

const axisNamed = (name: string): Vec3 =>
  [...'XYZ'].map((letter) => (name.endsWith(letter) ? (name.startsWith('Negative') ? -1 : 1) : 0)) as Vec3

/** One that cannot be played is left out with a warning, as the character can be posed without it. */
export function readConstraints(
  { nodes, nodesByFileNode }: Hierarchy,
  skeleton: Skeleton,
): { constraints: NodeConstraint[]; warnings: string[] } {
  const constrained = [...nodes.keys()].filter((node) => nodes[node].extensions?.VRMC_node_constraint)
  if (constrained.length > MOST_CONSTRAINTS) {
    const warning = `No VRM constraint is played: the file has ${constrained.length}, and the limit is ${MOST_CONSTRAINTS}.`
    return { constraints: [], warnings: [warning] }
  }
  const warnings: string[] = []
  const dropped = (node: number, cause: string): [] => {
    warnings.push(`The VRM constraint on ${quoted(skeleton.names[node])} is not played: ${cause}.`)
    return []
  }
  const sound = constrained.flatMap((node) => {
    const given = constraintOf(nodes[node].extensions?.VRMC_node_constraint)
    if (!given) return dropped(node, 'it is damaged, or of an unknown version')
    const source = nodesByFileNode[given.source] ?? -1
    return source < 0 ? dropped(node, 'its source is not in the scene') : { ...given, node, source }
  })
  const constraints = withoutCircles(sound, skeleton)
  for (const each of sound) if (!constraints.includes(each)) dropped(each.node, 'it depends on itself')
  return { constraints, warnings }
}

/** Its source is numbered as in the file. */
function constraintOf(value: unknown): Omit<NodeConstraint, 'node'> | undefined {
  const given = extension.safeParse(value).data?.constraint
  if (!given) return undefined
  if ('rotation' in given) return { kind: 'rotation', axis: [0, 0, 0], ...given.rotation }
  const [kind, { source, weight }, axis] =
    'roll' in given
      ? (['roll', given.roll, given.roll.rollAxis] as const)
      : (['aim', given.aim, given.aim.aimAxis] as const)
  return { kind, source, weight, axis: axisNamed(axis) }
}
