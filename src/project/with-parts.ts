// Several files as one actor, and files as parts of an actor that is already there.
import { runCommands } from '../commands/run.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
import type { Vec3 } from '../math/types.ts'
import { boundsInScene } from '../rig/parts.ts'
import { type ModelFile, withModel } from './import-model.ts'

/** Of the width of the part that is added. */
const GAP_SHARE = 0.1

/** The files' meshes join an actor, in a row beside it. Their skeletons and clips stay behind. */
export function withParts(
  document: ProjectDocument,
  actorName: string,
  files: readonly ModelFile[],
  assets: Assets,
): ProjectDocument {
  return files.reduce((before, file) => {
    const both = { ...withModel(before, file, assets), clips: before.clips }
    const [actor, other] = [actorOf(both, actorName), both.actors[both.actors.length - 1]]
    const [{ high: edge }, { low, high }] = [boundsOf(actor, assets), boundsOf(other, assets)]
    const x = other.home[0] + edge[0] - low[0] + GAP_SHARE * (high[0] - low[0])
    const home: Vec3 = [x, actor.home[1], actor.home[2]]
    const placed = runCommands(both, [{ do: 'setActor', actor: other.name, home }], assets)
    return runCommands(placed, [{ do: 'addParts', actor: actorName, from: other.name }], assets)
  }, document)
}

/** The last actor takes the files as its other parts, and the whole row is centred on its home. */
export function withOtherParts(
  document: ProjectDocument,
  files: readonly ModelFile[],
  assets: Assets,
): ProjectDocument {
  if (files.length === 0) return document
  const joined = withParts(document, document.actors[document.actors.length - 1].name, files, assets)
  const actor = joined.actors[joined.actors.length - 1]
  const { centre } = boundsOf(actor, assets)
  const [x, y, z] = actor.fileToScene.position
  const position: Vec3 = [x + actor.home[0] - centre[0], y, z]
  return { ...joined, actors: joined.actors.with(-1, { ...actor, fileToScene: { ...actor.fileToScene, position } }) }
}

const boundsOf = (actor: Actor, assets: Assets) => boundsInScene(assets.modelOf(actor), actor.fileToScene)
