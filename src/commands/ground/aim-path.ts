// A motion goes whichever way it was captured, and seldom the way that the ground lies.
import { quat } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import { keyTracksOf, spansOf } from '../../document/queries.ts'
import type { Ground } from '../../ground/ground.ts'
import { NO_TURN, newQuat, newVec3 } from '../../math/geometry.ts'
import type { Quat, Vec3 } from '../../math/types.ts'
import { centreOf, offset, sum, turned } from '../../math/vectors.ts'
import { sceneOf, secondsOf } from '../clip-edits/channels.ts'
import { currentPartOf } from '../context.ts'
import { withChannelKeyed } from '../key-layers.ts'

const MOMENTS = 16
const HEADINGS = 72
/** Of the path: how much more must be on the ground for a turn to be worth making. */
const LEAST_GAIN = 0.4
/** In leg lengths, to each side of a foot. It keeps the path off the edge. */
const MARGIN = 0.25

interface Aim {
  position: Vec3
  rotation: Quat
  /** Of the path, that is on the ground. */
  share: number
}

/** Keys the root so that the path lies along the ground, unless it does already or the animator has placed it. */
export function withPathAimed(document: ProjectDocument, actor: Actor, assets: Assets): ProjectDocument {
  const part = currentPartOf(document, actor)
  const placings = [...keyTracksOf(part), ...spansOf(part), ...part.unkeyed, ...actor.follows]
  if (part.pins.length > 0 || placings.some(({ control }) => control === 'root')) return document
  const seconds = secondsOf(document, assets)
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const legs = evaluator.chains.filter(({ chain }) => chain.type === 'leg')
  const margin = MARGIN * legs[0].measureReach()
  const path = Array.from({ length: MOMENTS }, (_, moment) => {
    scene.evaluateWithControls((seconds * moment) / (MOMENTS - 1))
    const place = offset(actor.home, evaluator.pose.positionOf(legs[moment % legs.length].aim.end.node, newVec3()))
    return [-margin, 0, margin].flatMap((aside) => [sum(place, [aside, 0, 0]), sum(place, [0, 0, aside])])
  }).flat()
  const ground = evaluator.ground()
  const middle = centreOf(path)
  const aimOf = (position: Vec3, rotation: Quat): Aim => ({
    position,
    rotation,
    share: shareOn(ground, path, position, rotation),
  })
  const bestOf = (positionFor: (rotation: Quat) => Vec3): Aim =>
    headings()
      .map((rotation) => aimOf(positionFor(rotation), rotation))
      .reduce((best, aim) => (aim.share > best.share ? aim : best))
  const onto = (centre: Vec3): Aim =>
    bestOf((rotation) => offset(turned(middle, rotation), centre).with(1, actor.home[1]) as Vec3)

  const { share } = aimOf(actor.home, [...NO_TURN])
  if (share > 1 - LEAST_GAIN) return document
  const turning = bestOf(() => actor.home)
  // It is moved only where no turn takes it far onto the ground, and then onto the widest piece.
  const [widest] = ground.pieces.map((piece) => piece.extent()).sort((a, b) => b.metres - a.metres)
  const aim = share === 0 && turning.share < LEAST_GAIN && widest ? onto(widest.centre) : turning
  if (aim.share === 0 || (share > 0 && aim.share < share + LEAST_GAIN)) return document
  return (['position', 'rotation'] as const).reduce(
    (earlier, channel) =>
      withChannelKeyed(earlier, actor, { control: 'root', channel }, { time: 0, value: aim[channel] }, assets),
    document,
  )
}

/** The least turns come first. */
const headings = (): Quat[] =>
  Array.from({ length: HEADINGS }, (_, i) => {
    const steps = (i % 2 === 0 ? -1 : 1) * Math.ceil(i / 2)
    return quat.rotateY(newQuat(), NO_TURN, (2 * Math.PI * steps) / HEADINGS) as Quat
  })

function shareOn(ground: Ground, path: readonly Vec3[], position: Vec3, rotation: Quat): number {
  const isOn = (point: Vec3): boolean => ground.surfaceAt(sum(position, turned(point, rotation))) > 0
  return path.filter(isOn).length / path.length
}
