// Fits the bend model's weights, which it changes in place so that every miss is the shipped code's own.
import { readFileSync, writeFileSync } from 'node:fs'
import { quat } from 'gl-matrix'
import { newQuat, Y_AXIS } from '../src/math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../src/math/scalar.ts'
import type { Quat } from '../src/math/types.ts'
import { BEND_WEIGHTS } from '../src/rig/bend-weights.ts'
import type { LimbKind } from '../src/rig/natural-bend.ts'
import { GUIDES } from './fit-bend.guides.ts'
import { missOf, type Sample, sampleOf, samplesIn } from './fit-bend.samples.ts'

const LIMBS = {
  arm: { centimetres: 56, directionTerms: 9, turnTerms: 9 },
  leg: { centimetres: 85, directionTerms: 9, turnTerms: 4 },
}
/** Beside the captured samples, which weigh 1 in all: the same with their ends' turns withheld, and each guide. */
const UNTURNED_WEIGHT = 0.3
const GUIDE_WEIGHT = 0.01
const RIDGE = 3e-4
/** A miss counts by its square up to about this many limb lengths, and by its size beyond. */
const SMALL_MISS = 0.02
const PASSES = 6
const NUDGE = 1e-5

const withoutTurn = (sample: Sample): Sample => ({ ...sample, endTurn: null })

function guidesOf(type: LimbKind['type']): Sample[] {
  return GUIDES[type].map(([pose, end, middle, footYaw]) => {
    const turn = footYaw === undefined ? null : quat.setAxisAngle(newQuat(), Y_AXIS, footYaw * RADIANS_PER_DEGREE)
    return sampleOf(pose, type, middle, end, turn as Quat | null)
  })
}

type Weights = typeof BEND_WEIGHTS.arm.turn

/** Gauss-Newton, reweighted at each pass so that it lowers the mean miss and not the mean square. */
function fitWeights(type: LimbKind['type'], captured: Sample[]): void {
  const zeros = (count: number): Weights => ({ straight: Array(count).fill(0), folded: Array(count).fill(0) })
  const { direction, turn } = Object.assign(BEND_WEIGHTS[type], {
    direction: zeros(LIMBS[type].directionTerms),
    turn: zeros(LIMBS[type].turnTerms),
  })
  const unknowns = [direction, turn]
    .flatMap(Object.values)
    .flatMap((row: number[]) => row.map((_, at) => ({ row, at })))
  const groups = [
    { samples: captured, weight: 1 / captured.length, isRobust: true },
    { samples: captured.map(withoutTurn), weight: UNTURNED_WEIGHT / captured.length, isRobust: true },
    { samples: guidesOf(type), weight: GUIDE_WEIGHT, isRobust: false },
  ]
  for (let pass = 0; pass < PASSES; pass++) {
    // The normal equations, with their right-hand side as a last column.
    const rows = unknowns.map(({ row, at }, i) => [...unknowns.map((_, j) => (i === j ? RIDGE : 0)), RIDGE * row[at]])
    for (const { samples, weight, isRobust } of groups) {
      for (const sample of samples) {
        const miss = missOf(sample)
        const slopes = unknowns.map(({ row, at }) => {
          row[at] += NUDGE
          const slope = (missOf(sample) - miss) / NUDGE
          row[at] -= NUDGE
          return slope
        })
        slopes.push(miss)
        const { radius } = sample
        const say = (weight * radius ** 2) / Math.hypot(SMALL_MISS, isRobust ? radius * miss : SMALL_MISS)
        for (let i = 0; i < rows.length; i++)
          for (let j = 0; j < slopes.length; j++) rows[i][j] += say * slopes[i] * slopes[j]
      }
    }
    for (const [i, step] of solve(rows).entries()) unknowns[i].row[unknowns[i].at] -= step
  }
}

/** Gauss-Jordan elimination. The ridge keeps the matrix positive definite, so it needs no pivoting. */
function solve(rows: number[][]): number[] {
  for (const [i, pivotRow] of rows.entries()) {
    for (const row of rows) {
      if (row === pivotRow) continue
      const factor = row[i] / pivotRow[i]
      for (let j = i; j < row.length; j++) row[j] -= factor * pivotRow[j]
    }
  }
  return rows.map((row, i) => row[rows.length] / row[i])
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

function centimetresMissed(sample: Sample): number {
  return LIMBS[sample.kind.type].centimetres * 2 * sample.radius * Math.abs(Math.sin(missOf(sample) / 2))
}

function fitAndReport(type: LimbKind['type'], samples: Sample[]): void {
  const subjects = [...new Set(samples.map(({ subject }) => subject))]
  if (subjects.length < 2) throw new Error(`The file needs ${type}s from two subjects or more.`)
  const report = (label: string, misses: number[]): void =>
    console.log(`${type}, ${label}: ${mean(misses).toFixed(2)} cm`)
  const unseen = subjects.map((name) => {
    const own = samples.filter(({ subject }) => subject === name)
    const others = samples.filter(({ subject }) => subject !== name)
    fitWeights(type, others)
    const turned = own.map(centimetresMissed)
    report(`subject ${name} left out`, turned)
    return { turned, unturned: own.map(withoutTurn).map(centimetresMissed) }
  })
  const [turned, unturned] = [unseen.flatMap((own) => own.turned), unseen.flatMap((own) => own.unturned)]
  report('each subject left out', turned)
  report("each subject left out, without the end's turn", unturned)
  fitWeights(type, samples)
  report('fitted to all', samples.map(centimetresMissed))
  report('guide poses', guidesOf(type).map(centimetresMissed))
}

function weightsSource(): string {
  const list = (name: string, weights: Weights): string[] => [
    `    ${name}: {`,
    ...Object.entries(weights).map(
      ([key, row]) => `      ${key}: [${row.map((each) => Number(each.toFixed(3))).join(', ')}],`,
    ),
    '    },',
  ]
  return [
    '// Written by scripts/fit-bend.js, from CMU motion capture. docs/bending.md gives the method.',
    '// The CMU data was obtained from mocap.cs.cmu.edu. The database was created with funding from NSF EIA-0196217.',
    '',
    '/** For each term in natural-bend.ts: radians on a straight limb, and how many more on a fully folded one. */',
    'export const BEND_WEIGHTS = {',
    ...Object.entries(BEND_WEIGHTS).flatMap(([type, { direction, turn }]) => [
      `  ${type}: {`,
      ...list('direction', direction),
      ...list('turn', turn),
      '  },',
    ]),
    '}',
    '',
  ].join('\n')
}

export function fitBend(csvPath: string, weightsPath: string): void {
  const samples = samplesIn(readFileSync(csvPath, 'utf8'))
  for (const type of ['arm', 'leg'] as const) {
    const ofType = samples.filter(({ kind }) => kind.type === type)
    fitAndReport(type, ofType)
  }
  writeFileSync(weightsPath, weightsSource())
}
