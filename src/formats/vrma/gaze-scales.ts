// A VRM says how far its eyes go for a gaze. A VRMA holds the gaze, so that has to be worked back from the eyes.
import { z } from 'zod'
import { readContainer } from '../gltf/container.ts'

export type GazeWay = 'left' | 'right' | 'up' | 'down'
type Scales = Record<GazeWay, number>

const positive = z.number().positive()
const map1 = z
  .object({ inputMaxValue: positive, outputScale: positive })
  .transform((map) => map.inputMaxValue / map.outputScale)
const map0 = z.object({ xRange: positive, yRange: positive }).transform((map) => map.xRange / map.yRange)

/** Degrees of gaze for each degree that the left eye turns, and for a looking expression at its fullest. */
export function readGazeScales(glb: Uint8Array): { perEyeDegree: Scales; perWeight: Scales } {
  const { VRMC_vrm, VRM } = readContainer(glb).json.extensions ?? {}
  const [extension, holder, stem, map] = VRMC_vrm
    ? ([VRMC_vrm, 'lookAt', 'rangeMap', map1] as const)
    : ([VRM, 'firstPerson', 'lookAt', map0] as const)
  const fields = z.object({ [holder]: z.record(z.string(), z.unknown()) }).safeParse(extension).data?.[holder] ?? {}
  const movesBones = /bone/i.test(`${fields.type ?? fields.lookAtTypeName ?? 'bone'}`)
  const scalesOf = (isOwnWay: boolean, right: string, usual: number): Scales => {
    const scale = (name: string): number => (isOwnWay && map.safeParse(fields[stem + name]).data) || usual
    return { left: scale('HorizontalOuter'), right: scale(right), up: scale('VerticalUp'), down: scale('VerticalDown') }
  }
  return {
    perEyeDegree: scalesOf(movesBones, 'HorizontalInner', 1),
    perWeight: scalesOf(!movesBones, 'HorizontalOuter', 90),
  }
}
