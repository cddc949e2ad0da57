// A VRM's expressions, which 0.x calls blend-shape groups, as the morph targets that they move.
import { z } from 'zod'
import { LIMITS } from '../../document/limits.ts'
import { remembered } from '../../math/remembered.ts'
import type { Expression, Morph, MorphBind } from '../../rig/model.ts'
import type { Hierarchy } from '../gltf/hierarchy.ts'
import type { Gltf } from '../gltf/schema.ts'
import { uniqueNames } from '../unique-names.ts'
import { PRESETS, PROCEDURAL } from './names.ts'

/** By what 0.x calls it, in lower case, so that one name means one face in both. */
const PRESETS_OF_VERSION_0 = new Map([
  ...PRESETS.map((preset) => [preset.toLowerCase(), preset] as const),
  ...Object.entries({ a: 'aa', i: 'ih', u: 'ou', e: 'ee', o: 'oh', joy: 'happy', sorrow: 'sad', fun: 'relaxed' }),
  ...Object.entries({ blink_l: 'blinkLeft', blink_r: 'blinkRight' }),
])
/** Many nodes can share a mesh, so a small file can ask for any number. */
const MOST_BINDS = 200_000

/** A damaged entry is left out, as the character can be posed without it. */
const soundItems = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item.nullable().catch(null))
    .catch([])
    .transform((items) => items.filter((each) => each !== null))
const isBinary = z.boolean().catch(false)
const bind = { index: z.int(), weight: z.number() }
const name = z.string().catch('')

const group = z.object({ name, presetName: name, isBinary, binds: soundItems(z.object({ mesh: z.int(), ...bind })) })
const vrm0 = z.object({ blendShapeMaster: z.object({ blendShapeGroups: soundItems(group) }) })
const override = z.enum(['block', 'blend']).optional().catch(undefined)
const expression = z.object({
  isBinary,
  morphTargetBinds: soundItems(z.object({ node: z.int(), ...bind })),
  overrideMouth: override,
  overrideBlink: override,
  overrideLookAt: override,
})
const byName = z.record(z.string(), expression.catch({ isBinary: false, morphTargetBinds: [] })).catch({})
const vrm1 = z.object({ expressions: z.object({ preset: byName, custom: byName }) })

/** Those that move a morph target. One that changes only materials is left out. */
export function readExpressions(json: Gltf, hierarchy: Hierarchy, morphs: readonly Morph[][]): Expression[] {
  const { VRMC_vrm, VRM } = json.extensions ?? {}
  const exists = ({ node, target }: MorphBind): boolean => morphs[node]?.[target] !== undefined
  const found = (VRMC_vrm ? ofVersion1(VRMC_vrm, hierarchy) : ofVersion0(VRM, hierarchy))
    .map((each) => ({ ...each, binds: each.binds.filter(exists) }))
    .filter(({ binds }) => binds.length > 0)
  const names = uniqueNames(found.map(({ name }, i) => name.slice(0, LIMITS.nameLength) || `Expression ${i + 1}`))
  return found.map((each, i) => ({ ...each, name: names[i] }))
}

function ofVersion1(extension: unknown, { nodesByFileNode }: Hierarchy): Expression[] {
  const { preset = {}, custom = {} } = vrm1.safeParse(extension).data?.expressions ?? {}
  return [...Object.entries(preset), ...Object.entries(custom)].map(([name, given]) => ({
    name,
    isBinary: given.isBinary,
    binds: given.morphTargetBinds.map(({ node, index, weight }) => ({
      node: nodesByFileNode[node],
      target: index,
      weight,
    })),
    overrides: overridesOf(name, given),
  }))
}

/** One that overrides its own kind is ignored. */
function overridesOf(name: string, given: z.infer<typeof expression>): Expression['overrides'] {
  return new Map(
    (['Mouth', 'Blink', 'LookAt'] as const).flatMap((kind) => {
      const how = given[`override${kind}`]
      return how && !PROCEDURAL[kind].includes(name) ? PROCEDURAL[kind].map((other) => [other, how] as const) : []
    }),
  )
}

/** Its binds name a mesh, and their weights go up to 100. */
function ofVersion0(extension: unknown, { nodes }: Hierarchy): Expression[] {
  const groups = vrm0.safeParse(extension).data?.blendShapeMaster.blendShapeGroups ?? []
  const nodesByMesh = new Map<number | undefined, number[]>()
  for (const [node, { mesh }] of nodes.entries()) remembered(nodesByMesh, mesh, () => []).push(node)
  let count = 0
  const isCustom = ({ presetName }: z.infer<typeof group>): boolean => /^(unknown)?$/i.test(presetName)
  return [...groups.filter((each) => !isCustom(each)), ...groups.filter(isCustom)].map((each) => {
    const { isBinary, binds } = each
    // Its name stands in for a preset that it lacks, in any letter case.
    const id = isCustom(each) ? each.name : each.presetName
    return {
      name: PRESETS_OF_VERSION_0.get(id.toLowerCase()) ?? id,
      isBinary,
      binds: binds.flatMap(({ mesh, index, weight }) => {
        const users = nodesByMesh.get(mesh) ?? []
        count += users.length
        return count > MOST_BINDS ? [] : users.map((node) => ({ node, target: index, weight: weight / 100 }))
      }),
    }
  })
}
