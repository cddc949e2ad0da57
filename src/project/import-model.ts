import { vec3 } from 'gl-matrix'
import { autoRig } from '../autorig/auto-rig.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, Clip, ProjectDocument } from '../document/document.ts'
import { emptyPart, freeName } from '../document/queries.ts'
import { stemOf } from '../formats/file-name.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'

const METRES_BETWEEN_ACTORS = 1.5

/** The name of the empty clip that a model with no animations starts with. */
export const PLACEHOLDER_CLIP = 'Clip'

export interface ModelFile {
  fileName: string
  glb: Uint8Array
  model: Model
}

export function documentOfModel(file: ModelFile, assets: Assets): ProjectDocument {
  const document = withModel({ name: stemOf(file.fileName), actors: [], clips: [], currentClip: '' }, file, assets)
  const clips = document.clips.length > 0 ? document.clips : [{ name: PLACEHOLDER_CLIP, parts: [] }]
  return { ...document, clips, currentClip: clips[0].name }
}

/** Rigs the model and stands it beside the other actors. Each of its animations becomes a clip. */
export function withModel(
  document: ProjectDocument,
  { fileName, glb, model }: ModelFile,
  assets: Assets,
): ProjectDocument {
  const { rig, fileToScene, warnings } = autoRig(model)
  const home: Vec3 = [Math.max(0, ...document.actors.map((other) => other.home[0] + METRES_BETWEEN_ACTORS)), 0, 0]
  const actor: Actor = {
    name: freeName(document.actors, stemOf(fileName)),
    prop: null,
    isGround: false,
    follows: [],
    model: assets.addModel(glb, model),
    build: null,
    fileToScene: { ...fileToScene, position: vec3.add(newVec3(), fileToScene.position, home) as Vec3 },
    home,
    rig,
    warnings: [...model.warnings, ...warnings],
  }
  const clips: Clip[] = [...document.clips]
  for (const [index, { name }] of model.animations.entries()) {
    clips.push({ name: freeName(clips, name), parts: [emptyPart(actor.name, index)] })
  }
  return { ...document, actors: [...document.actors, actor], clips }
}
