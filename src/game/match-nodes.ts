import type { Actor } from '../document/document.ts'
import type { Model } from '../rig/model.ts'
import { patchesOf } from '../rig/surface.ts'
import type { SceneObject } from './scene-object.ts'

/** three's loader drops punctuation from a name, and keeps the file's own here. */
const nameInFile = ({ userData, name }: SceneObject): string => String(userData.name ?? name)

/** The loader numbers repeated names in its own way, so those are told apart by their place in the hierarchy. */
const withoutSuffix = (name: string): string => name.replace(/_\d+$/, '')

function descendantsOf({ children }: SceneObject): SceneObject[] {
  return children.flatMap((child) => [child, ...descendantsOf(child)])
}

/** For each node of an actor's skeleton, its object under `character`, where it has one. Every joint must. */
export function matchNodes(character: SceneObject, actor: Actor, model: Model): (SceneObject | undefined)[] {
  const { names, parents, joints } = model.skeleton
  const objects: (SceneObject | undefined)[] = []
  const taken = new Set<SceneObject | undefined>()
  for (const [node, name] of names.entries()) {
    if (actor.build?.[node].kind === 'end') continue
    const candidates = parents[node] < 0 ? descendantsOf(character) : (objects[parents[node]]?.children ?? [])
    const free = candidates.filter((object) => !taken.has(object))
    const isUnnamedTwin = (object: SceneObject): boolean =>
      object.userData.name === undefined && (patchesOf(model, node).length > 0 || !('geometry' in object))
    objects[node] =
      free.find((object) => nameInFile(object) === name) ??
      free.find((object) => nameInFile(object) === withoutSuffix(name)) ??
      (/^Node \d+/.test(name) ? free.find(isUnnamedTwin) : undefined)
    taken.add(objects[node])
    if (!objects[node] && joints.includes(node)) {
      throw new Error(`This object has no joint "${name}" where ${actor.name} has. Bind the whole scene of its GLB.`)
    }
  }
  return objects
}
