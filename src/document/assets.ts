import { nanoid } from 'nanoid'
import { remembered } from '../math/remembered.ts'
import { bytesOf } from '../math/typed-arrays.ts'
import { finished, type Work } from '../math/work.ts'
import type { Model } from '../rig/model.ts'
import { type Built, modelsUsedBy } from './build.ts'
import { builtModel } from './built-model.ts'
import type { AssetId, ProjectDocument } from './document.ts'
import { storedAnimationOf } from './stored-animation.ts'

/** Of the samples derived from one source. It is enough to compare two settings, or two clips, with no waiting. */
const MOST_DERIVED_KEPT = 3
const MOST_BUILT_KEPT = 4

/** A project's big, unchanging data. The document holds only ids, so history never copies any of it. */
export class Assets {
  private readonly files = new Map<AssetId, Uint8Array>()
  private readonly models = new Map<AssetId, Model>()
  private readonly recipes = new Map<AssetId, { source: AssetId; make: () => Work<Float32Array> }>()
  private readonly idsByRecipe = new Map<string, AssetId>()
  /** For each source, with the last to be used at the end. */
  private readonly derived = new Map<AssetId, Map<AssetId, Float32Array>>()
  /** For each file, the last few that were built on it, as history would keep a whole surface for every step. */
  private readonly built = new Map<AssetId, { build: Built['build']; model: Model }[]>()

  addModel(glb: Uint8Array, model: Model, id: AssetId = nanoid()): AssetId {
    this.files.set(id, glb)
    this.models.set(id, model)
    return id
  }

  addSamples(samples: Float32Array, id: AssetId = nanoid()): AssetId {
    this.files.set(id, bytesOf(samples))
    return id
  }

  addSound(bytes: Uint8Array, id: AssetId = nanoid()): AssetId {
    this.files.set(id, bytes)
    return id
  }

  /**
   * Samples that are made when they are needed, and let go when others of the same source take their place.
   * `how` tells one way of making them from another.
   */
  addDerivedSamples(source: AssetId, how: string, make: () => Work<Float32Array>): AssetId {
    const id = remembered(this.idsByRecipe, `${source} ${how}`, () => nanoid())
    this.recipes.set(id, { source, make })
    return id
  }

  has(id: AssetId): boolean {
    return this.files.has(id) || this.recipes.has(id)
  }

  bytes(id: AssetId): Uint8Array {
    return this.files.get(id) ?? bytesOf(finished(this.deriving(id)))
  }

  model(id: AssetId): Model {
    return present(this.models.get(id), id)
  }

  /** The actor's model, with all that was built on it. */
  modelOf({ model, build }: Built): Model {
    if (!build) return this.model(model)
    const recent = remembered(this.built, model, () => [])
    const at = recent.findIndex((each) => each.build === build)
    if (at === 0) return recent[0].model
    recent.unshift(at < 0 ? { build, model: builtModel(this.model(model), build, this) } : recent.splice(at, 1)[0])
    recent.splice(MOST_BUILT_KEPT)
    return recent[0].model
  }

  samples(id: AssetId): Float32Array {
    const { buffer, byteOffset, byteLength } = this.bytes(id)
    return new Float32Array(buffer, byteOffset, byteLength / Float32Array.BYTES_PER_ELEMENT)
  }

  /** Makes samples ready a little at a time, so that reading them later takes none. */
  *preparing(ids: readonly AssetId[]): Work<void> {
    for (const id of ids) if (!this.files.has(id)) yield* this.deriving(id)
  }

  private *deriving(id: AssetId): Work<Float32Array> {
    const { source, make } = present(this.recipes.get(id), id)
    const kept = remembered(this.derived, source, () => new Map<AssetId, Float32Array>())
    const samples = kept.get(id) ?? (yield* make())
    kept.delete(id)
    kept.set(id, samples)
    for (const old of [...kept.keys()].slice(0, -MOST_DERIVED_KEPT)) kept.delete(old)
    return samples
  }
}

function present<Asset>(asset: Asset | undefined, id: AssetId): Asset {
  if (!asset) throw new Error(`The project has no asset "${id}".`)
  return asset
}

/** The assets that a document needs, each once. */
export function assetsUsedBy(document: ProjectDocument): Record<'models' | 'samples' | 'sounds', AssetId[]> {
  const samples = document.clips
    .flatMap(({ parts }) => parts.flatMap(({ layers }) => layers))
    .flatMap((layer) => (layer.kind === 'take' ? layer.spans : []))
    .flatMap(({ times, tracks }) => [times, ...tracks.flatMap(({ played, raw }) => [played, raw])])
  const animations = document.clips.flatMap(({ parts }) =>
    parts.flatMap((part) => storedAnimationOf(part)?.samples ?? []),
  )
  const weights = document.actors.flatMap(({ build }) => build?.flatMap((node) => node.weights) ?? [])
  return {
    models: [...new Set(document.actors.flatMap(modelsUsedBy))],
    sounds: [...new Set(document.clips.flatMap(({ sound }) => sound?.file ?? []))],
    samples: [...new Set([...samples, ...animations, ...weights])],
  }
}

export const assetIdsOf = (document: ProjectDocument): AssetId[] => Object.values(assetsUsedBy(document)).flat()
