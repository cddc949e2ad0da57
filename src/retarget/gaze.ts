// A VRMA's gaze, which opens as the four looking expressions, goes through the ranges of the VRM that takes it.
import { quat } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { Actor } from '../document/document.ts'
import { restOf } from '../evaluate/rest.ts'
import { FULL_GAZE_DEGREES, gazeOf, readGazeRanges, throughRanges, turnOfGaze } from '../formats/vrm/gaze.ts'
import { PROCEDURAL, SIDES } from '../formats/vrm/names.ts'
import { newQuat } from '../math/geometry.ts'
import type { RecordedTrack } from './track-recorder.ts'

const LOOKS = PROCEDURAL.LookAt.map((name) => `expression:${name}`)

/** Takes a weight a frame for each control of the face. The looks are changed, or taken out and given as turns of eyes. */
export function fitGaze(weights: Map<string, Float32Array>, actor: Actor, assets: Assets): RecordedTrack[] {
  const looks = LOOKS.map((name) => weights.get(name))
  const frames = looks.find(Boolean)
  if (!frames) return []
  const gazes = Array.from(frames, (_, frame) => {
    const [left, right, down, up] = looks.map((values) => (values?.[frame] ?? 0) * FULL_GAZE_DEGREES)
    return gazeOf(left - right, down - up)
  })
  const model = assets.modelOf(actor)
  const ranges = readGazeRanges(assets.bytes(actor.model))
  const eyes = SIDES.flatMap((side) => {
    const node = model.humanoid.get(`${side}Eye`)
    return node === undefined || model.skeleton.parents[node] < 0 ? [] : { node, ranges: ranges[side] }
  })
  if (!ranges.movesEyes || eyes.length === 0) {
    const fitted = gazes.map((gaze) => throughRanges(gaze, ranges.weights))
    for (const [way, values] of looks.entries()) values?.set(fitted.map((each) => Math.min(each[way], 1)))
    return []
  }
  for (const name of LOOKS) weights.delete(name)
  const rest = restOf(actor, model).pose
  return eyes.map(({ node, ranges }) => {
    const [own, above] = [node, model.skeleton.parents[node]].map((each) => rest.rotationOf(each, newQuat()))
    const [toParent, turn] = [quat.conjugate(above, above), newQuat()]
    const values = new Float32Array(gazes.length * 4)
    for (const [frame, gaze] of gazes.entries()) {
      quat.multiply(turn, turnOfGaze(turn, throughRanges(gaze, ranges)), own)
      values.set(quat.multiply(turn, toParent, turn), frame * 4)
    }
    return { node, part: 'rotation', values }
  })
}
