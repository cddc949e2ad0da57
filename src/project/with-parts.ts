// Several files as one actor, and files as parts of an actor that is already there.
import { rebuild } from '../commands/build/rebuild.ts'
import { runCommands } from '../commands/run.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
import { affineOfPlacement } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { matrixAt, product } from '../math/matrix.ts'
import { type ModelFile, withModel } from './import-model.ts'
import { laidBeside, laidOut } from './part-layout.ts'

/** The files' meshes join an actor. Their skeletons and clips stay behind. */
export function withParts(
  document: ProjectDocument,
  actorName: string,
  files: readonly ModelFile[],
  assets: Assets,
): ProjectDocument {
  return joined(document, actorName, laidBeside(files, actorOf(document, actorName), assets), assets)
}

/** One model, or some images. `start` makes the actor of one file, and the others become its parts. */
export function withActorOf(
  files: readonly ModelFile[],
  start: (first: ModelFile) => ProjectDocument,
  assets: Assets,
): ProjectDocument {
  if (files.length === 1) return start(files[0])
  const [first, ...others] = laidOut(files)
  // The image is moved within its file, whose origin stays under the puppet's feet for an engine to stand it on.
  const { fileToScene } = first.rigging
  const rigging = { ...first.rigging, fileToScene: { ...fileToScene, position: newVec3(), scale: 1 } }
  const started = start({ ...first, fileName: first.setName ?? first.fileName, rigging })
  const actor = started.actors[started.actors.length - 1]
  const placed = rebuild(started, actor, assets, ({ nodes: [image] }) => {
    image.inScene = product(image.inScene, matrixAt(affineOfPlacement(fileToScene), 0))
  })
  return joined(placed, actor.name, others, assets)
}

function joined(document: ProjectDocument, actor: string, files: ModelFile[], assets: Assets): ProjectDocument {
  const { home } = actorOf(document, actor)
  return files.reduce((before, file) => {
    const both = { ...withModel(before, file, assets), clips: before.clips }
    const from = both.actors[both.actors.length - 1].name
    const placed = runCommands(both, [{ do: 'setActor', actor: from, home }], assets)
    return runCommands(placed, [{ do: 'addParts', actor, from }], assets)
  }, document)
}
