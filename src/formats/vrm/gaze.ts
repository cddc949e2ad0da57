// A VRM looks by its eye joints or by four expressions, each as far as one of its ranges says. A VRMA holds the gaze itself.
import { quat, vec3 } from 'gl-matrix'
import { z } from 'zod'
import { newVec3, Z_AXIS } from '../../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts'
import type { Quat } from '../../math/types.ts'
import { readContainer } from '../gltf/container.ts'

/** Degrees to the left, right, down and up, as `PROCEDURAL.LookAt` is ordered. One of each pair is zero. */
export type Gaze = number[]

/** A gaze of `mostDegrees` or more gives `output`: degrees of an eye, or the weight of an expression. */
interface Range {
  mostDegrees: number
  output: number
}

/** The gaze for which a looking expression is at its fullest, where no file says otherwise. */
export const FULL_GAZE_DEGREES = 90

export const gazeOf = (left: number, down: number): Gaze => [left, -left, down, -down].map((way) => Math.max(way, 0))

/** Of a turn from straight ahead. Its roll is no part of a gaze. */
export function gazeOfTurn(turn: Readonly<Quat>): Gaze {
  const [x, y, z] = vec3.transformQuat(newVec3(), Z_AXIS, turn)
  return gazeOf(Math.atan2(x, z) / RADIANS_PER_DEGREE, Math.atan2(-y, Math.hypot(x, z)) / RADIANS_PER_DEGREE)
}

export function turnOfGaze(out: Quat, [left, right, down, up]: Gaze): Quat {
  quat.rotateY(out, quat.identity(out), (left - right) * RADIANS_PER_DEGREE)
  return quat.rotateX(out, out, (down - up) * RADIANS_PER_DEGREE) as Quat
}

export const throughRanges = (gaze: Gaze, ranges: readonly Range[]): number[] =>
  ranges.map(({ mostDegrees, output }, way) => (gaze[way] > 0 ? Math.min(gaze[way] / mostDegrees, 1) * output : 0))

export const backThroughRanges = (outputs: readonly number[], ranges: readonly Range[]): Gaze =>
  ranges.map(({ mostDegrees, output }, way) => (output > 0 ? (outputs[way] / output) * mostDegrees : 0))

const size = z.number().nonnegative()
const range1 = z
  .object({ inputMaxValue: size, outputScale: size })
  .transform((map): Range => ({ mostDegrees: map.inputMaxValue, output: map.outputScale }))
const range0 = z
  .object({ xRange: size, yRange: size })
  .transform((map): Range => ({ mostDegrees: map.xRange, output: map.yRange }))

/** A range for each way of a gaze. What the file does not look by has plain ones. */
export function readGazeRanges(
  glb: Uint8Array,
): { movesEyes: boolean } & Record<'left' | 'right' | 'weights', Range[]> {
  const { VRMC_vrm, VRM } = readContainer(glb).json.extensions ?? {}
  const [extension, holder, stem, range] = VRMC_vrm
    ? ([VRMC_vrm, 'lookAt', 'rangeMap', range1] as const)
    : ([VRM, 'firstPerson', 'lookAt', range0] as const)
  const fields = z.object({ [holder]: z.record(z.string(), z.unknown()) }).safeParse(extension).data?.[holder] ?? {}
  const movesEyes = !/expression|blendshape/i.test(JSON.stringify([fields.type, fields.lookAtTypeName]))
  const rangesOf = (isOwnWay: boolean, toLeft: string, toRight: string, output: number): Range[] =>
    [`Horizontal${toLeft}`, `Horizontal${toRight}`, 'VerticalDown', 'VerticalUp'].map(
      (name) => (isOwnWay && range.safeParse(fields[stem + name]).data) || { mostDegrees: FULL_GAZE_DEGREES, output },
    )
  return {
    movesEyes,
    left: rangesOf(movesEyes, 'Outer', 'Inner', FULL_GAZE_DEGREES),
    right: rangesOf(movesEyes, 'Inner', 'Outer', FULL_GAZE_DEGREES),
    weights: rangesOf(!movesEyes, 'Outer', 'Outer', 1),
  }
}
