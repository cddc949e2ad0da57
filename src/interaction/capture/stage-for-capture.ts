import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import type { Stage } from '../stage.ts'
import type { CapturedBody } from './captured-body.ts'
import { EYES_TO_NECK, yawOf } from './performer.ts'

/** How far the character's face is kept behind the person's eyes, so that it does not hide the room. */
const FACE_CLEARANCE_METRES = 0.03

const inScene = newVec3()
const inRoom = newVec3()

/** Turns the character, where it stands, to face the person. Or brings it to their size, and stands it where they do. */
export function placeStage(stage: Stage, { performer, figure, actorSpace, poses }: CapturedBody): void {
  const facing = performer.yawRadians - yawOf(actorSpace.rotation)
  if (performer.isMirror) {
    stage.stand(actorSpace.origin, stage.pointToRoom(inRoom, actorSpace.origin), facing, stage.scale)
    return
  }
  const { bodyScale } = poses.shown
  vec3.copy(inScene, figure.head)
  inScene[2] += Math.max(figure.faceMetres - (EYES_TO_NECK[2] - FACE_CLEARANCE_METRES) * bodyScale, 0)
  actorSpace.toScene('position', inScene)
  stage.stand(inScene, performer.originInRoom, facing + Math.PI, 1 / bodyScale)
}
