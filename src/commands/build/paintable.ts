// An actor's skin, made ready for the weight tools.
import type { Assets } from '../../document/assets.ts'
import type { Actor } from '../../document/document.ts'
import { MeshFinder } from '../../ground/mesh-finder.ts'
import { affineOfPlacement, transformPoint } from '../../math/affine.ts'
import { newVec3 } from '../../math/geometry.ts'
import { remembered } from '../../math/remembered.ts'
import type { Placement } from '../../math/types.ts'
import { Mirror } from '../../rig/mirror.ts'
import { INFLUENCES, type Model } from '../../rig/model.ts'
import { partsOf } from '../../rig/parts.ts'
import { PoseBuffer } from '../../rig/pose-buffer.ts'
import { statureOf } from '../../rig/stature.ts'
import { pointOf, type Touch } from '../../rig/touch.ts'
import { type WeightTable, weightTableOf } from '../../rig/weight-table.ts'
import { heirsOf, type WeightedMesh } from '../../skin/heirs.ts'
import { readPoint } from '../../skin/mesh.ts'
import { Places } from '../../skin/places.ts'
import { sharesAt, withShare, writeShares } from '../../skin/shares.ts'
import { type Brush, Stroke } from '../../skin/stroke.ts'
import { checkCanBeWeighted } from './store-weights.ts'
import type { SetWeights } from './weights.ts'

/** Vertices nearer than this share of the model's size are in one place. */
const SAME_PLACE = 3e-5

/** What painting leaves as it is, and so is kept from one stroke to the next. */
interface Shape {
  places: Places
  finder: MeshFinder
  layers: Int32Array
  triangles: Uint32Array
}

const known = new WeakMap<Model, WeakMap<Actor, Paintable>>()
const lastShapes = new WeakMap<object, Shape>()

export class Paintable implements WeightedMesh {
  readonly places: Places
  readonly table: WeightTable
  readonly rest: PoseBuffer
  private readonly actor: Actor
  private readonly finder: MeshFinder
  private readonly mirror: Mirror

  static of(actor: Actor, assets: Assets): Paintable {
    const model = assets.modelOf(actor)
    return remembered(
      remembered(known, model, () => new WeakMap()),
      actor,
      () => new Paintable(actor, model),
    )
  }

  private constructor(actor: Actor, model: Model) {
    checkCanBeWeighted(model)
    const { places, finder } = shapeOf(model, actor.fileToScene)
    this.actor = actor
    this.places = places
    this.finder = finder
    this.table = weightTableOf(model)
    this.rest = new PoseBuffer(model.skeleton, actor.fileToScene)
    this.mirror = Mirror.of(model, actor)
  }

  /** The place across the middle at rest, if the skin comes within `metres` of it. */
  across(touch: Touch, metres: number): Touch | null {
    return this.finder.nearest(this.mirror.reflect(pointOf(touch, this.finder.positions)), metres)
  }

  /** A joint with no twin is painted on its own side alone. */
  beginStroke(joint: number, brush: Brush, isMirrored: boolean): { stroke: Stroke; dab(touch: Touch): void } {
    const twin = !isMirrored ? null : brush.mode === 'smooth' ? joint : this.mirror.twinOf(joint)
    const stroke = new Stroke(this, brush, twin === null ? [joint] : [joint, twin])
    const dab = (touch: Touch): void => {
      stroke.dab(touch, pointOf(touch, this.finder.positions), joint)
      const other = twin === null ? null : this.across(touch, brush.radiusMetres)
      if (other) stroke.dab(other, pointOf(other, this.finder.positions), twin ?? joint)
    }
    return { stroke, dab }
  }

  /** Gives a joint this share of a vertex, and the same weights to all that are in its place. */
  typed(vertex: number, joint: number, share: number): SetWeights {
    const { places, table } = this
    const place = places.ofVertex[vertex]
    const shares = withShare(sharesAt(table, vertex), joint, share, () => heirsOf(this, joint)(place))
    const after = { nodes: table.nodes.slice(), weights: table.weights.slice() }
    const vertices = [...places.vertices.of(place)]
    const others = [...shares].filter(([node]) => node !== joint).sort((a, b) => b[1] - a[1])
    // A fifth joint takes the place of the lightest, and still gets just what was typed.
    const kept = share > 0 && others.length >= INFLUENCES ? new Map(others.slice(0, INFLUENCES - 1)) : null
    for (const twin of vertices) writeShares(after, twin, kept ? withShare(kept, joint, share, () => null) : shares)
    return this.commandFor(after, vertices)
  }

  commandFor(table: WeightTable, vertices: number[]): SetWeights {
    const used = new Map<number, number>()
    const influences = new Int32Array(vertices.length * INFLUENCES)
    const weights = new Float32Array(influences.length)
    for (let at = 0; at < weights.length; at++) {
      const from = vertices[Math.floor(at / INFLUENCES)] * INFLUENCES + (at % INFLUENCES)
      influences[at] = remembered(used, table.nodes[from], () => used.size)
      weights[at] = table.weights[from]
    }
    const joints = [...used.keys()].map((node) => this.rest.skeleton.names[node])
    return { do: 'setWeights', actor: this.actor.name, vertices, joints, influences, weights }
  }
}

function shapeOf(model: Model, fileToScene: Placement): Shape {
  const { positionsInFile, triangles } = model.surface
  const positions = new Float32Array(positionsInFile.length)
  const layers = new Int32Array(positions.length / 3)
  const [point, matrix] = [newVec3(), affineOfPlacement(fileToScene)]
  for (let vertex = 0; vertex < layers.length; vertex++)
    positions.set(transformPoint(point, readPoint(point, positionsInFile, vertex), matrix, 0), vertex * 3)
  // Parts that ride on different joints are meant to come apart.
  for (const { firstVertex, vertexCount, carrier } of partsOf(model))
    layers.fill(carrier ?? -1, firstVertex, firstVertex + vertexCount)
  const slackMetres = SAME_PLACE * statureOf(model, fileToScene).extent
  const key = model.patches[0]?.positionsInMesh ?? model
  const last = lastShapes.get(key)
  const isAsBefore =
    last &&
    areClose(last.finder.positions, positions, slackMetres) &&
    areClose(last.layers, layers, 0) &&
    areClose(last.triangles, triangles, 0)
  if (isAsBefore) return last
  const places = new Places({ positions, triangles }, layers, slackMetres)
  const shape = { places, finder: new MeshFinder(positions, triangles), layers, triangles }
  lastShapes.set(key, shape)
  return shape
}

function areClose(these: ArrayLike<number>, those: ArrayLike<number>, slack: number): boolean {
  for (let at = 0; at < these.length; at++) if (!(Math.abs(these[at] - those[at]) <= slack)) return false
  return these.length === those.length
}
