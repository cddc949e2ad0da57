import { quat } from 'gl-matrix'
import { FileFault, quoted } from '../file-fault.ts'
import { readBindPose } from './bind-pose.ts'
import { type Conversion, finiteFloats } from './conversion.ts'
import type { SceneNode } from './nodes.ts'
import type { FbxObject } from './objects.ts'
import { sampleCount, sampleTimes } from './sample-times.ts'
import { type Clock, Take } from './take.ts'
import { type Track, tracksOf } from './tracks.ts'

/** Beyond the file's own keys. Two that are a day apart can ask for millions of frames, on thousands of nodes. */
const MOST_FILLED_NUMBERS = 20_000_000
const MOST_TAKES_TIMES_NODES = 1_000_000
const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const

interface Clip {
  take: Take
  tracks: (Track & { node: SceneNode })[]
}

/** Adds each take that moves something as an animation, which starts at zero. */
export function addAnimations(
  { builder, warnings }: Conversion,
  objects: readonly FbxObject[],
  nodes: readonly SceneNode[],
  clock: Clock,
): void {
  const clips = clipsOf(objects, nodes, clock)
  restInBindPose(clips, objects, nodes)
  checkSize(clips)
  const inputs = new Map<string, number>()
  for (const { take, tracks } of clips) {
    const samplers = tracks.map((track) => {
      const { times, values } = keysOf(track, sampleTimes(track, take))
      const seconds = Float32Array.from(times, (time) => time - take.start)
      const key = new Uint32Array(seconds.buffer).join()
      if (!inputs.has(key)) inputs.set(key, builder.addAccessor(seconds, 'SCALAR', { bounds: true }))
      const output = builder.addAccessor(finiteFloats(values.flat(), `take ${quoted(take.name)}`), TYPES[track.path])
      return { input: inputs.get(key), output }
    })
    const channels = tracks.map(({ node, path }, sampler) => ({ sampler, target: { node: node.index, path } }))
    builder.add('animations', { name: take.name, channels, samplers })
    if (take.hasUnreadLayers) {
      warnings.add(`Only the base layer of take ${quoted(take.name)} plays. Merge its layers before you export.`)
    }
  }
}

function clipsOf(objects: readonly FbxObject[], nodes: readonly SceneNode[], clock: Clock): Clip[] {
  const stacks = objects.filter(({ type }) => type === 'AnimationStack')
  if (stacks.length * nodes.length > MOST_TAKES_TIMES_NODES) {
    throw new FileFault(`it has ${stacks.length} takes of ${nodes.length} nodes, which is over the limit`)
  }
  return stacks.flatMap((stack) => {
    const take = new Take(stack, clock)
    const tracks =
      take.keyCount === 0 ? [] : nodes.flatMap((node) => tracksOf(node, take).map((track) => ({ ...track, node })))
    return tracks.some(({ curves }) => curves.length > 0) ? { take, tracks } : []
  })
}

/**
 * What a take moves was saved at whichever frame was showing, and mid-stride is no rest pose, so it rests as it was
 * bound. A take that does not key it keeps a track that holds the saved value. Other tracks with no curves are dropped.
 */
function restInBindPose(clips: readonly Clip[], objects: readonly FbxObject[], nodes: readonly SceneNode[]): void {
  const bindPose = readBindPose(objects, nodes)
  const moved = new Set<string>()
  for (const { node, path, curves } of clips.flatMap(({ tracks }) => tracks)) {
    const local = bindPose.get(node)
    if (!local || curves.length === 0 || path === 'weights') continue
    node.json[path] = local[path]
    moved.add(`${node.index} ${path}`)
  }
  for (const clip of clips) {
    clip.tracks = clip.tracks.filter(
      ({ node, path, curves }) => curves.length > 0 || moved.has(`${node.index} ${path}`),
    )
  }
}

function checkSize(clips: readonly Clip[]): void {
  let spareNumbers = clips.reduce((count, { take }) => count + 4 * take.keyCount, MOST_FILLED_NUMBERS)
  for (const { take, tracks } of clips) {
    for (const track of tracks) {
      spareNumbers -= sampleCount(track, take) * track.valuesAt(take.start).length
      if (spareNumbers < 0) throw new FileFault('its takes are too long for the number of joints that they move')
    }
  }
}

/** A track that never changes keeps only its ends. */
function keysOf({ path, valuesAt }: Track, times: number[]): { times: number[]; values: number[][] } {
  const values = times.map(valuesAt)
  for (let key = 1; path === 'rotation' && key < values.length; key++) {
    if (quat.dot(values[key - 1], values[key]) < 0) quat.scale(values[key], values[key], -1)
  }
  const [first] = values
  const isStill = times.length > 2 && values.every((value) => value.every((part, at) => part === first[at]))
  return isStill ? { times: [times[0], times[times.length - 1]], values: [first, first] } : { times, values }
}
