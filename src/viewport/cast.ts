import { Group } from 'three'
import type { Assets } from '../document/assets.ts'
import { modelsUsedBy } from '../document/build.ts'
import type { Actor, AssetId } from '../document/document.ts'
import { isProp } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { bonesOf } from '../interaction/bones.ts'
import { remembered } from '../math/remembered.ts'
import { statureOf } from '../rig/stature.ts'
import { Character } from './character.ts'
import type { LoadedMeshes } from './load-meshes.ts'
import { StickFigure } from './stick-figure.ts'
import { type LoadedFiles, meshesOnStage, primitivesOf } from './use-loaded-meshes.ts'
import { bodyKeyOf, type Outfits } from './use-outfits.ts'

const STICK_SHARE_OF_HEIGHT = 0.009

const isSameBody = (a: Actor, b: Actor): boolean => a.name === b.name && a.model === b.model && a.build === b.build

/** Doubles of the actors on the stage, to be posed apart from them. They share their materials and textures. */
export class Cast extends Group {
  private readonly assets: Assets
  private readonly members: { actor: Actor; character: Character }[]
  private readonly stickFigures = new Map<Actor, StickFigure>()

  static async of(actors: readonly Actor[], assets: Assets, outfits?: Outfits): Promise<Cast> {
    const loaded = new Map<AssetId, LoadedMeshes>()
    for (const id of actors.flatMap(modelsUsedBy)) {
      // The stage has said why, of a model that cannot be drawn.
      const meshes = await meshesOnStage.get(id)?.catch(() => undefined)
      if (meshes) loaded.set(id, meshes)
    }
    return new Cast(actors, assets, loaded, outfits)
  }

  private constructor(actors: readonly Actor[], assets: Assets, loaded: LoadedFiles, outfits?: Outfits) {
    super()
    this.assets = assets
    this.members = actors.map((actor) => {
      const character = new Character(
        assets.modelOf(actor),
        primitivesOf(actor, loaded),
        outfits?.get(bodyKeyOf(actor)),
      )
      for (const { mesh } of character.drawn) mesh.receiveShadow = isProp(actor) || actor.isGround
      this.add(character.group)
      return { actor, character }
    })
  }

  show(evaluators: readonly ActorEvaluator[]): void {
    for (const { actor, character } of this.members) {
      const posed = evaluators.find((each) => isSameBody(each.actor, actor))
      character.group.visible = posed !== undefined
      if (!posed) continue
      character.show(posed.pose)
      character.showMorphs(posed.controls.morphs)
      if (character.drawn.length > 0 || actor.prop) continue
      remembered(this.stickFigures, actor, () => {
        const { height } = statureOf(this.assets.modelOf(actor), actor.fileToScene)
        // The way from a root on the floor up to the hips would look like a third leg.
        const bones = [...bonesOf(posed.rest).values()].filter(({ joint }) => joint.node !== actor.rig.hips)
        const figure = new StickFigure(bones, STICK_SHARE_OF_HEIGHT * height)
        character.group.add(figure)
        return figure
      }).show(posed.pose)
    }
  }

  override dispose(): void {
    for (const { character } of this.members) character.dispose()
    for (const figure of this.stickFigures.values()) figure.dispose()
  }
}
