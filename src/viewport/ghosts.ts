import { BufferAttribute, BufferGeometry, DoubleSide, Group, Mesh, MeshLambertMaterial } from 'three'
import type { OnionSkin } from '../editor/onion-skins.ts'
import { newVec3 } from '../math/geometry.ts'
import { remembered } from '../math/remembered.ts'
import { PALETTE } from '../panels/palette.ts'
import type { Model, Patch } from '../rig/model.ts'
import { asOnePatch, triangleCountOf } from '../rig/one-patch.ts'
import { jointAbove } from '../rig/skeleton.ts'
import { Character } from './character.ts'
import { Overlay } from './overlay.ts'

/** For all of the skins together. With the actors' budget and the viewfinder, it is all that a headset has. */
const MOST_TRIANGLES = 200_000
const NEAREST_OPACITY = 0.22
const FADING = 0.7
const BONE_SHARE_OF_HEIGHT = 0.004

const [from, to] = [newVec3(), newVec3()]
const tintOf = (step: number): string => (step < 0 ? PALETTE.record : PALETTE.centre)
const fadeOf = (step: number): number => FADING ** (Math.abs(step) - 1)

/** The onion skins of one model: one draw call for each, or one for them all where only their bones are drawn. */
export class Ghosts extends Group {
  readonly model: Model
  private readonly characters = new Map<number, { character: Character; material: MeshLambertMaterial }>()
  private readonly bones = new Overlay()
  private patch: Patch | undefined

  constructor(model: Model) {
    super()
    this.model = model
    this.add(this.bones)
  }

  /** `mostSkins` decides how they are drawn, so that this does not change near the ends of a clip. */
  show(skins: readonly OnionSkin[], mostSkins: number, heightMetres: number): void {
    const triangles = triangleCountOf(this.model)
    const hasBodies = triangles > 0 && triangles * mostSkins <= MOST_TRIANGLES
    for (const { character } of this.characters.values()) character.group.visible = false
    for (const skin of skins) {
      if (hasBodies) this.showBody(skin)
      else this.showBones(skin, BONE_SHARE_OF_HEIGHT * heightMetres)
    }
    this.bones.flush()
  }

  override dispose(): void {
    this.bones.dispose()
    for (const { character, material } of this.characters.values())
      for (const each of [character, material]) each.dispose()
  }

  private showBody({ step, pose }: OnionSkin): void {
    const { character } = remembered(this.characters, step, () => this.newBody(step))
    character.group.visible = true
    character.show(pose)
  }

  private showBones({ step, pose }: OnionSkin, radius: number): void {
    for (const joint of pose.skeleton.joints) {
      const parent = jointAbove(pose.skeleton, joint)
      if (parent === null) continue
      this.bones.line(
        pose.positionOf(parent, from),
        pose.positionOf(joint, to),
        radius,
        tintOf(step),
        0.7 * fadeOf(step),
      )
    }
  }

  private newBody(step: number): { character: Character; material: MeshLambertMaterial } {
    this.patch ??= asOnePatch(this.model)
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(this.patch.positionsInMesh, 3))
      .setIndex(new BufferAttribute(this.patch.triangles, 1))
    const material = new MeshLambertMaterial({
      color: tintOf(step),
      emissive: tintOf(step),
      emissiveIntensity: 0.35,
      flatShading: true,
      transparent: true,
      opacity: NEAREST_OPACITY * fadeOf(step),
      depthWrite: false,
      // Pieces may be mirrored or flat.
      side: DoubleSide,
      forceSinglePass: true,
      // Where nothing has moved, the character itself must win.
      polygonOffset: true,
      polygonOffsetFactor: 2,
      polygonOffsetUnits: 8,
    })
    const character = new Character({ ...this.model, patches: [this.patch] }, () => [new Mesh(geometry, material)])
    this.add(character.group)
    return { character, material }
  }
}
