// Takes the keys of replaced animations out of a file. Nothing is renumbered, as extensions may refer to anything.
import { BinaryChunk } from './binary-chunk.ts'
import type { GltfBuilder } from './gltf-builder.ts'
import { type Gltf, type GltfAccessor, type GltfAnimation, meshoptOf } from './schema.ts'

type Sampler = GltfAnimation['samplers'][number]

const accessorsOf = (samplers: readonly Sampler[]): number[] => samplers.flatMap(({ input, output }) => [input, output])
const viewsOf = ({ bufferView, sparse }: GltfAccessor): number[] =>
  [bufferView, sparse?.indices.bufferView, sparse?.values.bufferView].filter((view) => view !== undefined)

/** Drops what only the samplers that are not `kept` used, from a file that has not been added to yet. */
export function dropOldKeys(builder: GltfBuilder, kept: readonly Sampler[]): void {
  const { json, chunk } = builder
  const { accessors = [], bufferViews = [], animations = [], meshes = [] } = json
  const deadAccessors = new Set(accessorsOf(animations.flatMap(({ samplers }) => samplers)))
  const drawn = meshes
    .flatMap(({ primitives }) => primitives)
    .flatMap(({ attributes, targets = [] }) => [attributes, ...targets].flatMap(Object.values))
  for (const accessor of [...accessorsOf(kept), ...drawn]) deadAccessors.delete(accessor)
  const deadViews = new Set(accessors.flatMap((accessor, at) => (deadAccessors.has(at) ? viewsOf(accessor) : [])))
  for (const view of accessors.flatMap((accessor, at) => (deadAccessors.has(at) ? [] : viewsOf(accessor))))
    deadViews.delete(view)

  if (deadViews.size > 0) builder.chunk = repacked(json, deadViews, chunk.pieces[0])
  json.accessors = without(accessors, deadAccessors, () => ({ componentType: 5126, type: 'SCALAR', count: 1 }))
  json.bufferViews = without(bufferViews, deadViews, () => ({ buffer: 0, byteLength: 1 }))
}

/** Those at the end go, and a blank holds the place of each of the others. */
function without<Item>(items: Item[], dead: ReadonlySet<number>, blank: () => NoInfer<Item>): Item[] | undefined {
  const count = items.findLastIndex((_, at) => !dead.has(at)) + 1
  return count === 0 ? undefined : items.slice(0, count).map((item, at) => (dead.has(at) ? blank() : item))
}

/** Views may overlap, and each keeps its place within a four-byte word. */
function repacked({ bufferViews = [] }: Gltf, dead: ReadonlySet<number>, binary: Uint8Array): BinaryChunk {
  const ranges = bufferViews
    .flatMap((view, at) => (dead.has(at) ? [] : [view, meshoptOf(view) ?? []].flat()))
    .filter(({ buffer }) => buffer === 0)
    .sort((a, b) => (a.byteOffset ?? 0) - (b.byteOffset ?? 0))
  const runs: { start: number; end: number; members: typeof ranges }[] = []
  for (const range of ranges) {
    const { byteOffset = 0, byteLength } = range
    const start = byteOffset - (byteOffset % 4)
    if (!(start <= runs[runs.length - 1]?.end)) runs.push({ start, end: start, members: [] })
    const run = runs[runs.length - 1]
    run.end = Math.max(run.end, byteOffset + byteLength)
    run.members.push(range)
  }
  const chunk = new BinaryChunk()
  for (const { start, end, members } of runs) {
    const shift = chunk.append(binary.subarray(start, end)) - start
    if (shift !== 0) for (const range of members) range.byteOffset = (range.byteOffset ?? 0) + shift
  }
  return chunk
}
