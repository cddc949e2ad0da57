import { vec3 } from 'gl-matrix'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { actorOf, partOf } from '../document/queries.ts'
import { newQuat, turnBetween } from '../math/geometry.ts'
import type { Placement } from '../math/types.ts'

/** Turns or scales an actor at home. The travel of its closed loops is stored in metres, and goes along. */
export function placeFile(draft: ProjectDocument, { name, fileToScene: old }: Actor, fileToScene: Placement): void {
  const actor = Object.assign(actorOf(draft, name), { fileToScene })
  const turn = turnBetween(newQuat(), old.rotation, fileToScene.rotation)
  for (const edit of draft.clips.flatMap((clip) => partOf(clip, actor).baseEdits ?? []))
    if (edit.kind === 'loop')
      vec3.scale(edit.travel, vec3.transformQuat(edit.travel, edit.travel, turn), fileToScene.scale / old.scale)
}
