import { nanoid } from 'nanoid'
import { remembered } from '../math/remembered.ts'
import { bytesOf } from '../math/typed-arrays.ts'
import { finished, type Work } from '../math/work.ts'
import type { Model } from '../rig/model.ts'
import { AssetTable } from './asset-table.ts'
import { type Built, modelsUsedBy } from './build.ts'
import { builtModel } from './built-model.ts'
import type { Actor, AssetId, Part, ProjectDocument } from './document.ts'
import { storedAnimationOf } from './stored-animation.ts'

/** Of the samples derived from one source. It is enough to compare two settings, or two clips, with no waiting. */
const MOST_DERIVED_KEPT = 3
const MOST_BUILT_KEPT = 4

interface Asset {
  /** Derived samples have a recipe instead. */
  bytes?: Uint8Array
  model?: Model
  /** The last few that were built on the model, as history would keep a whole surface for every step. */
  built?: { build: Built['build']; model: Model }[]
  recipe?: { source: Asset; make: () => Work<Float32Array> }
  /** What has been derived from it. The samples that were last used are at the end. */
  derived?: { idsByHow: Map<string, AssetId>; samples: Map<AssetId, Float32Array> }
}

/** A project's big, unchanging data. The document holds only ids, so history never copies any of it. */
export class Assets {
  private readonly table = new AssetTable<Asset>()

  addModel(glb: Uint8Array, model: Model, id: AssetId = nanoid()): AssetId {
    return this.table.add(id, { bytes: glb, model })
  }

  addSamples(samples: Float32Array, id: AssetId = nanoid()): AssetId {
    return this.table.add(id, { bytes: bytesOf(samples) })
  }

  addSound(bytes: Uint8Array, id: AssetId = nanoid()): AssetId {
    return this.table.add(id, { bytes })
  }

  /**
   * Samples that are made when they are needed, and let go when others of the same source take their place.
   * `how` tells one way of making them from another. `make` must itself hold whatever it reads.
   */
  addDerivedSamples(sourceId: AssetId, how: string, make: () => Work<Float32Array>): AssetId {
    const source = this.asset(sourceId)
    const id = remembered(derivedFrom(source).idsByHow, how, () => nanoid())
    return this.table.add(id, { recipe: { source, make } })
  }

  has(id: AssetId): boolean {
    return this.table.find(id) !== undefined
  }

  /** As `has`, and the asset then stays until a document claims it. For one that is still being read. */
  reserve(id: AssetId): boolean {
    return this.table.reserve(id)
  }

  /** What a document uses is from now on freed with the last actor, part or sound that has claimed it. */
  claimFor({ actors, clips }: ProjectDocument): void {
    for (const actor of actors) this.table.claim(actor, () => [...modelsUsedBy(actor), ...weightsUsedBy(actor)])
    for (const { parts, sound } of clips) {
      for (const part of parts) this.table.claim(part, samplesUsedBy)
      if (sound) this.table.claim(sound, ({ file }) => [file])
    }
  }

  bytes(id: AssetId): Uint8Array {
    return this.asset(id).bytes ?? bytesOf(finished(this.deriving(id)))
  }

  model(id: AssetId): Model {
    return present(this.asset(id).model, id)
  }

  /** The actor's model, with all that was built on it. */
  modelOf({ model, build }: Built): Model {
    if (!build) return this.model(model)
    const file = this.asset(model)
    file.built ??= []
    const recent = file.built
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
    for (const id of ids) if (this.asset(id).recipe) yield* this.deriving(id)
  }

  private asset(id: AssetId): Asset {
    return present(this.table.find(id), id)
  }

  private *deriving(id: AssetId): Work<Float32Array> {
    const { source, make } = present(this.asset(id).recipe, id)
    const kept = derivedFrom(source).samples
    const samples = kept.get(id) ?? (yield* make())
    kept.delete(id)
    kept.set(id, samples)
    for (const old of [...kept.keys()].slice(0, -MOST_DERIVED_KEPT)) kept.delete(old)
    return samples
  }
}

function derivedFrom(source: Asset): NonNullable<Asset['derived']> {
  source.derived ??= { idsByHow: new Map(), samples: new Map() }
  return source.derived
}

function present<Found>(found: Found | undefined, id: AssetId): Found {
  if (!found) throw new Error(`The project has no asset "${id}".`)
  return found
}

const weightsUsedBy = ({ build }: Actor): AssetId[] => build?.flatMap((node) => node.weights) ?? []

function samplesUsedBy(part: Part): AssetId[] {
  const ofTakes = part.layers
    .flatMap((layer) => (layer.kind === 'take' ? layer.spans : []))
    .flatMap(({ times, tracks }) => [times, ...tracks.flatMap(({ played, raw }) => [played, raw])])
  return ofTakes.concat(storedAnimationOf(part)?.samples ?? [])
}

/** The assets that a document needs, each once. */
export function assetsUsedBy({ actors, clips }: ProjectDocument): Record<'models' | 'samples' | 'sounds', AssetId[]> {
  const samples = clips.flatMap(({ parts }) => parts.flatMap(samplesUsedBy))
  return {
    models: [...new Set(actors.flatMap(modelsUsedBy))],
    sounds: [...new Set(clips.flatMap(({ sound }) => sound?.file ?? []))],
    samples: [...new Set([...samples, ...actors.flatMap(weightsUsedBy)])],
  }
}

export const assetIdsOf = (document: ProjectDocument): AssetId[] => Object.values(assetsUsedBy(document)).flat()
