import { sampleTrack } from '../curves/sampled-track.ts'
import type { Part } from '../document/document.ts'
import { clamp } from '../math/scalar.ts'
import type { FaceControl } from '../rig/face.ts'
import type { Model, MorphTrack, Patch } from '../rig/model.ts'
import { baseMorphTracksOf } from './base-animation.ts'
import { type LiveControl, resolveValue } from './channel.ts'

type Weights = { [target: number]: number }

interface Blend extends Pick<FaceControl, 'binds' | 'isBinary' | 'overrides'> {
  control: LiveControl
  /** Its name, if it is an expression. */
  expression: string
  /** What the file has for a morph's first target. */
  restWeight: number
  track: MorphTrack | undefined
}

const weight = [0]

const shareOf = ({ control: { value }, isBinary }: Blend): number =>
  isBinary ? +(value.value[0] > 0.5) : clamp(value.value[0], 0, 1)

export function restMorphWeights({ morphs }: Patch, out: Weights): void {
  for (let target = 0; target < morphs.length; target++) out[target] = morphs[target].restWeight
}

/** An actor's morph targets: the file's own animation, then `morph:` controls over it, then expressions added on. */
export class Morphs {
  /** Only those that were asked for, so the others cost nothing. Morphs come before expressions. */
  private readonly blends: Blend[] = []
  private readonly model: Model
  private readonly baseTracks: readonly MorphTrack[]
  private readonly isBaseEdited: boolean
  private time = 0

  constructor(model: Model, part: Part) {
    this.model = model
    this.baseTracks = baseMorphTracksOf(part, model)
    this.isBaseEdited = part.baseEdits !== undefined
  }

  get controls(): LiveControl[] {
    return this.blends.map(({ control }) => control)
  }

  /** One patch for each node whose weights a control or an edit of the clip changes. */
  get drivenPatches(): Patch[] {
    const binds = this.blends.flatMap(({ control, binds }) => (control.value.isDriven ? binds : []))
    const nodes = new Set([...binds, ...(this.isBaseEdited ? this.baseTracks : [])].map(({ node }) => node))
    return this.model.patches.filter(({ node }) => nodes.delete(node))
  }

  add(control: LiveControl, { name, binds, isBinary, overrides, role }: FaceControl): void {
    const own = role === 'morph' ? binds[0] : null
    const patch = this.model.patches.find(({ node }) => node === own?.node)
    const track = this.baseTracks.find(({ node, target }) => node === own?.node && target === own.target)
    const restWeight = patch?.morphs[own?.target ?? 0].restWeight ?? 0
    const expression = own ? '' : name.slice(name.indexOf(':') + 1)
    const blend = { control, expression, binds, isBinary, overrides, track, restWeight }
    this.blends.push(blend)
    this.blends.sort((a, b) => +(a.control.role !== 'morph') - +(b.control.role !== 'morph'))
    this.resolve(blend)
  }

  run(time: number): void {
    this.time = time
    for (let i = 0; i < this.blends.length; i++) this.resolve(this.blends[i])
  }

  /** Writes the weight of each of a patch's targets, as of the last `run`. */
  weightsOf(patch: Patch, out: Weights): void {
    const { baseTracks, blends, time } = this
    restMorphWeights(patch, out)
    for (let i = 0; i < baseTracks.length; i++)
      if (baseTracks[i].node === patch.node) sampleTrack(baseTracks[i], time, out, baseTracks[i].target)
    for (let i = 0; i < blends.length; i++) if (blends[i].control.value.isDriven) this.blend(blends[i], patch.node, out)
  }

  private resolve({ control, restWeight, track }: Blend): void {
    weight[0] = restWeight
    if (track) sampleTrack(track, this.time, weight, 0)
    resolveValue(control, weight[0], this.time)
  }

  /** How much of an expression is left by those that override it. */
  private allowedShareOf({ expression, isBinary }: Blend): number {
    let taken = 0
    for (let i = 0; i < this.blends.length; i++) {
      const how = this.blends[i].overrides?.get(expression)
      if (how) taken += how === 'block' || isBinary ? Math.ceil(shareOf(this.blends[i])) : shareOf(this.blends[i])
    }
    return Math.max(1 - taken, 0)
  }

  private blend(blend: Blend, node: number, out: Weights): void {
    const { binds } = blend
    const { role, value } = blend.control
    const share = role === 'expression' ? shareOf(blend) * this.allowedShareOf(blend) : 0
    for (let i = 0; i < binds.length; i++) {
      if (binds[i].node !== node) continue
      const { target } = binds[i]
      if (role === 'expression') out[target] += share * binds[i].weight
      else if (value.isHeld) out[target] = value.held[0]
      else {
        // The file may animate each mesh in its own way, and offsets are laid over each.
        weight[0] = out[target]
        value.applyLayers(this.time, weight)
        out[target] = weight[0]
      }
    }
  }
}
