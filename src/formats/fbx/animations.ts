import { quat } from 'gl-matrix'
import type { Vec3 } from '../../math/types.ts'
import { FileFault, quoted } from '../gltf/file-fault.ts'
import { addTo, type Conversion, checkedName, finiteFloats } from './conversion.ts'
import type { Curve } from './curve.ts'
import { geometryOf } from './meshes.ts'
import { morphsOf } from './morphs.ts'
import type { SceneNode } from './nodes.ts'
import type { FbxObject } from './objects.ts'
import { sampleTimes } from './sample-times.ts'
import { type Animated, type Clock, Take } from './take.ts'

/** Two keys a day apart can ask for millions of frames, on each of thousands of nodes. */
const MOST_FILLED_FRAMES = 3_000_000
const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const

/** One of a node's glTF properties, and the curves that it depends on. */
interface Track {
  path: keyof typeof TYPES
  curves: Curve[]
  valuesAt(time: number): number[]
  bendsBetween(from: number, to: number, isCurved: boolean): boolean
}

/** Adds each take that moves something as an animation, which starts at zero. */
export function addAnimations(
  { builder, warnings }: Conversion,
  objects: readonly FbxObject[],
  nodes: readonly SceneNode[],
  clock: Clock,
): void {
  const takes = objects.flatMap((stack) => {
    const take = stack.type === 'AnimationStack' ? new Take(stack, clock) : undefined
    if (!take || take.isEmpty) return []
    const tracks = nodes.flatMap((node) => tracksOf(node, take).map((track) => ({ ...track, node: node.index })))
    return tracks.length > 0 ? { name: checkedName(stack), take, tracks } : []
  })
  // All the times are found first, so that too many are refused before any is worked out.
  let spareFrames = MOST_FILLED_FRAMES
  const timesOf = ({ curves, bendsBetween }: Track, take: Take): number[] => {
    spareFrames += curves.reduce((count, { times }) => count + 2 * times.length, 2)
    const times: number[] = []
    for (const time of sampleTimes(curves, take, clock.framesPerSecond, bendsBetween)) {
      if (--spareFrames < 0) throw new FileFault(`its takes need more than the limit of ${MOST_FILLED_FRAMES} frames`)
      // Keys that a GLB's floats cannot tell apart are one key.
      if (Math.fround(time - take.start) === Math.fround(times[times.length - 1] - take.start)) times.pop()
      times.push(time)
    }
    return times
  }
  const timesByTake = takes.map(({ take, tracks }) => tracks.map((track) => timesOf(track, take)))

  const inputs = new Map<string, number>()
  for (const [index, { name, take, tracks }] of takes.entries()) {
    const samplers = tracks.map((track, place) => {
      const { times, values } = keysOf(track, timesByTake[index][place])
      const seconds = Float32Array.from(times, (time) => time - take.start)
      const key = new Uint32Array(seconds.buffer).join()
      if (!inputs.has(key)) inputs.set(key, builder.addAccessor(seconds, 'SCALAR', { bounds: true }))
      const output = builder.addAccessor(finiteFloats(values.flat(), `take ${quoted(name)}`), TYPES[track.path])
      return { input: inputs.get(key), output }
    })
    const channels = tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } }))
    addTo(builder, 'animations', { name, channels, samplers })
    if (take.hasUnreadLayers) {
      warnings.add(`Only the base layer of take ${quoted(name)} plays. Bake its layers into one before you export.`)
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

function tracksOf(node: SceneNode, take: Take): Track[] {
  const { model, transform, parent } = node
  const moves = take.animated(model, 'Lcl Translation', transform.translation)
  const turns = take.animated(model, 'Lcl Rotation', transform.degrees)
  const sizes = take.animated(model, 'Lcl Scaling', transform.scaling)
  const undone = transform.ignoresParentScale ? parent : undefined
  const parentSizes = undone && take.animated(undone.model, 'Lcl Scaling', undone.transform.scaling)
  for (const curve of turns.curves) curve.takeShortTurns()
  const at = (animated: Animated, time: number): Vec3 => animated.valuesAt(time) as Vec3
  const tracks: Track[] = [
    {
      path: 'translation',
      curves: [...moves.curves, ...(transform.isOffCentre ? [...turns.curves, ...sizes.curves] : [])],
      valuesAt: (time) => transform.translationOf(at(moves, time), at(turns, time), at(sizes, time)),
      bendsBetween: (_from, _to, isCurved) => isCurved || transform.isOffCentre,
    },
    {
      path: 'rotation',
      curves: turns.curves,
      valuesAt: (time) => transform.rotationOf(at(turns, time)),
      bendsBetween: (from, to) => !isGimbalFlip(at(turns, from), at(turns, to), transform.axisOrder),
    },
    {
      path: 'scale',
      curves: [...sizes.curves, ...(parentSizes?.curves ?? [])],
      valuesAt: (time) => transform.scaleOf(at(sizes, time), at(turns, time), parentSizes && at(parentSizes, time)),
      bendsBetween: (_from, _to, isCurved) => isCurved || parentSizes !== undefined,
    },
    weightTrackOf(node, take),
  ]
  return tracks.filter(({ curves }) => curves.length > 0)
}

function weightTrackOf({ model, json }: SceneNode, take: Take): Track {
  const geometry = json.mesh === undefined ? undefined : geometryOf(model)
  const morphs = geometry ? morphsOf(geometry) : []
  const percents = morphs.map(({ channel, percent }) => take.animated(channel, 'DeformPercent', [percent]))
  return {
    path: 'weights',
    curves: percents.flatMap(({ curves }) => curves),
    valuesAt: (time) => percents.map(({ valuesAt }, morph) => valuesAt(time)[0] / morphs[morph].fullPercent),
    bendsBetween: (_from, _to, isCurved) => isCurved,
  }
}

/** As the middle angle passes 90°, the outer two jump by half a turn each, though the joint hardly moves. */
function isGimbalFlip(from: Vec3, to: Vec3, [first, middle, last]: Vec3): boolean {
  const jumps = (axis: number): boolean => Math.abs(Math.abs(to[axis] - from[axis]) - 180) < 90
  return jumps(first) && jumps(last) && Math.min(Math.abs(from[middle]), Math.abs(to[middle])) > 45
}
