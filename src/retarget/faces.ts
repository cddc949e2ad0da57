// Expressions and morph targets go by name, and become keys, so that each can be edited and exported as itself.
import { fittingTrack } from '../curves/fit-track.ts'
import type { KeyTrack } from '../document/key-track.ts'
import { keyTracksOf, spansOf } from '../document/queries.ts'
import { baseMorphTracksOf } from '../evaluate/base-animation.ts'
import { faceControlsOf } from '../rig/face.ts'
import type { Model } from '../rig/model.ts'
import type { Measured, Performance } from './performance.ts'

const WEIGHT_TOLERANCE = 0.005

/** The tracks, and the names of the controls that the motion moves and the character lacks. */
export function* faceTracksOf(
  performance: Performance,
  model: Model,
): Measured<{ tracks: KeyTrack[]; lacking: string[] }> {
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
  for (const { name, values } of faces.filter(({ values }) => values.some((value) => value !== 0))) {
    if (!faceControlsOf(model).has(name)) {
      lacking.push(name)
      continue
    }
    const fitting = fittingTrack({ times, values, width: 1 }, WEIGHT_TOLERANCE)
    let step = fitting.next()
    for (; !step.done; step = fitting.next()) yield 1
    tracks.push({ control: name, channel: 'value', keys: step.value })
  }
  return { tracks, lacking }
}
