// Each click or pinch adds a joint under the selected one, inside the mesh.

import { vec3 } from 'gl-matrix'
import type { Actor } from '../../document/document.ts'
import { boundsIn, statureIn } from '../../editor/actor-size.ts'
import type { Editor } from '../../editor/editor.ts'
import type { Studio } from '../../editor/studio.ts'
import { newVec3, Z_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { Mirror } from '../../rig/mirror.ts'
import { pointOnPlane } from '../ray.ts'
import { isRightOnKnob, jointOffer } from './joint-drag.ts'
import { skinAt } from './skin-probe.ts'
import type { Reach, Tool } from './tool.ts'

/** A hand draws in the air this far from the middle of an actor, in its sizes. Further out, it moves the stage. */
const DRAWING_ROOM = 0.75

interface Spot {
  actor: Actor
  point: Vec3
  isNear: boolean
}

export function boneTool({ editor, rigging }: Studio): Tool {
  return {
    offerAt(reach) {
      if (reach.handle && isRightOnKnob(reach)) return jointOffer(editor, reach.handle, reach)
      const parent = rigging.selectedJoint
      const spot = spotInMesh(editor, reach) ?? spotInAir(editor, rigging.actor, reach, parent?.position)
      if (!spot) return null
      const { actor, point, isNear } = spot
      if (actor.rig.isFlat) point[2] = actor.home[2]
      const { project, isMirrored } = editor.state
      return {
        point,
        isNear,
        click: () => rigging.drawJoint(actor, point),
        draw(pen) {
          pen.dot(point, 0.7, 'accent')
          if (parent?.actor === actor.name) pen.line(parent.position, point, 'accent')
          if (isMirrored) pen.dot(Mirror.of(project.assets.modelOf(actor), actor).reflect(point), 0.5, 'quietText')
        },
      }
    },
  }
}

function spotInMesh(editor: Editor, reach: Reach): Spot | null {
  const hit = skinAt(editor, reach)
  if (!hit) return null
  const { probe, isNear } = hit
  const { actor } = probe.evaluator
  if (reach.point && isNear)
    return { actor, isNear, point: actor.rig.isFlat ? [...reach.point] : probe.inside(reach.point, hit) }
  if (reach.point && isBeside(editor, actor, reach.point)) return null
  return { actor, isNear, point: (reach.ray && probe.middleAlong(reach.ray)) ?? hit.point }
}

/** At the hand, or for a mouse, as deep as the joint before. */
function spotInAir(editor: Editor, actor: Actor, { point, ray }: Reach, before = actor.home): Spot | null {
  if (point) return isBeside(editor, actor, point) ? { actor, point: [...point], isNear: true } : null
  if (!ray) return null
  const normal = actor.rig.isFlat ? Z_AXIS : vec3.normalize(newVec3(), [ray.direction[0], 0, ray.direction[2]])
  const met = pointOnPlane(ray, before, normal as Vec3)
  return met && { actor, point: met, isNear: false }
}

function isBeside({ state }: Editor, actor: Actor, point: Readonly<Vec3>): boolean {
  return (
    vec3.distance(point, boundsIn(state, actor).centre) <= DRAWING_ROOM * Math.max(statureIn(state, actor).extent, 1)
  )
}
