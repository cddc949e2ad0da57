import { vec3 } from 'gl-matrix'
import {
  BackSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  type ShaderMaterial,
  Vector3,
} from 'three'
import type { Handle, Ring } from '../interaction/handles.ts'
import { newQuat, newVec3, turnFromAxes } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { colourOf, PALETTE } from '../panels/palette.ts'
import { knobOf, RING_ARC, ROD, ringMaterial, WHOLE_RING } from './handle-shapes.ts'

/** Handles show through the body, and are drawn after it in this order. */
const RENDER_ORDER = { line: 10, halo: 11, knob: 12 }
const OVERLAY = { transparent: true, depthTest: false, depthWrite: false, toneMapped: false }
const LIT_GROWTH = 1.3

const span = new Vector3()
const tangent = newVec3()
const ringTurn = newQuat()

/** Draws one handle: its knob, its ring if it has one, and the line to the joint that it pulls. */
export class HandleView extends Group {
  readonly handle: Handle
  private readonly knobSize: number
  private readonly knob: Mesh<Mesh['geometry'], MeshLambertMaterial>
  private readonly halo: Mesh<Mesh['geometry'], MeshBasicMaterial>
  private readonly line: Mesh<Mesh['geometry'], MeshBasicMaterial>
  private readonly ring: Mesh<Mesh['geometry'], ShaderMaterial>

  constructor(handle: Handle) {
    super()
    const { geometry, size } = knobOf(handle.control)
    const color = colourOf(handle.control)
    this.handle = handle
    this.knobSize = size
    this.knob = new Mesh(geometry, new MeshLambertMaterial({ ...OVERLAY, emissive: color }))
    this.knob.material.color.set(color).multiplyScalar(0.3)
    this.halo = new Mesh(geometry, new MeshBasicMaterial({ ...OVERLAY, side: BackSide }))
    this.line = new Mesh(ROD, new MeshBasicMaterial({ ...OVERLAY, color, opacity: 0.6 }))
    this.ring = new Mesh(WHOLE_RING, ringMaterial(color))
    this.knob.renderOrder = RENDER_ORDER.knob
    this.halo.renderOrder = RENDER_ORDER.halo
    this.line.renderOrder = this.ring.renderOrder = RENDER_ORDER.line
    this.ring.visible = handle.ring !== null
    this.add(this.knob.add(this.halo), this.line, this.ring)
  }

  /** `radiusInScene` is that of a target's knob. */
  update(radiusInScene: number): void {
    const { handle, knob, halo } = this
    this.visible = handle.isShown
    if (!handle.isShown) return
    const isLit = handle.isHeld || handle.hoverCount > 0
    knob.position.fromArray(handle.position)
    knob.quaternion.fromArray(handle.control.rotation.value)
    knob.scale.setScalar(radiusInScene * this.knobSize * (isLit && !handle.isHeld ? LIT_GROWTH : 1))
    knob.material.emissiveIntensity = isLit ? 1.1 : 0.55
    // The dark rim keeps a knob readable against pale skin. A thick amber one says that it is not keyed.
    const isMarked = handle.isSelected || isLit
    halo.material.color.set(handle.isUnkeyed ? PALETTE.unkeyed : isMarked ? PALETTE.text : PALETTE.backdrop)
    halo.scale.setScalar(1 + (handle.isUnkeyed ? 0.6 : 0.2) / this.knobSize)
    if (handle.ring) this.updateRing(handle.ring, radiusInScene, isLit)
    this.updateLine(radiusInScene)
  }

  override dispose(): void {
    for (const { material } of [this.knob, this.halo, this.line, this.ring]) material.dispose()
  }

  private updateRing({ centre, axis, spoke, radius, isWhole }: Ring, radiusInScene: number, isLit: boolean): void {
    const { ring } = this
    ring.geometry = isWhole || isLit ? WHOLE_RING : RING_ARC
    ring.position.fromArray(centre)
    ring.quaternion.fromArray(turnFromAxes(ringTurn, spoke, vec3.cross(tangent, axis, spoke) as Vec3))
    ring.scale.setScalar(radius)
    ring.material.uniforms.thickness.value = (radiusInScene * (isLit ? 0.2 : 0.12)) / radius
    ring.material.uniforms.opacity.value = isLit ? 1 : 0.55
    this.knob.quaternion.copy(ring.quaternion)
  }

  /** A goal always has one. A target has one only when it is out of reach. */
  private updateLine(radiusInScene: number): void {
    const { line, handle } = this
    const { role } = handle.control
    line.position.fromArray(handle.anchor)
    const length = span.fromArray(handle.position).sub(line.position).length()
    line.visible = (role === 'goal' || role === 'target') && length > radiusInScene
    if (!line.visible) return
    line.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, span.divideScalar(length))
    line.scale.set(radiusInScene * 0.1, length, radiusInScene * 0.1)
  }
}
