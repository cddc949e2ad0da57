// Locks on a clip whose last pose is its first.
import { vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Actor, Pin, ProjectDocument } from '../../document/document.ts'
import { placeAt } from '../../evaluate/fastening.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { endOf } from '../../rig/rig.ts'
import { sceneOf } from '../clip-edits/channels.ts'
import { withEasesInside } from '../clip-edits/close-loop.ts'

const SAME_PLACE_METRES = 0.005

/** How far the actor goes in a lap, or null if its legs do not end as they began. */
export function lapTravelOf(document: ProjectDocument, actor: Actor, seconds: number, assets: Assets): Vec3 | null {
  const scene = sceneOf(document, assets)
  const evaluator = scene.actorNamed(actor.name)
  const nodes = actor.rig.chains.flatMap((chain) => (chain.type === 'leg' ? [chain.joints[0], endOf(chain)] : []))
  const [first, last] = [0, seconds].map((time) => {
    scene.evaluateActor(evaluator, time)
    return nodes.map((node) => evaluator.pose.positionOf(node, newVec3()))
  })
  const moves = first.map((place, i) => vec3.subtract(newVec3(), last[i], place) as Vec3)
  const travel = moves[0].with(1, 0) as Vec3
  return moves.every((move) => vec3.distance(move, travel) < SAME_PLACE_METRES) ? travel : null
}

/** One pin within the clip, or two that meet at its seam. */
export function wrappedRound(pin: Pin, seconds: number, travel: Vec3): Pin[] {
  const position = vec3.subtract(newVec3(), placeAt(pin, seconds), travel) as Vec3
  const rest = { ...pin, from: 0, to: Math.min(pin.to - seconds, pin.from), position }
  return (pin.to <= seconds ? [pin] : [rest, { ...pin, to: seconds }]).map((piece) => withEasesInside(piece, seconds))
}
