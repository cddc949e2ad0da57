import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
} from 'three'
import type { Quat, Vec3 } from '../math/types.ts'

/** What each instance has, in order. What `form` means is up to the material. */
const ATTRIBUTES = { origin: 3, size: 1, turn: 4, tint: 4, form: 3 }
const STRIDE = 15
const FIRST_CAPACITY = 32

const colours = new Map<string, Color>()

function colourOf(name: string): Color {
  const known = colours.get(name)
  if (known) return known
  colours.set(name, new Color(name))
  return colourOf(name)
}

/** Any number of copies of one shape in one draw call. It is filled afresh on each frame, and drawn in that order. */
export class Batch extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly shape: BufferGeometry
  private instances: InstancedInterleavedBuffer
  private filled = 0

  constructor(shape: BufferGeometry, material: ShaderMaterial, renderOrder: number) {
    super(new InstancedBufferGeometry(), material)
    this.shape = shape
    this.renderOrder = renderOrder
    this.frustumCulled = false
    this.instances = this.allocate(FIRST_CAPACITY)
  }

  /** Adds a copy, for `form` to follow. */
  put(origin: Readonly<Vec3>, turn: Readonly<Quat>, size: number, colour: string, opacity: number): this {
    if (this.filled === this.instances.count) {
      const before = this.instances.array
      this.instances = this.allocate(2 * this.filled)
      this.instances.array.set(before)
    }
    const { array } = this.instances
    const at = STRIDE * this.filled++
    // For so few numbers, `set` is several times slower.
    for (let i = 0; i < 3; i++) array[at + i] = origin[i]
    array[at + 3] = size
    for (let i = 0; i < 4; i++) array[at + 4 + i] = turn[i]
    colourOf(colour).toArray(array, at + 8)
    array[at + 11] = opacity
    return this
  }

  form(x: number, y = 0, z = 0): void {
    const { array } = this.instances
    const end = STRIDE * this.filled
    array[end - 3] = x
    array[end - 2] = y
    array[end - 1] = z
  }

  /** Shows what has been put since the last time. */
  flush(): void {
    this.geometry.instanceCount = this.filled
    this.visible = this.filled > 0
    this.instances.needsUpdate = true
    this.filled = 0
  }

  override dispose(): void {
    this.geometry.dispose()
    this.material.dispose()
  }

  /** three takes a geometry's greatest instance count as fixed, so more room takes a new geometry. */
  private allocate(capacity: number): InstancedInterleavedBuffer {
    const instances = new InstancedInterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE)
    const { index, attributes } = this.shape.clone()
    this.geometry.dispose()
    this.geometry = Object.assign(new InstancedBufferGeometry(), { index, attributes, instanceCount: 0 })
    let offset = 0
    for (const [name, width] of Object.entries(ATTRIBUTES)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(instances, width, offset))
      offset += width
    }
    return instances.setUsage(DynamicDrawUsage)
  }
}
