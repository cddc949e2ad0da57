// The controls that blend morph targets. They belong to the model, and are there whatever its rig.
import { remembered } from '../math/remembered.ts'
import type { Control } from './controls.ts'
import type { Expression, Model } from './model.ts'

export interface FaceControl extends Control, Omit<Expression, 'name'> {
  role: 'morph' | 'expression'
}

const known = new WeakMap<Model, ReadonlyMap<string, FaceControl>>()

/** By name, with expressions first. Targets of one name move together, as a jaw does in a head and in its teeth. */
export function faceControlsOf(model: Model): ReadonlyMap<string, FaceControl> {
  return remembered(known, model, () => {
    const controls = new Map<string, FaceControl>()
    const controlFor = (role: FaceControl['role'], label: string): FaceControl => {
      const name = `${role}:${label}`
      const fields = { name, role, chain: null, node: null, channels: ['value'], isBinary: false } as const
      return remembered(controls, name, () => ({ ...fields, binds: [] }))
    }
    for (const { name, ...effects } of model.expressions) Object.assign(controlFor('expression', name), effects)
    for (const [node, morphs] of new Map(model.patches.map(({ node, morphs }) => [node, morphs])))
      for (const [target, { name }] of morphs.entries())
        controlFor('morph', name).binds.push({ node, target, weight: 1 })
    return controls
  })
}
