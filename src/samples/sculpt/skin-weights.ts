// Weights are a smooth function of position alone, so they do not depend on how the surface was triangulated.
import { vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import { smoothstep } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Figure, Joint } from './figure.ts'

export type Influence = [joint: string, weight: number]

export const INFLUENCES_PER_VERTEX = 4

const MIDLINE_FADE_METRES = 0.05
const CLEARANCE_METRES = 0.008
const FAR_METRES = 0.2

/** The strongest joints at a point on the left half, strongest first. Their weights add up to 1. */
export function influencesAt(figure: Figure, point: Vec3): Influence[] {
  const weights = new Map<string, number>()
  let nearest = FAR_METRES
  for (const { shape, skin } of figure.parts) {
    if (!skin) continue
    const distance = shape(point, nearest + skin.fadeMetres)
    const sideShare = skin.joints.some((name) => name.startsWith('Left')) ? shareOffMidline(point, nearest) : 1
    const share = sideShare * smoothstep(-skin.fadeMetres, skin.fadeMetres, nearest - distance)
    nearest = Math.min(nearest, distance)
    if (share === 0) continue

    for (const [name, weight] of weights) weights.set(name, weight * (1 - share))
    for (const [name, weight] of alongRun(figure, skin.joints, point)) {
      weights.set(name, (weights.get(name) ?? 0) + weight * share)
    }
  }
  return strongest([...weights])
}

/** A left part's pull ends at the midline, where the halves move as one. Clear of the body it needs no such fade. */
function shareOffMidline([x]: Vec3, toBodyMetres: number): number {
  return smoothstep(0, MIDLINE_FADE_METRES, x * (1 + Math.max(toBodyMetres, 0) / CLEARANCE_METRES))
}

/** Each joint takes what lies beyond its crease, and passes on what lies beyond the next. */
function alongRun(figure: Figure, names: string[], point: Vec3): Influence[] {
  const joints = names.map((name) => jointNamed(figure, name))
  let remaining = 1
  return joints.map((joint, at) => {
    const next = joints.at(at + 1)
    const weight = remaining * (next ? 1 - shareBeyondCrease(next, joint, point) : 1)
    remaining -= weight
    return [joint.name, weight]
  })
}

function shareBeyondCrease(joint: Joint, parent: Joint, point: Vec3): number {
  const { position, creaseMetres = 0, creaseNormal = vec3.subtract(newVec3(), position, parent.position) } = joint
  const beyondMetres = vec3.dot(vec3.subtract(newVec3(), point, position), creaseNormal) / vec3.length(creaseNormal)
  return smoothstep(-creaseMetres, creaseMetres, beyondMetres)
}

function strongest(influences: Influence[]): Influence[] {
  const ranked = influences.toSorted((a, b) => b[1] - a[1])
  // Lowering all by the first one dropped lets a joint leave the set at zero, and not with a step.
  const dropped = ranked.at(INFLUENCES_PER_VERTEX)?.[1] ?? 0
  const kept = ranked.filter(([, weight]) => weight > dropped)
  const total = kept.reduce((sum, [, weight]) => sum + weight - dropped, 0)
  return kept.map(([name, weight]) => [name, (weight - dropped) / total])
}

function jointNamed(figure: Figure, name: string): Joint {
  const joint = figure.joints.find((each) => each.name === name)
  if (!joint) throw new Error(`${figure.name} has no joint named ${name}.`)
  return joint
}
