// The brush, and Pick Vertex. Both work on the skin as it is posed, in among the knobs.

import { vec3 } from 'gl-matrix'
import type { Studio } from '../../editor/studio.ts'
import { directionBetween, newQuat, newVec3, rotateAbout, shortestTurn, X_AXIS, Z_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { pointOf } from '../../rig/touch.ts'
import { placeOfVertex } from '../../rig/weight-table.ts'
import { dabsBetween } from '../../skin/stroke.ts'
import { radiansOff } from '../ray.ts'
import { type SkinHit, skinAt } from './skin-probe.ts'
import type { Offer, Pen, Reach, Tool, ToolDrag } from './tool.ts'

/** How near to a knob over the skin is on it: in a hand's reaches, and in radians off a ray. Joints are many, so theirs is less. */
const ON_JOINT = { reaches: 0.2, radians: 0.008 }
const ON_CONTROL = { reaches: 0.4, radians: 0.016 }

const SIDES = 32
const CIRCLE = Array.from({ length: SIDES }, (_, side) =>
  rotateAbout(newVec3(), X_AXIS, Z_AXIS, (2 * Math.PI * side) / SIDES),
)

export function paintTool(studio: Studio): Tool {
  const { weighting } = studio
  return {
    offerAt: (reach) =>
      amongKnobs(studio, reach, (hit) => {
        const { point, isNear, probe, vertex } = hit
        const { actor } = probe.evaluator
        // Made ready now, so that a press has nothing to wait for.
        weighting.paintableOf(actor)
        const { isPickingJoint, mode } = weighting.state
        if (!isPickingJoint && (mode === 'smooth' || weighting.joint?.actor === actor.name))
          return {
            point,
            isNear,
            drag: () => dragBrush(studio, hit, reach),
            draw: (pen) => drawBrush(pen, studio, hit),
          }
        const click = (): void => weighting.pickJoint(actor, vertex)
        return { point, isNear, click, draw: (pen) => pen.dot(point, 0.5, 'text') }
      }),
  }
}

export function vertexTool(studio: Studio): Tool {
  const { editor, weighting } = studio
  return {
    offerAt: (reach) =>
      amongKnobs(studio, reach, ({ point, isNear, probe, vertex }) => ({
        point,
        isNear,
        click: () => weighting.pickVertex(probe.evaluator.actor, vertex),
        draw: (pen) => pen.dot(probe.positionOf(vertex), 0.4, 'text'),
      })),
    draw(pen) {
      const { picked } = weighting
      if (!picked) return
      const { pose } = editor.evaluatorOf(picked.actor.name)
      const point = placeOfVertex(editor.state.project.assets.modelOf(picked.actor), picked.vertex, pose)
      for (const node of picked.shares.keys()) pen.line(point, pose.positionOf(node, newVec3()), 'text')
      pen.dot(point, 0.7, 'unkeyed')
    },
  }
}

/** In Pose mode a knob poses, as ever. In Rest mode a click on it selects, and a drag that begins there still paints. */
function amongKnobs({ editor, weighting }: Studio, reach: Reach, offerOn: (hit: SkinHit) => Offer): Offer | null {
  // The skin is found where it was when the pose last came to rest.
  if (weighting.live || editor.grabs.all.length > 0) return null
  const { handle } = reach
  const hit = skinAt(editor, reach)
  if (!handle || (hit && !isOnKnob(reach, hit))) return hit && offerOn(hit)
  if (editor.state.mode === 'pose') return null
  const isNear = reach.point !== null && vec3.distance(reach.point, handle.position) <= 2 * reach.metres
  const { point = [...handle.position] as Vec3, drag } = hit ? offerOn(hit) : ({} as Partial<Offer>)
  return { handle, point, isNear, drag, click: () => editor.select(handle.ref) }
}

function isOnKnob({ handle, point, ray, metres }: Reach, hit: SkinHit): boolean {
  if (!handle) return false
  const { reaches, radians } = handle.isOnJoint ? ON_JOINT : ON_CONTROL
  const apart = point ? vec3.distance(point, handle.position) : Infinity
  // A knob that stands clear of the skin is taken wherever it is the nearer.
  if (hit.isNear) return apart <= Math.max(reaches * metres, hit.metres)
  if (apart <= metres) return true
  return !ray || radiansOff(ray, handle.position) <= radians
}

function dragBrush(studio: Studio, first: SkinHit, pressed: Reach): ToolDrag {
  const { weighting } = studio
  const { probe, isNear } = first
  const brush = weighting.brushOn(probe.evaluator.actor)
  const { paint, end } = weighting.beginStroke(probe.evaluator.actor)
  let [last, origin] = [first.point, pressed.ray?.origin ?? first.point]
  let shown: SkinHit | null = first
  const hitAt = (point: Vec3): SkinHit | null => {
    if (isNear) return probe.near(point, pressed.metres)
    const direction = newVec3()
    directionBetween(direction, origin, point)
    return probe.along({ origin, direction })
  }
  paint([first])
  return {
    move(point, _turn, { ray }) {
      origin = ray?.origin ?? origin
      const hits = dabsBetween(last, point, brush).map(hitAt)
      paint(hits.filter((hit) => hit !== null))
      shown = hits[hits.length - 1]
      last = [...point]
    },
    draw: (pen) => shown && drawBrush(pen, studio, shown),
    commit: () => end(true),
    cancel: () => end(false),
  }
}

function drawBrush(pen: Pen, { editor, weighting }: Studio, hit: SkinHit): void {
  const { probe, point, normal } = hit
  const { actor } = probe.evaluator
  const { radiusMetres } = weighting.brushOn(actor)
  // Lines are drawn over the skin, where a ring would sink into it.
  const turn = shortestTurn(newQuat(), Z_AXIS, normal)
  const rim = CIRCLE.map((spoke) =>
    vec3.scaleAndAdd(newVec3(), point, vec3.transformQuat(newVec3(), spoke, turn), radiusMetres),
  ) as Vec3[]
  for (const [side, from] of rim.entries()) pen.line(from, rim[(side + 1) % rim.length], 'text')
  pen.dot(point, 0.25, 'text')
  const across = editor.state.isMirrored && weighting.paintableOf(actor).across(hit, radiusMetres)
  if (across) pen.dot(pointOf(across, probe.positionsInScene), 0.4, 'quietText')
}
