// Expressions and morph targets go by name, and become keys, so that each can be edited and exported as itself.

import { fittingTrack } from '../curves/fit-track.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor } from '../document/document.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { keyTracksOf, spansOf } from '../document/queries.ts'
import { baseMorphTracksOf } from '../evaluate/base-animation.ts'
import type { Measured } from '../math/work.ts'
import { between } from '../math/work.ts'
import { faceControlsOf } from '../rig/face.ts'
import { fitGaze } from './gaze.ts'
import type { Performance } from './performance.ts'
import type { RecordedTrack } from './track-recorder.ts'

const WEIGHT_TOLERANCE = 0.005

/** The tracks, the turns of eyes that follow a gaze, and the names of the controls that the motion moves and the character lacks. */
export function* faceTracksOf(
  performance: Performance,
  actor: Actor,
  assets: Assets,
): Measured<{ tracks: KeyTrack[]; eyes: RecordedTrack[]; lacking: string[] }> {
  const { evaluator, times } = performance
  const { part, controls } = evaluator
  const keyed = new Set([...keyTracksOf(part), ...spansOf(part)].map(({ control }) => control))
  const inBase = new Set(baseMorphTracksOf(part, performance.model).map(({ node, target }) => `${node} ${target}`))
  const faces = [...faceControlsOf(performance.model).values()]
    .filter(
      ({ name, role, binds }) =>
        keyed.has(name) || (role === 'morph' && binds.some(({ node, target }) => inBase.has(`${node} ${target}`))),
    )
    .map(({ name }) => ({ name, live: controls.named(name), values: new Float32Array(times.length) }))
  for (let frame = 0; frame < times.length && faces.length > 0; frame++) {
    controls.morphs.run(times[frame])
    for (const { live, values } of faces) values[frame] = live.value.value[0]
    yield 1
  }
  const [tracks, lacking]: [KeyTrack[], string[]] = [[], []]
  const weights = new Map(faces.map(({ name, values }) => [name, values]))
  // Only a VRMA has expressions and no mesh.
  const eyes = performance.model.patches.length === 0 ? fitGaze(weights, actor, assets) : []
  for (const [name, values] of [...weights].filter(([, values]) => values.some((value) => value !== 0))) {
    if (!faceControlsOf(assets.modelOf(actor)).has(name)) {
      lacking.push(name)
      continue
    }
    const keys = yield* between(1, 1, fittingTrack({ times, values, width: 1 }, WEIGHT_TOLERANCE))
    tracks.push({ control: name, channel: 'value', keys })
  }
  return { tracks, eyes, lacking }
}
