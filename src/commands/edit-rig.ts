import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import type { Layer } from '../document/layer.ts'
import { boneAliasesOf } from '../document/motion-layer.ts'
import { actorOf } from '../document/queries.ts'
import { checkRig } from '../rig/check-rig.ts'
import { controlsOf } from '../rig/controls.ts'
import type { Rig } from '../rig/rig.ts'
import { edit, editActor, refusingCycles } from './context.ts'

/** Changes an actor's rig, in every clip. A control that is no longer there takes its keys, takes, pins and controller with it. */
export function editRig(
  document: ProjectDocument,
  actor: Actor,
  assets: Assets,
  change: (rig: Rig) => void,
): ProjectDocument {
  const { skeleton } = assets.modelOf(actor)
  const changed = editActor(document, actor, ({ rig }) => change(rig))
  if (changed === document) return document
  const { rig } = actorOf(changed, actor.name)
  const namesOf = (each: Rig): string[] => controlsOf(each, skeleton).map(({ name }) => name)
  const left = new Set(namesOf(rig))
  const gone = new Set(namesOf(actor.rig).filter((name) => !left.has(name)))
  const isKept = ({ control }: { control: string }): boolean => !gone.has(control)
  const controllers = rig.controllers.filter(isKept)
  checkRig({ ...rig, controllers }, skeleton)
  if (gone.size === 0) return refusingCycles(changed, assets)

  const aliases = new Map(boneAliasesOf(actor.rig))
  const pruned = edit(changed, (draft) => {
    actorOf(draft, actor.name).rig.controllers = controllers
    actorOf(draft, actor.name).follows = actor.follows.filter(isKept)
    for (const part of draft.clips.flatMap(({ parts }) => parts).filter((each) => each.actor === actor.name)) {
      part.layers = withoutControls(part.layers, isKept)
      part.pins = part.pins.filter(isKept)
      part.unkeyed = part.unkeyed.filter(isKept)
      part.modes = part.modes.filter(({ chain }) => rig.chains.some(({ name }) => name === chain))
      for (const { layer } of part.links)
        if (gone.has(layer.bone)) layer.bone = skeleton.names[aliases.get(layer.bone) ?? -1] ?? layer.bone
    }
  })
  return refusingCycles(pruned, assets)
}

/** The fields that a command was given, to lay over what is there. */
export function givenOf<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>
}

export function withoutControls(layers: readonly Layer[], isKept: (entry: { control: string }) => boolean): Layer[] {
  return layers
    .map((layer) => ({ ...layer, mask: layer.mask.filter((control) => isKept({ control })) }))
    .map(
      (layer): Layer =>
        layer.kind === 'keys'
          ? { ...layer, tracks: layer.tracks.filter(isKept) }
          : { ...layer, spans: layer.spans.filter(isKept) },
    )
    .filter((layer) => (layer.kind === 'keys' ? layer.tracks : layer.spans).length > 0)
}
