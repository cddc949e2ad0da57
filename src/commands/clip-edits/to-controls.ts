// An imported clip, made into keys on the controls that an animator takes hold of.
import { z } from 'zod'
import type { ModeTrack, Part, ProjectDocument } from '../../document/document.ts'
import { numberField } from '../../document/fields.ts'
import { type Layer, newKeyLayer } from '../../document/layer.ts'
import { actorOf, controlsIn } from '../../document/queries.ts'
import { currentPartOf, defineCommand, withPartFields } from '../context.ts'
import { actorFields } from '../control-values.ts'
import { frameTimesOf, sceneOf, secondsOf } from './channels.ts'
import { ControlFitting, type Fit } from './control-fitting.ts'
import { ClipSamples } from './control-samples.ts'

export const EDITABLE_TOLERANCE_METRES = 0.01

/** The clip goes on playing under the keys, and gives the detail: the curve of the spine, shoulders, fingers and toes. */
export const toControls = defineCommand(
  z.strictObject({ ...actorFields, tolerance: numberField(0.0001, 0.1, 'metres').default(EDITABLE_TOLERANCE_METRES) }),
  (document, { tolerance, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const part = currentPartOf(document, actor)
    if (!hasImportedMotion(part)) throw new Error(`${actor.name} has no imported motion in this clip.`)
    // Twice in each frame, as motion capture often has 120 a second.
    const times = frameTimesOf(secondsOf(document, assets)).flatMap((time, i, frames) =>
      i > 0 ? [(frames[i - 1] + time) / 2, time] : time,
    )
    const withPart = (changes: Partial<Part>): ProjectDocument => withPartFields(document, actor, changes)
    // Pins and motion layers stay, and will act on the keys as they did on the clip.
    const bare = { pins: [], links: [] }
    const clip = new ClipSamples(sceneOf(withPart(bare), assets), actor, times)
    const taken = clip.channels.map(({ control }) => control)
    const masked = part.layers.map((layer) => withMasked(layer, taken))
    const partWith = ({ tracks, inFk }: Fit): Partial<Part> => {
      const kept = part.modes.filter(({ chain, kind }) => kind !== 'solve' || !inFk.some(({ name }) => name === chain))
      const switched = inFk.map(
        ({ name }): ModeTrack => ({ chain: name, kind: 'solve', switches: [{ time: 0, mode: 'fk' }] }),
      )
      const layers = [newKeyLayer(masked, 'replace', tracks, 'Controls'), ...masked]
      return { unkeyed: [], modes: [...kept, ...switched], layers }
    }
    const fitting = new ControlFitting(clip, times, tolerance, (fit) => {
      const scene = sceneOf(withPart({ ...partWith(fit), ...bare }), assets)
      return [scene, scene.actorNamed(actor.name)]
    })
    return withPart(partWith(fitting.fitted()))
  },
)

export const hasImportedMotion = ({ baseAnimation }: Part): boolean => baseAnimation !== null

function withMasked(layer: Layer, controls: readonly string[]): Layer {
  return {
    ...layer,
    mask: [...new Set([...layer.mask, ...controlsIn(layer).filter((name) => controls.includes(name))])],
  }
}
