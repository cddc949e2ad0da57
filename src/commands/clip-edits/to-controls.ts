// An imported clip, made into keys on the controls that an animator takes hold of.
import { z } from 'zod'
import type { Assets } from '../../document/assets.ts'
import type { Actor, ModeTrack, Part, ProjectDocument } from '../../document/document.ts'
import { numberField } from '../../document/fields.ts'
import { type Layer, newKeyLayer } from '../../document/layer.ts'
import { actorOf, isHeard } from '../../document/queries.ts'
import { controlsOf, jointControlNamed } from '../../rig/controls.ts'
import { currentPartOf, defineCommand, editPart } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { secondsOf } from './channels.ts'
import { ControlFitting, type Fit } from './control-fitting.ts'

/** Pins and motion layers stay as they are. What other layers did to the body is taken in, and masked on them. */
export const toControls = defineCommand(
  z.strictObject({ ...actorFields, tolerance: numberField(0.0001, 0.1, 'metres').default(0.002) }),
  (document, { tolerance, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const part = currentPartOf(document, actor)
    if (!hasImportedMotion(part)) throw new Error(`${actor.name} has no imported motion in this clip.`)
    const seconds = secondsOf(document, assets)
    const withPart = (changes: Partial<Part>): ProjectDocument =>
      editPart(document, actor, (draft) => void Object.assign(draft, changes))
    // The animation stays under the keys for the sake of its scales and morph weights.
    const rest: Partial<Part> = { baseEdits: [...(part.baseEdits ?? []), { kind: 'keyed' }], unkeyed: [] }
    const masked = part.layers.map((layer) => withBodyMasked(layer, actor, assets))
    const partWith = ({ tracks, inFk }: Fit): Partial<Part> => {
      const layer = newKeyLayer(masked, 'replace', tracks, 'Controls')
      const modes = inFk.map(
        ({ name }): ModeTrack => ({ chain: name, kind: 'solve', switches: [{ time: 0, mode: 'fk' }] }),
      )
      return { ...rest, modes, layers: [{ ...layer, isSolo: !isHeard(part, layer) }, ...masked] }
    }
    const bare = { pins: [], links: [] }
    const fitting = new ControlFitting(
      withPart(bare),
      (fit) => withPart({ ...partWith(fit), ...bare }),
      actor,
      seconds,
      tolerance,
      assets,
    )
    return withPart(partWith(fitting.fitted()))
  },
)

export function hasImportedMotion({ baseAnimation, baseEdits }: Part): boolean {
  return baseAnimation !== null && !baseEdits?.some(({ kind }) => kind === 'keyed')
}

function withBodyMasked(layer: Layer, actor: Actor, assets: Assets): Layer {
  const { skeleton } = assets.modelOf(actor)
  const body = controlsOf(actor.rig, skeleton).filter(({ role }) => role !== 'root')
  const own = (layer.kind === 'keys' ? layer.tracks : layer.spans).map(({ control }) => control)
  const taken = own.filter((name) => jointControlNamed(name, skeleton) || body.some((control) => control.name === name))
  return { ...layer, mask: [...new Set([...layer.mask, ...taken])] }
}
