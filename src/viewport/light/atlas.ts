// Lets unlike materials be drawn in one go: the colours of each are painted into a cell of one picture.
import {
  Box2,
  BufferAttribute,
  Camera,
  type Color,
  LinearMipmapLinearFilter,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NoBlending,
  PlaneGeometry,
  Scene,
  SRGBColorSpace,
  type Texture,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three'
import { remembered } from '../../math/remembered.ts'
import { drawingInto } from '../drawing-into.ts'
import type { Swatch } from './swatch.ts'

type Coloured = Material & { color?: Color; map?: Texture | null; flatShading?: boolean }

const PIXELS = { textured: 2048, flat: 256 }
/** Of a cell, on each side, so that its smaller copies take little from their neighbours. */
const MARGIN = 1 / 16
const PLAIN_ROUGHNESS = 0.7

export class Atlas {
  private readonly target = new WebGLRenderTarget(1, 1, {
    colorSpace: SRGBColorSpace,
    depthBuffer: false,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  })
  private readonly plainMaterials = new Map<string, Material>()
  /** For each material that was replaced, its swatches. */
  private readonly cells = new Map<Coloured, Swatch[]>()

  get size(): number {
    return this.cells.size
  }

  /** Gives the swatch a material that it shares with all others of its kind. They are black until they are painted. */
  add(swatch: Swatch): void {
    const own: Coloured = swatch.materials[0]
    const { geometry } = swatch
    const { position, normal, color, ...others } = geometry.attributes
    const uv = others[`uv${own.map?.channel || ''}`] ?? new BufferAttribute(new Float32Array(2 * position.count), 2)
    geometry.attributes = { position, uv, ...(normal && { normal }), ...(color && { color }) }
    swatch.materials = [this.plainLike(own)]
    remembered(this.cells, own, () => []).push(swatch)
  }

  paint(renderer: WebGLRenderer): void {
    if (this.size === 0) return
    const across = Math.ceil(Math.sqrt(this.size))
    const quads = [...this.cells].map(([material, swatches], cell) => {
      const corner = new Vector2(cell % across, Math.floor(cell / across))
      const quad = quadOf(material, moveIntoCell(swatches, corner, across))
      quad.geometry.translate(corner.x + 0.5 - across / 2, corner.y + 0.5 - across / 2, 0)
      quad.geometry.scale(2 / across, 2 / across, 1)
      return quad
    })
    const pixels = quads.some(({ material }) => material.map) ? PIXELS.textured : PIXELS.flat
    this.target.setSize(pixels, pixels)
    drawingInto(this.target, renderer, () => renderer.render(new Scene().add(...quads), new Camera()))
    // A texture that something else still needs goes back to the card by itself.
    for (const { geometry, material } of quads) for (const each of [geometry, material, material.map]) each?.dispose()
  }

  dispose(): void {
    for (const each of [this.target, ...this.plainMaterials.values()]) each.dispose()
  }

  private plainLike(own: Coloured): Material {
    const { side, transparent, depthWrite, vertexColors, flatShading = false } = own
    const kind = { side, transparent, depthWrite, vertexColors, alphaTest: own.alphaTest > 0 ? 0.5 : 0 }
    const isUnlit = own instanceof MeshBasicMaterial
    return remembered(this.plainMaterials, JSON.stringify([kind, flatShading, isUnlit]), () => {
      const shared = { ...kind, map: this.target.texture, forceSinglePass: true }
      return isUnlit
        ? new MeshBasicMaterial(shared)
        : new MeshStandardMaterial({ ...shared, flatShading, roughness: PLAIN_ROUGHNESS })
    })
  }
}

/** Gives the part of their own texture that the cell must show. It may span many repeats. */
function moveIntoCell(swatches: readonly Swatch[], corner: Vector2, across: number): Box2 {
  const [used, point] = [new Box2(), new Vector2()]
  const uvs = swatches.map(({ geometry }) => geometry.attributes.uv as BufferAttribute)
  for (const uv of uvs) for (let at = 0; at < uv.count; at++) used.expandByPoint(point.fromBufferAttribute(uv, at))
  used.expandByVector(used.getSize(point).addScalar(1e-3).multiplyScalar(MARGIN))
  for (const uv of uvs) {
    for (let at = 0; at < uv.count; at++) {
      used.getParameter(point.fromBufferAttribute(uv, at), point).add(corner).divideScalar(across)
      uv.setXY(at, point.x, point.y)
    }
  }
  return used
}

function quadOf({ color, map = null, opacity }: Coloured, { min, max }: Box2): Mesh<PlaneGeometry, MeshBasicMaterial> {
  const uv = new BufferAttribute(Float32Array.of(min.x, max.y, max.x, max.y, min.x, min.y, max.x, min.y), 2)
  const look = { color, map, opacity, transparent: true, blending: NoBlending }
  const geometry = new PlaneGeometry().setAttribute(`uv${map?.channel || ''}`, uv)
  return Object.assign(new Mesh(geometry, new MeshBasicMaterial(look)), { frustumCulled: false })
}
