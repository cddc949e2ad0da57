// Where a ray or a hand meets an actor's skin, as it is posed.

import { vec3 } from 'gl-matrix'
import { DoubleSide, Ray as ThreeRay, Vector3 } from 'three'
import type { Editor } from '../../editor/editor.ts'
import type { ActorEvaluator } from '../../evaluate/actor-evaluator.ts'
import { MeshFinder, type MeshHit } from '../../ground/mesh-finder.ts'
import { directionBetween, newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Model } from '../../rig/model.ts'
import { type MeshPart, partsOf } from '../../rig/parts.ts'
import { placeVertices } from '../../rig/surface.ts'
import type { Ray } from '../ray.ts'
import type { Reach } from './tool.ts'

/** Its `metres` are from the ray's origin, or from the hand. */
export interface SkinHit extends MeshHit {
  probe: SkinProbe
  /** The nearest corner of the triangle, in the numbering of the model's surface. */
  vertex: number
  part: MeshPart
  isNear: boolean
}

export class SkinProbe {
  readonly evaluator: ActorEvaluator
  readonly model: Model
  /** Of every vertex of the model's surface. */
  readonly positionsInScene: Float32Array
  private readonly finder: MeshFinder

  constructor(evaluator: ActorEvaluator, model: Model, nodeMatrices: Float64Array, before?: SkinProbe) {
    this.evaluator = evaluator
    this.model = model
    this.positionsInScene = placeVertices(model.patches, nodeMatrices).positions
    this.finder = new MeshFinder(this.positionsInScene, model.surface.triangles)
    if (before) this.finder.inherit(before.finder)
  }

  positionOf(vertex: number): Vec3 {
    return Array.from(this.positionsInScene.subarray(vertex * 3, vertex * 3 + 3)) as Vec3
  }

  along(ray: Ray): SkinHit | null {
    const hit = this.finder.bvh?.raycastFirst(threeRayOf(ray), DoubleSide)
    return hit ? this.onSkin(this.finder.hitOn(hit.faceIndex ?? 0, hit.point, hit.distance), false) : null
  }

  near(point: Readonly<Vec3>, metres: number): SkinHit | null {
    const hit = this.finder.nearest(point, metres)
    return hit && this.onSkin(hit, true)
  }

  /** Half way between where a ray goes into the mesh and where it comes out, under however many layers of clothing. */
  middleAlong(ray: Ray): Vec3 | null {
    const threeRay = threeRayOf(ray)
    const hits = (this.finder.bvh?.raycast(threeRay, DoubleSide) ?? []).sort((a, b) => a.distance - b.distance)
    if (hits.length === 0) return null
    const senseOf = ({ face }: (typeof hits)[number]): number => Math.sign(face?.normal.dot(threeRay.direction) ?? 0)
    let [depth, exit] = [0, hits[0]]
    for (const hit of hits) {
      const isLeaving = senseOf(hit) !== senseOf(hits[0])
      depth += isLeaving ? -1 : 1
      if (isLeaving) exit = hit
      if (depth === 0) break
    }
    return hits[0].point.clone().lerp(exit.point, 0.5).toArray()
  }

  /** The middle of the limb that a point lies just outside. A point that is inside already stays where it is. */
  inside(point: Readonly<Vec3>, { point: onSkin }: SkinHit): Vec3 {
    const direction = newVec3()
    directionBetween(direction, point, onSkin)
    const isEnclosed = this.along({ origin: [...point], direction: vec3.negate(newVec3(), direction) as Vec3 }) !== null
    return (isEnclosed ? null : this.middleAlong({ origin: [...point], direction })) ?? [...point]
  }

  private onSkin(hit: MeshHit, isNear: boolean): SkinHit {
    const missOf = (vertex: number): number => vec3.distance(this.positionOf(vertex), hit.point)
    const [vertex] = hit.corners.toSorted((a, b) => missOf(a) - missOf(b))
    const parts = partsOf(this.model)
    const part = parts.findLast(({ firstVertex }) => firstVertex <= vertex) ?? parts[0]
    return { ...hit, probe: this, vertex, part, isNear }
  }
}

const threeRayOf = ({ origin, direction }: Ray): ThreeRay =>
  new ThreeRay(new Vector3(...origin), new Vector3(...direction))

const known = new WeakMap<Editor, { time: number | null; probes: SkinProbe[] }>()

/** One for each actor that is not a prop. Each is made again only when its pose may have changed. */
export function probesOf(editor: Editor): SkinProbe[] {
  const { mode, project } = editor.state
  const time = mode === 'rest' ? null : editor.transport.time
  const last = known.get(editor)
  const probes = editor.evaluators
    .filter(({ actor }) => !actor.prop)
    .map((evaluator) => {
      const before = last?.probes.find((probe) => probe.evaluator.actor.name === evaluator.actor.name)
      if (before?.evaluator === evaluator && last?.time === time) return before
      const pose = mode === 'rest' ? evaluator.rest.pose : evaluator.pose
      return new SkinProbe(evaluator, project.assets.modelOf(evaluator.actor), pose.matricesInScene(), before)
    })
  known.set(editor, { time, probes })
  return probes
}

/** What a hand touches, or failing that, what it or the mouse points at. */
export function skinAt(editor: Editor, { point, ray, metres }: Reach): SkinHit | null {
  const nearest = (hitOf: (probe: SkinProbe) => SkinHit | null): SkinHit | null =>
    probesOf(editor)
      .flatMap((probe) => hitOf(probe) ?? [])
      .sort((a, b) => a.metres - b.metres)[0] ?? null
  return (point && nearest((probe) => probe.near(point, metres))) ?? (ray && nearest((probe) => probe.along(ray)))
}
