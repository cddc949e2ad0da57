// A motion layer: curves added to one bone. It is a file of its own, and a clip keeps a copy of each that it links.
import { z } from 'zod'
import { type Key, TWEENS } from '../curves/keys.ts'
import { controlName } from '../rig/controls.ts'
import { endOf, type Rig } from '../rig/rig.ts'
import type { Skeleton } from '../rig/skeleton.ts'
import { choiceField, newNameField, numberField, secondsField, textField, versionField } from './fields.ts'
import { LIMITS } from './limits.ts'

const MOTION_LAYER_FORMAT = 'bunraku-motion-layer'
export const AXES = ['x', 'y', 'z'] as const
export const CURVES = (['translation', 'rotation'] as const).flatMap((part) => AXES.map((axis) => ({ part, axis })))
/** Names one of a layer's six curves. */
export type Curve = (typeof CURVES)[number]

const curve = z
  .array(
    z.strictObject({
      time: secondsField,
      value: numberField(-LIMITS.degrees, LIMITS.degrees),
      tween: choiceField(TWEENS).optional(),
    }),
  )
  .refine((keys) => keys.every(({ time }, i) => i === 0 || time > keys[i - 1].time), {
    error: 'must have rising times',
  })
const curves = z.strictObject({ x: curve.optional(), y: curve.optional(), z: curve.optional() }).default({})
const factor = numberField(-1000, 1000)
const scales = z.tuple([factor, factor, factor], { error: 'must be three numbers: [x, y, z]' }).default([1, 1, 1])

export const motionLayerField = z.strictObject({
  format: z.literal(MOTION_LAYER_FORMAT, { error: `must be "${MOTION_LAYER_FORMAT}"` }),
  version: versionField,
  name: newNameField,
  /** A joint's name, or that of a control that stands for one on any rig: "hips", "head", "rightArm.target". */
  bone: textField,
  /** In metres, along the actor's axes. */
  translation: curves,
  /** In degrees, about the actor's axes. */
  rotation: curves,
  translationScale: scales,
  rotationScale: scales,
  blendTime: secondsField.default(0),
  playRate: numberField(0.01, 100).default(1),
})

/** With every field filled in. */
export type MotionLayer = z.output<typeof motionLayerField>
/** As it may be written. */
export type MotionLayerFile = z.input<typeof motionLayerField>

export type CurveKey = z.output<typeof curve>[number]

export function emptyLayer(name: string, bone: string): MotionLayer {
  return motionLayerField.parse({ format: MOTION_LAYER_FORMAT, version: 1, name, bone })
}

export const keysOf = (layer: MotionLayer, { part, axis }: Curve): CurveKey[] => layer[part][axis] ?? []

export function withCurve(layer: MotionLayer, { part, axis }: Curve, keys: CurveKey[]): MotionLayer {
  const { [axis]: _, ...others } = layer[part]
  return { ...layer, [part]: keys.length > 0 ? { ...others, [axis]: keys } : others }
}

export function playedKeys(keys: readonly CurveKey[]): Key[] {
  return keys.map(({ time, value, tween = 'smooth' }) => ({ time, value: [value], tween }))
}

/** How long a layer goes on changing, in seconds of the clip. */
export function lengthOf({ translation, rotation, playRate, blendTime }: MotionLayer): number {
  const ends = [translation, rotation].flatMap((part) => AXES.map((axis) => part[axis]?.at(-1)?.time ?? 0))
  return Math.max(Math.max(...ends) / playRate, blendTime)
}

/** The names that mean the same joint on every rig, with that joint. */
export function boneAliasesOf({ hips, chest, head, chains }: Rig): [name: string, node: number][] {
  const trunk = Object.entries({ hips, chest, head }).filter((entry): entry is [string, number] => entry[1] !== null)
  return [...trunk, ...chains.map((chain): [string, number] => [controlName('target', chain), endOf(chain)])]
}

export function findBone(bone: string, rig: Rig, { names }: Skeleton): number | undefined {
  return names.includes(bone) ? names.indexOf(bone) : boneAliasesOf(rig).find(([alias]) => alias === bone)?.[1]
}

export function boneOf({ name, bone }: MotionLayer, rig: Rig, skeleton: Skeleton): number {
  const node = findBone(bone, rig, skeleton)
  if (node === undefined)
    throw new Error(`The motion layer "${name}" moves "${bone.slice(0, 80)}", which this character lacks.`)
  return node
}

/** An alias where the joint has one, so that the layer fits other rigs. */
export function boneNameOf(node: number, rig: Rig, skeleton: Skeleton): string {
  const aliases = boneAliasesOf(rig).map(([alias]) => alias)
  return aliases.find((alias) => findBone(alias, rig, skeleton) === node) ?? skeleton.names[node]
}
