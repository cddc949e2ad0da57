import { z } from 'zod'
import { LIMITS } from '../../document/limits.ts'
import { FileFault, quoted } from '../file-fault.ts'
import { type Gltf, gltfSchema } from './schema.ts'

/** Checks the JSON where it lies, so that the fields that the schema does not know stay in it. */
export function assertGltf(json: unknown): asserts json is Gltf {
  const { asset, nodes } = (json ?? {}) as { asset?: { version?: unknown; minVersion?: unknown }; nodes?: unknown }
  const version = asset?.version
  if (typeof version !== 'string' && typeof version !== 'number') throw new FileFault('it is JSON, but not glTF')
  if (!/^2(\.|$)/.test(`${version}`)) {
    throw new FileFault(`it is glTF version ${quoted(`${version}`)}, and only version 2 can be read`)
  }
  if (typeof asset?.minVersion === 'string' && Number(asset.minVersion) > 2) {
    throw new FileFault(`it needs a reader of glTF ${quoted(asset.minVersion)}, and only 2.0 can be read`)
  }
  if (Array.isArray(nodes) && nodes.length > LIMITS.nodes) {
    throw new FileFault(`it has ${nodes.length} nodes, and the limit is ${LIMITS.nodes}`)
  }
  const issue = gltfSchema.safeParse(json).error?.issues[0]
  if (issue) throw new FileFault(`${z.core.toDotPath(issue.path).slice(0, 120)} ${describe(issue)}`)
}

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type') {
    return `is missing or is not a valid ${issue.expected === 'int' ? 'integer' : issue.expected}`
  }
  return `is not valid (${issue.message})`
}
