// Locks are right only for the motion that they were found in.
import { quat, vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, LockSample, Part, Pin, ProjectDocument } from '../../document/document.ts'
import { actorOf, controlOf, currentClipOf } from '../../document/queries.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { sceneOf } from '../clip-edits/channels.ts'
import { currentPartOf, editPart, withPartFields } from '../context.ts'
import { withoutLocks } from './locks.ts'

const PROBE_SECONDS = 0.2
const MOST_PROBES = 24
/** An edit that changes locks farther off than this changes nearer ones too. It keeps a drag in a long take quick. */
const EDIT_REACH_SECONDS = 10
const NOTICEABLE_METRES = 0.005
/** About how far a radian's turn moves the toes. */
const TOE_METRES = 0.15

export const hasStaleLocks = ({ pins }: Part): boolean => pins.some(({ isLock, wasOver }) => isLock && wasOver)

export const movesFeet = (actor: Actor, control: string, assets: Assets): boolean =>
  ['root', 'hips'].includes(control) || controlOf(actor, control, assets).chain?.type === 'leg'

/**
 * Marks the locks under which the motion has changed, and unmarks those under which it is back as it was.
 * `time` is the moment that was edited, if the change had one.
 */
export function withStaleLocksMarked(
  before: ProjectDocument,
  after: ProjectDocument,
  assets: Assets,
  time?: number,
): ProjectDocument {
  if (before.currentClip !== after.currentClip || before.actors !== after.actors) return after
  return currentClipOf(after).parts.reduce((document, part) => {
    const actor = actorOf(after, part.actor)
    const oldPart = currentPartOf(before, actor)
    // A lock is known by its place, which it keeps as keys are moved. One with a new place was made for this motion.
    const oldPins = new Map(oldPart.pins.map((pin) => [pin.position, pin]))
    const locks = part.pins.flatMap((pin) => {
      const isFar = time !== undefined && Math.max(pin.from - time, time - pin.to) > EDIT_REACH_SECONDS
      const old = pin.isLock && (pin.wasOver || !isFar) && oldPins.get(pin.position)
      return old ? { pin, old } : []
    })
    if (locks.length === 0) return document
    const [oldCauses, causes] = [oldPart, part].map((each) => causesIn(each, actor, assets))
    if (causes.length === oldCauses.length && causes.every((cause, i) => cause === oldCauses[i])) return document
    const [was, is] = [before, after].map((each) => motionUnderLocks(each, actor, assets))
    const marked = locks.map(({ pin, old }): [Pin, Pin] => {
      const probes = Math.min(Math.floor((old.to - old.from) / PROBE_SECONDS) + 2, MOST_PROBES)
      const shares = Array.from({ length: probes }, (_, probe) => probe / (probes - 1))
      const { wasOver = shares.map((share) => was(old, share)), ...unmarked } = pin
      const isSame = wasOver.every((sample) => areAlike(sample, is(pin, sample.share)))
      return [pin, isSame ? unmarked : { ...pin, wasOver }]
    })
    const replacements = new Map(marked)
    const pins = part.pins.map((pin) => replacements.get(pin) ?? pin)
    return withPartFields(document, actor, { pins })
  }, after)
}

/** All that bears on the feet, to be compared by identity, so that an edit of an arm costs nothing. */
export function causesIn({ layers, links }: Part, actor: Actor, assets: Assets): unknown[] {
  const inLayers = layers.flatMap((layer) => {
    const all: { control: string }[] = layer.kind === 'keys' ? layer.tracks : layer.spans
    const heard = all.filter(({ control }) => !layer.mask.includes(control) && movesFeet(actor, control, assets))
    return layer.isMuted || heard.length === 0 ? [] : [layer.weight, layer.fadeSeconds, ...heard]
  })
  return [...links, ...inLayers]
}

function areAlike(a: LockSample, b: LockSample): boolean {
  const radians = 2 * Math.acos(Math.min(Math.abs(quat.dot(a.rotation, b.rotation)), 1))
  const metres = [vec3.distance(a.position, b.position), radians * TOE_METRES, Math.abs(a.shortfall - b.shortfall)]
  return Math.max(...metres) < NOTICEABLE_METRES
}

function motionUnderLocks(
  given: ProjectDocument,
  actor: Actor,
  assets: Assets,
): (lock: Pin, share: number) => LockSample {
  // Solo is only a way of looking.
  const document = editPart(given, actor, ({ layers }) => {
    for (const layer of layers) layer.isSolo = false
  })
  const scenes = [document, withoutLocks(document, actor)].map((each) => sceneOf(each, assets))
  const [locked, free] = scenes.map((scene) => scene.actorNamed(actor.name))
  return ({ control, from, to }, share) => {
    const { position, rotation } = free.control(control)
    const aim = locked.chainOf(locked.control(control))?.aim
    for (const scene of scenes) scene.evaluateWithControls(from + (to - from) * share)
    const shortfall = aim ? vec3.distance(aim.target, locked.pose.positionOf(aim.end.node, newVec3())) : 0
    const rounded = (number: number): number => Number(number.toFixed(6)) + 0
    return {
      share,
      position: position.value.map(rounded) as Vec3,
      rotation: rotation.value.map(rounded) as Quat,
      shortfall: rounded(shortfall),
    }
  }
}
