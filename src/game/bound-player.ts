import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { parseOrExplain } from '../document/fields.ts'
import { boneOf, type MotionLayer, motionLayerField } from '../document/motion-layer.ts'
import { findNamed } from '../document/names.ts'
import { durationOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { checkTime, createPlayer, type Player } from '../evaluate/player.ts'
import { SprungScene } from '../evaluate/sprung-scene.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { clamp, smoothstep } from '../math/scalar.ts'
import { Puppet } from './puppet.ts'
import type { SceneObject } from './scene-object.ts'
import { WorldHolds } from './world-holds.ts'

/** A player that poses a character in a game's scene. Its times are the game's clock, and its places the world's. */
export interface BoundPlayer extends Player {
  /** Starts a clip at `time`, fading from the pose that is shown. */
  play(clip: string, time: number, options?: PlayOptions): void
  hold(control: string, position: Numbers, rotation?: Numbers): void
  jointPosition<Out extends number[] | ThreeVector>(joint: string, out: Out): Out
}

/** A Vector3 or a Quaternion, which is what a game has to hand. */
interface ThreeVector {
  toArray(out: number[]): number[]
  fromArray(numbers: ArrayLike<number>, offset: number): unknown
}
type Numbers = ArrayLike<number> | ThreeVector

const isThreeVector = (given: unknown): given is ThreeVector => typeof (given as ThreeVector)?.fromArray === 'function'
const isThreeQuaternion = (given: ThreeVector): boolean => 'w' in given
const [heldPlace, heldTurn] = [newVec3(), newQuat()]

/** The numbers of three's own kinds hold until the next call with one of that kind. */
function numbersOf(given: Numbers): ArrayLike<number> {
  return isThreeVector(given) ? given.toArray(isThreeQuaternion(given) ? heldTurn : heldPlace) : given
}

export interface PlayOptions {
  /** True by default. A clip that does not loop holds its last pose. */
  loop?: boolean
  /** 0.2 by default. */
  fadeSeconds?: number
}

interface ReadyClip {
  player: Player
  evaluator: ActorEvaluator
  duration: number
}

/** Outside its ends, where its pins would let go, a clip is carried along with the game's clock, and so stands still. */
function lapStartAt(time: number, start: number, duration: number, loop: boolean): number {
  if (time <= start) return time
  if (loop && duration > 0) return start + Math.floor((time - start) / duration) * duration
  return Math.max(start, time - duration)
}

export function bindPlayer(
  character: SceneObject,
  actor: Actor,
  document: ProjectDocument,
  assets: Assets,
): BoundPlayer {
  const model = assets.modelOf(actor)
  const puppet = new Puppet(character, actor, model)
  const holds = new WorldHolds(puppet.fileRoot, actor.fileToScene)
  const nodes = new Map(model.skeleton.names.map((name, node) => [name, node]))
  const readyClips = new Map<string, ReadyClip>()
  const ready = (name: string): ReadyClip =>
    remembered(readyClips, name, () => {
      const clip = findNamed(document.clips, name, 'clip')
      const scene = new SprungScene(document, clip, assets)
      const evaluator = scene.actorNamed(actor.name)
      return { evaluator, player: createPlayer(scene, evaluator), duration: durationOf(clip, document, assets) }
    })

  let playing = { clip: ready(document.currentClip), start: 0, loop: true, fadeSeconds: 0 }
  let links: { layer: MotionLayer; node: number; time: number }[] = []
  /** The game's time at the start of the lap for which the links were last placed in the clip. */
  let linkedLapStart: number | null = null
  let lastTime: number | null = null

  const placeLinks = (lapStart: number): void => {
    playing.clip.evaluator.resetLinks()
    for (const { layer, time } of links) playing.clip.evaluator.linkLayer(layer, time - lapStart)
    linkedLapStart = lapStart
  }

  return {
    play(clip, time, { loop = true, fadeSeconds = 0.2 } = {}) {
      checkTime(time)
      checkTime(fadeSeconds)
      playing = { clip: ready(clip), start: time, loop, fadeSeconds: lastTime === null ? 0 : fadeSeconds }
      linkedLapStart = null
      puppet.beginFade()
    },
    evaluate(time) {
      checkTime(time)
      const { clip, start, loop, fadeSeconds } = playing
      const lapStart = lapStartAt(time, start, clip.duration, loop)
      if (linkedLapStart === null || (links.length > 0 && lapStart !== linkedLapStart)) placeLinks(lapStart)
      holds.applyTo(clip.player)
      clip.player.evaluate(clamp(time - lapStart, 0, clip.duration))
      puppet.show(clip.evaluator, fadeSeconds > 0 ? smoothstep(start, start + fadeSeconds, time) : 1)
      lastTime = time
    },
    hold(control, place, turn) {
      const position = numbersOf(place)
      const rotation = turn && numbersOf(turn)
      // The clip's own player says what is wrong with a hold.
      playing.clip.player.hold(control, position, rotation)
      holds.hold(control, position, rotation)
    },
    release(control) {
      for (const { player } of readyClips.values()) player.release(control)
      holds.release(control)
    },
    linkLayer(file, time) {
      checkTime(time)
      const layer = parseOrExplain(motionLayerField, file, 'The motion layer')
      links.push({ layer, time, node: boneOf(layer, actor.rig, model.skeleton) })
      // A game may link for hours, so those that another has wholly taken over from are forgotten.
      const now = lastTime ?? Number.NEGATIVE_INFINITY
      const fadedIn = links.filter((link) => link.time + link.layer.blendTime <= now)
      links = links.filter((link) => !fadedIn.some((later) => later.node === link.node && later.time > link.time))
      linkedLapStart = null
    },
    unlinkLayers() {
      links = []
      linkedLapStart = null
    },
    jointPosition(joint, out) {
      const object = puppet.objectOf(nodes.get(joint) ?? -1)
      if (!object) throw new Error(`There is no joint "${joint}" in the character's file.`)
      object.updateWorldMatrix(true, false)
      if (isThreeVector(out)) out.fromArray(object.matrixWorld.elements, 12)
      else for (let axis = 0; axis < 3; axis++) out[axis] = object.matrixWorld.elements[12 + axis]
      return out
    },
  }
}
