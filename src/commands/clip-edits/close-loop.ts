// Drawing a clip's two ends together.
import { vec3 } from 'gl-matrix'
import type { Part, Pin, ProjectDocument } from '../../document/document.ts'
import { modeAt, switchesOf } from '../../document/queries.ts'
import { easesOf } from '../../evaluate/fastening.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { bendMode } from '../bend-mode.ts'
import { currentPartOf, editPart } from '../context.ts'
import { closingTracks } from './closing-tracks.ts'
import { closedLinks } from './links.ts'
import { withLoopTracks } from './loop-layer.ts'
import { withModeToEnd } from './one-mode.ts'
import { type Closing, travelOf } from './seams.ts'

const NEGLIGIBLE = 1e-6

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
  return withLoopTracks(prepared, actor, closingTracks(prepared, closing, travel))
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
