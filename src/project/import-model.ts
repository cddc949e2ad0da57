import { vec3 } from 'gl-matrix'
import type { autoRig } from '../autorig/auto-rig.ts'
import type { Assets } from '../document/assets.ts'
import { buildOfFile, inSkeletonOrder } from '../document/build.ts'
import { type Actor, type BuiltNode, type Clip, PLACEHOLDER_CLIP, type ProjectDocument } from '../document/document.ts'
import { freeName } from '../document/names.ts'
import { emptyPart } from '../document/queries.ts'
import { stemOf } from '../formats/file-name.ts'
import { AFFINE_SIZE, untransformPoint } from '../math/affine.ts'
import { NO_TURN, newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { Model } from '../rig/model.ts'
import { renumberRig } from '../rig/renumber-rig.ts'
import { restMatricesInFile } from '../rig/surface.ts'
import { expressionLayersOf } from './expression-keys.ts'

const METRES_BETWEEN_ACTORS = 1.5

export interface ModelFile {
  fileName: string
  /** For one of several images, a file's name for them all. */
  setName?: string
  glb: Uint8Array
  model: Model
  rigging: ReturnType<typeof autoRig>
}

export function documentOfModel(file: ModelFile, assets: Assets): ProjectDocument {
  const document = withModel({ name: stemOf(file.fileName), actors: [], clips: [], currentClip: '' }, file, assets)
  const clips = document.clips.length > 0 ? document.clips : [{ name: PLACEHOLDER_CLIP, parts: [] }]
  return { ...document, clips, currentClip: clips[0].name }
}

/** Rigs the model and stands it beside the other actors. Each of its animations becomes a clip. */
export function withModel(
  document: ProjectDocument,
  { fileName, glb, model, rigging }: ModelFile,
  assets: Assets,
): ProjectDocument {
  const { fileToScene, warnings } = rigging
  const home: Vec3 = [Math.max(0, ...document.actors.map((other) => other.home[0] + METRES_BETWEEN_ACTORS)), 0, 0]
  const actor: Actor = {
    name: freeName(document.actors, stemOf(fileName)),
    prop: null,
    isGround: false,
    follows: [],
    model: assets.addModel(glb, model),
    ...withEnds(rigging, model),
    fileToScene: { ...fileToScene, position: vec3.add(newVec3(), fileToScene.position, home) as Vec3 },
    home,
    warnings: [...model.warnings, ...warnings],
  }
  const clips: Clip[] = [...document.clips]
  for (const [index, animation] of model.animations.entries()) {
    const part = { ...emptyPart(actor.name, index), layers: expressionLayersOf(animation) }
    clips.push({ name: freeName(clips, animation.name), parts: [part] })
  }
  return { ...document, actors: [...document.actors, actor], clips }
}

/** Puts into the skeleton the joints that finish limbs with no hand or foot. */
export function withEnds({ rig, addedEnds }: ReturnType<typeof autoRig>, model: Model): Pick<Actor, 'rig' | 'build'> {
  if (addedEnds.length === 0) return { rig, build: null }
  const rest = restMatricesInFile(model.skeleton)
  const ends = addedEnds.map(({ name, parent, positionInFile }, k): BuiltNode => {
    const local = [...untransformPoint(newVec3(), positionInFile, rest, parent * AFFINE_SIZE), ...NO_TURN, 1, 1, 1]
    return { id: model.skeleton.names.length + k, name, parent, local, kind: 'end', shape: 'none', weights: [] }
  })
  const build = inSkeletonOrder([...buildOfFile(model), ...ends])
  const indices = new Map(build.map(({ id }, index) => [id, index]))
  return { rig: renumberRig(rig, (id) => indices.get(id)), build }
}
