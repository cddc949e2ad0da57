import { remembered } from '../math/remembered.ts'
import type { AssetId } from './document.ts'

/**
 * Assets by id, each kept for as long as something that has claimed it can be reached. History is not the only one to
 * hold a document: so may an export, a player or a save that is under way. So it is left to the garbage collector.
 */
export class AssetTable<Asset extends object> {
  private readonly byId = new Map<AssetId, WeakRef<Asset>>()
  private readonly reserved = new Set<Asset>()
  private readonly claims = new WeakMap<object, Asset[]>()

  find(id: AssetId): Asset | undefined {
    return this.byId.get(id)?.deref()
  }

  /** It starts out reserved. An id stands for one content, so one that is there already stays. */
  add(id: AssetId, asset: Asset): AssetId {
    if (this.reserve(id)) return id
    this.byId.set(id, new WeakRef(asset))
    this.reserved.add(asset)
    return id
  }

  /** Keeps an asset until it is next claimed. False if it is not there. */
  reserve(id: AssetId): boolean {
    const asset = this.find(id)
    if (asset) this.reserved.add(asset)
    return asset !== undefined
  }

  /** A user never changes, so it is asked only once. */
  claim<User extends object>(user: User, idsOf: (user: User) => readonly AssetId[]): void {
    remembered(this.claims, user, () => {
      const assets = idsOf(user).flatMap((id) => this.find(id) ?? [])
      for (const asset of assets) this.reserved.delete(asset)
      return assets
    })
  }
}
