// Motion layers as they are played: for each bone, the sum of what is linked to it, with later ones taking over.
import { quat, vec3 } from 'gl-matrix'
import { sampleKeys } from '../curves/key-curve.ts'
import { indexAtOrBefore, type Key } from '../curves/keys.ts'
import { AXES, type MotionLayer, playedKeys } from '../document/motion-layer.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { smoothstep } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { RigidSpace } from './space.ts'

interface Link {
  time: number
  layer: MotionLayer
  /** Three of translation and three of rotation. One with no keys is zero. */
  curves: { keys: Key[]; scale: number }[]
}

const compiledCurves = new WeakMap<MotionLayer, Link['curves']>()
const offsets = [0, 0, 0, 0, 0, 0]
const sampled = [0]
const move = newVec3()
const turn = newQuat()

function curvesOf({ translation, rotation, translationScale, rotationScale }: MotionLayer): Link['curves'] {
  return [translation, rotation].flatMap((part) =>
    AXES.map((axis, i) => ({
      keys: playedKeys(part[axis] ?? []),
      scale: (part === translation ? translationScale : rotationScale)[i],
    })),
  )
}

function linkOf(layer: MotionLayer, time: number): Link {
  return { time, layer, curves: remembered(compiledCurves, layer, () => curvesOf(layer)) }
}

export class MotionLayers {
  private readonly linksByNode = new Map<number, Link[]>()
  private previewed: { node: number; links: Link[]; seconds: number } | null = null

  link(node: number, layer: MotionLayer, time: number): void {
    const links = remembered(this.linksByNode, node, () => [])
    links.splice(indexAtOrBefore(links, time) + 1, 0, linkOf(layer, time))
  }

  /** Shows a layer some seconds into itself, whatever the time, in place of the node's links. */
  preview(node: number, layer: MotionLayer, seconds: number): void {
    this.previewed = { node, links: [linkOf(layer, 0)], seconds }
  }

  endPreview(): void {
    this.previewed = null
  }

  clear(): void {
    this.linksByNode.clear()
  }

  moves(node: number): boolean {
    return (this.linksByNode.size > 0 && this.linksByNode.has(node)) || this.previewed?.node === node
  }

  /** Adds a node's offsets, which are in the actor's axes, to a position and a turn in the scene's. */
  apply(node: number, time: number, actorSpace: RigidSpace, positionInScene: Vec3, turnInScene: Quat): void {
    const previewed = this.previewed?.node === node ? this.previewed : null
    const links = previewed ? previewed.links : this.linksByNode.get(node)
    if (!links) return
    sumOffsets(links, previewed ? previewed.seconds : time)
    vec3.transformQuat(move, vec3.set(move, offsets[0], offsets[1], offsets[2]), actorSpace.rotation)
    vec3.add(positionInScene, positionInScene, move)
    quat.fromEuler(turn, offsets[3], offsets[4], offsets[5], 'zyx')
    vec3.transformQuat(turn, turn, actorSpace.rotation)
    quat.multiply(turnInScene, turn, turnInScene)
  }
}

const fadeOf = ({ time: start, layer }: Link, time: number): number =>
  layer.blendTime > 0 ? smoothstep(start, start + layer.blendTime, time) : 1

function sumOffsets(links: readonly Link[], time: number): void {
  const last = indexAtOrBefore(links, time)
  let first = Math.max(last, 0)
  while (first > 0 && fadeOf(links[first], time) < 1) first--
  offsets.fill(0)
  for (let index = first; index <= last; index++) {
    const link = links[index]
    const fade = fadeOf(link, time)
    for (let i = 0; i < offsets.length; i++) {
      const { keys, scale } = link.curves[i]
      sampled[0] = 0
      if (keys.length > 0) sampleKeys(keys, (time - link.time) * link.layer.playRate, sampled)
      offsets[i] += (sampled[0] * scale - offsets[i]) * fade
    }
  }
}
