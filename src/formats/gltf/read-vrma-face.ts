// A VRM animation plays each expression's weight as the X of a node's translation.
import { z } from 'zod'
import { LIMITS } from '../../document/limits.ts'
import type { Expression, ImportedAnimation } from '../../rig/model.ts'
import type { Hierarchy } from './hierarchy.ts'
import type { Gltf } from './schema.ts'

const byName = z
  .record(z.string().min(1).max(LIMITS.nameLength), z.object({ node: z.int() }).catch({ node: -1 }))
  .catch({})
const extension = z.object({ expressions: z.object({ preset: byName, custom: byName }) })

/** The file's expressions, which move no mesh of its own, and its animations with their weights set apart. */
export function readVrmaFace(
  json: Gltf,
  { nodesByFileNode }: Hierarchy,
  animations: readonly ImportedAnimation[],
): { expressions: Expression[]; animations: ImportedAnimation[] } | null {
  const found = extension.safeParse(json.extensions?.VRMC_vrm_animation).data?.expressions
  if (!found) return null
  const nodes = Object.entries({ ...found.custom, ...found.preset })
    .map(([name, { node }]) => ({ name, node: nodesByFileNode[node] ?? -1 }))
    .filter(({ node }) => node >= 0)
  const weightNodes = new Set(nodes.map(({ node }) => node))
  return {
    expressions: nodes.map(({ name }) => ({ name, isBinary: false, binds: [] })),
    animations: animations.map((animation) => ({
      ...animation,
      tracks: animation.tracks.filter(({ node }) => !weightNodes.has(node)),
      expressionTracks: nodes.flatMap(({ name, node }) => {
        const track = animation.tracks.find((each) => each.node === node && each.part === 'translation')
        if (!track) return []
        const { times, values, interpolation } = track
        return { name, times, values: values.filter((_, at) => at % 3 === 0), width: 1, interpolation }
      }),
    })),
  }
}
