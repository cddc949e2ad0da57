import { BufferAttribute, BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute } from 'three'
import { remembered } from '../math/remembered.ts'
import { INFLUENCES, type Skin } from '../rig/model.ts'
import { sharesOf } from '../rig/weight-table.ts'

type Attribute = BufferAttribute | InterleavedBufferAttribute

/** three frees a buffer with any geometry that has it, so each character has buffers of its own for the same numbers. */
export class OwnGeometries {
  private readonly attributes = new Map<Attribute, Attribute>()
  private readonly buffers = new Map<InterleavedBuffer, InterleavedBuffer>()
  private readonly skins = new Map<Skin, BufferAttribute[]>()

  /** The same vertices, with the model's weights. */
  like(loaded: BufferGeometry, skin: Skin | null): BufferGeometry {
    const { index, attributes, morphAttributes, morphTargetsRelative, groups, boundingSphere } = loaded
    const shared = { morphAttributes, morphTargetsRelative, groups, boundingSphere }
    const geometry = Object.assign(new BufferGeometry(), shared, { index: index && this.twinOf(index) })
    for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, this.twinOf(attribute))
    if (!skin) return geometry
    const [slots, weights] = remembered(this.skins, skin, () =>
      [skin.slots.slice(), sharesOf(skin)].map((numbers) => new BufferAttribute(numbers, INFLUENCES)),
    )
    return geometry.setAttribute('skinIndex', slots).setAttribute('skinWeight', weights)
  }

  private twinOf(attribute: Attribute): Attribute {
    const { array, itemSize, normalized } = attribute
    return remembered(this.attributes, attribute, () => {
      if (!(attribute instanceof InterleavedBufferAttribute))
        return 'meshPerAttribute' in attribute ? attribute.clone() : new BufferAttribute(array, itemSize, normalized)
      const { data, offset } = attribute
      const buffer = remembered(this.buffers, data, () => new InterleavedBuffer(array, data.stride))
      return new InterleavedBufferAttribute(buffer, itemSize, offset, normalized)
    })
  }
}
