// Several files as one actor, and files as parts of an actor that is already there.
import { runCommands } from '../commands/run.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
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

/** `start` makes the actor of one file, and the others become its parts. */
export function withActorOf(
  files: readonly ModelFile[],
  start: (first: ModelFile) => ProjectDocument,
  assets: Assets,
): ProjectDocument {
  const [first, ...others] = laidOut(files)
  const document = start({ ...first, fileName: first.setName ?? first.fileName })
  return joined(document, document.actors[document.actors.length - 1].name, others, assets)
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
