import { vec3 } from 'gl-matrix'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { actorOf, partOf } from '../document/queries.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Placement, Quat, Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { boundsInScene } from '../rig/parts.ts'
import { PoseBuffer } from '../rig/pose-buffer.ts'

/** Turns or scales an actor at home. The travel of its closed loops is stored in metres, and goes along. */
export function placeFile(draft: ProjectDocument, { name, fileToScene: old }: Actor, fileToScene: Placement): void {
  const actor = Object.assign(actorOf(draft, name), { fileToScene })
  const turn = turnBetween(newQuat(), old.rotation, fileToScene.rotation)
  for (const edit of draft.clips.flatMap((clip) => partOf(clip, actor).baseEdits ?? []))
    if (edit.kind === 'loop')
      vec3.scale(edit.travel, vec3.transformQuat(edit.travel, edit.travel, turn), fileToScene.scale / old.scale)
}

/** Centres it on its home, with its lowest point there. */
export function stoodAtHome({ home }: Actor, model: Model, rotation: Quat, scale: number): Placement {
  const turned = { position: newVec3(), rotation, scale }
  const { low, centre } = boundsInScene(
    model.surface.positionsInFile.length > 0 ? model : withJointsAsSkin(model),
    turned,
  )
  return { ...turned, position: vec3.subtract(newVec3(), home, [centre[0], low[1], centre[2]]) as Vec3 }
}

function withJointsAsSkin(model: Model): Model {
  const rest = new PoseBuffer(model.skeleton)
  const positionsInFile = Float32Array.from(model.skeleton.joints.flatMap((joint) => rest.positionOf(joint, newVec3())))
  return { ...model, surface: { ...model.surface, positionsInFile } }
}
