import { DoubleSide, type Material, type Mesh } from 'three'
import { remembered } from '../../math/remembered.ts'
import { sumOf } from '../budget.ts'
import { isGlass, materialsOf, type Piece, passesOf } from '../pieces.ts'

/** How much of what lies behind shows through the clearest glass. */
const CLEAREST = 0.75

/** An actor's materials, without the extra passes that it cannot afford. */
export class LightMaterials {
  readonly hasGlass: boolean
  readonly dropsOutlines: boolean
  private readonly isCrowded: boolean
  /** three-vrm makes an outline for each mesh. One will do for each surface. */
  private readonly withOutlines: ReadonlyMap<Material, Material[]>
  private readonly copies = new Map<Material, Material>()

  constructor(pieces: readonly Piece[], mostCalls: number) {
    this.withOutlines = new Map(pieces.map(({ mesh }) => [materialsOf(mesh)[0], materialsOf(mesh)]))
    const lists = [...this.withOutlines.values()]
    this.hasGlass = lists.flat().some(isGlass)
    this.isCrowded = sumOf(lists, passesOf) > mostCalls
    this.dropsOutlines = lists.flat().length > Math.max(mostCalls, lists.length)
  }

  of(mesh: Mesh): Material[] {
    const [surface, ...outlines] = this.withOutlines.get(materialsOf(mesh)[0]) ?? materialsOf(mesh)
    const needsCopy = isGlass(surface) || (this.isCrowded && surface.transparent && surface.side === DoubleSide)
    const light = needsCopy ? remembered(this.copies, surface, () => inOnePass(surface)) : surface
    return this.dropsOutlines ? [light] : [light, ...outlines]
  }

  dispose(): void {
    for (const copy of this.copies.values()) copy.dispose()
  }
}

function inOnePass(material: Material): Material {
  const copy: Material = Object.assign(material.clone(), { forceSinglePass: true })
  if (!isGlass(copy)) return copy
  const opacity = copy.opacity * (1 - CLEAREST * copy.transmission)
  return Object.assign(copy, { transmission: 0, transparent: true, depthWrite: false, opacity })
}
