// Drawing a clip's two ends together.
import { vec3 } from 'gl-matrix'
import { type Ends, endTimesOf, offsetBetween, seamKeys } from '../../curves/seam.ts'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Part, Pin, ProjectDocument } from '../../document/document.ts'
import type { KeyTrack } from '../../document/key-track.ts'
import { actorOf, modeAt, switchesOf } from '../../document/queries.ts'
import { travelOfNode } from '../../evaluate/base-animation.ts'
import { easesOf } from '../../evaluate/fastening.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { statureOf } from '../../rig/stature.ts'
import { bendMode } from '../bend-mode.ts'
import { currentPartOf, editPart } from '../context.ts'
import { type ChannelOf, drivenChannelsOf, freeShareOf, sceneOf, storedValueOf, withOffsets } from './channels.ts'
import { closedLinks } from './links.ts'
import { withModeToEnd } from './one-mode.ts'

const LAYER_NAME = 'Loop'
/** In body sizes. A body that ends nearer than this to where it began has only swayed. */
const LEAST_TRAVEL = 0.12
const NEGLIGIBLE = 1e-6

interface Closing {
  actor: Actor
  seconds: number
  blendSeconds: number
  assets: Assets
}

export function withPartClosed(given: ProjectDocument, closing: Closing): ProjectDocument {
  const { actor, seconds, blendSeconds, assets } = closing
  const travel = travelOf(given, closing)
  const prepared = editPart(withModesClosed(given, closing), actor, (part) => {
    if (part.baseAnimation !== null)
      part.baseEdits = [...(part.baseEdits ?? []), { kind: 'loop', seconds, blendSeconds, travel: travel.ofHips }]
    part.links = closedLinks(currentPartOf(given, actor).links, seconds, blendSeconds, actor, assets)
    part.pins = part.pins.map((pin) => withEasesInside(pin, seconds))
    closePins(part, seconds, travel.inScene)
  })
  let document = prepared
  for (const channels of drivenChannelsOf(sceneOf(prepared, assets).actorNamed(actor.name)))
    document = withOffsets(
      document,
      actor,
      LAYER_NAME,
      seamTracks(document, channels, travel, closing),
      document === prepared,
    )
  return document
}

/** How far the root goes over the ground, the hips go from the root, and so the whole actor goes. */
function travelOf(document: ProjectDocument, { actor, seconds, assets }: Closing) {
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const [start, end] = [0, seconds].map((time) => {
    scene.evaluateWithControls(time)
    const places = ['root', 'hips'].map((control) =>
      control === 'hips' && actor.rig.hips === null
        ? newVec3()
        : storedValueOf(evaluator, { control, channel: 'position' }),
    )
    return { places, rotation: [...evaluator.actorSpace.rotation] }
  })
  const least = LEAST_TRAVEL * statureOf(assets.modelOf(actor), actor.fileToScene).extent
  const [ofRoot, ofHips] = start.places.map((place, i): Vec3 => {
    const [x, , z] = offsetBetween(place, end.places[i])
    // A prop that is moved has not gone for a walk.
    return actor.rig.hips !== null && Math.hypot(x, z) > least ? [x, 0, z] : newVec3()
  })
  const inScene = vec3.add(newVec3(), ofRoot, vec3.transformQuat(newVec3(), ofHips, start.rotation)) as Vec3
  return { ofRoot, ofHips, inScene }
}

/** Each chain ends in the modes that it began in. */
function withModesClosed(given: ProjectDocument, { actor, seconds, blendSeconds, assets }: Closing): ProjectDocument {
  let document = given
  for (const chain of actor.rig.chains) {
    const modesOf = <Kind extends 'solve' | 'bend'>(kind: Kind) =>
      [0, seconds].map((time) => modeAt(kind, switchesOf(currentPartOf(document, actor), chain.name, kind), time))
    const [solve, lastSolve] = modesOf('solve')
    if (solve !== lastSolve) document = withModeToEnd(document, actor, chain, solve, seconds - blendSeconds, assets)
    const [bend, lastBend] = modesOf('bend')
    const switched = switchesOf(currentPartOf(document, actor), chain.name, 'bend').at(-1)?.time ?? 0
    const time = Math.max(seconds - blendSeconds, (switched + seconds) / 2)
    if (bend !== lastBend)
      document = bendMode.apply(document, { actor: actor.name, chain: chain.name, mode: bend, time }, assets)
  }
  return document
}

/** At each end of the clip, a control is then either pinned or free. */
export function withEasesInside(pin: Pin, seconds: number): Pin {
  const [easeIn, easeOut] = easesOf(pin)
  const [before, after] = [pin.from, seconds - pin.to]
  return {
    ...pin,
    ...(before > 0 && before < easeIn && { easeIn: before }),
    ...(after > NEGLIGIBLE && after < easeOut && { easeOut: after }),
  }
}

/** A control that is pinned at both ends by two pins ends where it began. */
function closePins({ pins }: Part, seconds: number, travel: Vec3): void {
  for (const last of pins.filter(({ to, object }) => to > seconds - NEGLIGIBLE && !object)) {
    const first = pins.find(({ control, from, object }) => control === last.control && from === 0 && !object)
    if (!first || first === last) continue
    last.position = vec3.add(newVec3(), first.position, travel) as Vec3
    last.rotation = first.rotation && [...first.rotation]
  }
}

function seamTracks(
  document: ProjectDocument,
  channels: ChannelOf[],
  travel: ReturnType<typeof travelOf>,
  closing: Closing,
): KeyTrack[] {
  const { seconds, blendSeconds, assets } = closing
  const actor = actorOf(document, closing.actor.name)
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const rows = endTimesOf(seconds).map((time) => {
    scene.evaluateWithControls(time)
    return channels.map((ref) => storedValueOf(evaluator, ref))
  })
  return channels.flatMap((ref, i) => {
    const ends = rows.map((row) => row[i]) as Ends
    const { role, node } = evaluator.control(ref.control)
    if (ref.channel === 'position' && role !== 'shoulder') {
      const moved = offsetBetween(ends[0], ends[3]) as Vec3
      const own =
        role === 'joint' && node !== null
          ? travelOfNode(node, moved, travel.ofHips, actor, assets.modelOf(actor))
          : role === 'root'
            ? travel.ofRoot
            : travel.ofHips
      for (const end of ends.slice(2)) vec3.subtract(end, end, own ?? newVec3())
    }
    const [atStart, atEnd] = [0, seconds].map((time) => freeShareOf(evaluator, ref, time))
    if (atStart + atEnd === 0) return []
    const keys = seamKeys(ends, seconds, blendSeconds, atStart / (atStart + atEnd))
    const isNeeded = keys.some(({ value, slope = [] }) =>
      [...value.slice(0, 3), ...slope].some((number) => Math.abs(number) > 100 * NEGLIGIBLE),
    )
    return isNeeded ? [{ ...ref, keys }] : []
  })
}
