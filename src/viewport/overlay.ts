import { Group, PlaneGeometry } from 'three'
import { directionBetween, newQuat, newVec3, shortestTurn, Y_AXIS } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { Batch } from './batch.ts'
import { fanMaterial, knobMaterial, ringMaterial, rodMaterial } from './batch-materials.ts'
import { KNOB_SHAPES, type KnobShape, ROD } from './handle-shapes.ts'

/** They are drawn after the body, in this order. */
const RENDER_ORDER = { fan: 9, line: 10, knob: 11 }

const direction = newVec3()
const turn = newQuat()

/** All that is drawn over the actors, in at most ten draw calls however many they are. */
export class Overlay extends Group {
  readonly fans = new Batch(new PlaneGeometry(1, 1, 32, 1), fanMaterial(), RENDER_ORDER.fan)
  readonly rings = new Batch(new PlaneGeometry(1, 1, 72, 6), ringMaterial(), RENDER_ORDER.line)
  readonly knobs = Object.fromEntries(
    Object.entries(KNOB_SHAPES).map(([name, shape]) => [name, new Batch(shape, knobMaterial(), RENDER_ORDER.knob)]),
  ) as Record<KnobShape, Batch>
  private readonly rods = new Batch(ROD, rodMaterial(), RENDER_ORDER.line)
  private readonly batches = [this.fans, this.rings, this.rods, ...Object.values(this.knobs)]

  constructor() {
    super()
    this.add(...this.batches)
  }

  line(from: Readonly<Vec3>, to: Readonly<Vec3>, radius: number, colour: string, opacity: number): void {
    const length = directionBetween(direction, from, to)
    if (length > radius)
      this.rods.put(from, shortestTurn(turn, Y_AXIS, direction), length, colour, opacity).form(radius)
  }

  flush(): void {
    for (const batch of this.batches) batch.flush()
  }

  override dispose(): void {
    for (const batch of this.batches) batch.dispose()
  }
}
