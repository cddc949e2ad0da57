import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { choiceField, flagField, limitFields, textField } from '../document/fields.ts'
import { actorOf, jointOf, keyTracksOf, spansOf } from '../document/queries.ts'
import { restOf } from '../evaluate/rest.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { jointControl } from '../rig/controls.ts'
import { humanLimits } from '../rig/limit-presets.ts'
import { isWithin } from '../rig/skeleton.ts'
import { jointPositionReading, jointRotationReading, withoutLinks, withReadingsRecorded } from './bake-joints.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { actorFields } from './control-values.ts'
import { editRig, withoutControls } from './edit-rig.ts'
import { withChannelKeyed } from './key-layers.ts'

const limitField = z.discriminatedUnion('kind', [z.strictObject(limitFields.hinge), z.strictObject(limitFields.cone)], {
  error: 'must be a "hinge" or a "cone"',
})

export const setJoint = defineCommand(
  z.strictObject({
    ...actorFields,
    joint: textField,
    ik: flagField.optional(),
    limit: limitField.nullable().optional(),
  }),
  (document, { ik, limit, ...command }, assets) => {
    const actor = actorOf(document, command.actor)
    const joint = jointOf(actor, command.joint, assets)
    const changesPulls = ik !== undefined && ik !== actor.rig.pullingJoints.includes(joint)
    return editRig(changesPulls ? withPullsAsFk(document, actor, joint, assets) : document, actor, assets, (rig) => {
      if (changesPulls)
        rig.pullingJoints = [...rig.pullingJoints.filter((other) => other !== joint), ...(ik ? [joint] : [])].sort(
          (a, b) => a - b,
        )
      if (limit !== undefined) rig.limits = rig.limits.filter((other) => other.joint !== joint)
      if (limit) rig.limits.push({ ...limit, joint, axis: vec3.normalize(newVec3(), limit.axis) as Vec3 })
    })
  },
)

/** Replaces every limit of a rig. */
export const setLimits = defineCommand(
  z.strictObject({ ...actorFields, preset: choiceField(['human', 'none']) }),
  (document, command, assets) => {
    const actor = actorOf(document, command.actor)
    const limits =
      command.preset === 'none' ? [] : humanLimits(actor.rig, restOf(actor, assets.model(actor.model)).pose)
    if (command.preset === 'human' && limits.length === 0)
      throw new Error(`${actor.name} has no arms, legs or head to limit.`)
    return editRig(document, actor, assets, (rig) => void Object.assign(rig, { limits }))
  },
)

/** Switching a joint's IK changes what its run of pulling joints does, so what they have done so far is kept as FK. */
function withPullsAsFk(document: ProjectDocument, actor: Actor, switched: number, assets: Assets): ProjectDocument {
  const { skeleton } = assets.model(actor.model)
  const isPulling = (node: number): boolean => node === switched || actor.rig.pullingJoints.includes(node)
  let top = switched
  while (isPulling(skeleton.parents[top])) top = skeleton.parents[top]
  const reachesTop = (node: number): boolean =>
    node === top || (isPulling(node) && isWithin(skeleton, node, top) && reachesTop(skeleton.parents[node]))
  const nodes = actor.rig.pullingJoints.filter(reachesTop)
  let baked = document
  for (const { name } of document.clips)
    baked = withClipPullsAsFk({ ...baked, currentClip: name }, actor, nodes, assets)
  return { ...baked, currentClip: document.currentClip }
}

function withClipPullsAsFk(document: ProjectDocument, actor: Actor, nodes: number[], assets: Assets): ProjectDocument {
  const { skeleton } = assets.model(actor.model)
  const controls = new Set(nodes.map((node) => jointControl('pull', node, skeleton).name))
  const isPull = ({ control }: { control: string }): boolean => controls.has(control)
  const part = currentPartOf(document, actor)
  const keys = keyTracksOf(part)
    .filter(isPull)
    .flatMap((track) => track.keys)
  const spans = spansOf(part).filter(isPull)
  if (keys.length + spans.length === 0) return document

  const example = evaluatedAt(document, actor, 0, assets)
  const readings = nodes.map((node) => jointRotationReading(node, example))
  // A pulling joint with no pulling parent has moved by itself.
  for (const node of nodes.filter((each) => !nodes.includes(skeleton.parents[each])))
    readings.push(jointPositionReading(node, example))
  let baked = editPart(document, actor, (draft) => {
    draft.layers = withoutControls(part.layers, (entry) => !isPull(entry))
  })
  const times = new Set([...keys.map(({ time }) => time), ...spans.flatMap(({ start, end }) => [start, end])])
  for (const time of times) {
    const source = evaluatedAt(withoutLinks(document, actor), actor, time, assets)
    const tween = keys.find((key) => key.time === time)?.tween
    for (const { read, ...ref } of readings)
      baked = withChannelKeyed(baked, actor, ref, { time, tween, value: read(source, time), isStored: true }, assets)
  }
  for (const { start, end } of spans)
    baked = withReadingsRecorded(
      baked,
      withoutLinks(document, actor),
      actor,
      readings,
      { name: 'Pull as FK', from: start, to: end },
      assets,
    )
  return baked
}
