import { vec3 } from 'gl-matrix'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { LIMITS } from '../document/limits.ts'
import { currentClipOf, durationOf, keyTracksOf, spansOf } from '../document/queries.ts'
import { timingOf } from '../evaluate/fastening.ts'
import { reachOf } from '../evaluate/sources.ts'
import { newVec3 } from '../math/geometry.ts'
import { jointControl } from '../rig/controls.ts'
import { isWithin } from '../rig/skeleton.ts'
import { jointPositionReading, jointRotationReading, withoutLinks, withReadingsRecorded } from './bake-joints.ts'
import { currentPartOf, editActor, editPart, evaluatedAt } from './context.ts'
import { withoutControls } from './edit-rig.ts'
import { withChannelKeyed } from './key-layers.ts'

/** Where FK keys alone stray farther than this from the pull, a take is laid over them. */
const MOST_STRAY_METRES = 1e-3
/** Where between two keys that is looked for. */
const PROBED_SHARES = [0.1, 0.3, 0.5, 0.7, 0.9]

/** Switching a joint's IK changes what its run of pulling joints does, so what they have done so far is kept as FK. */
export function withPullsAsFk(
  document: ProjectDocument,
  actor: Actor,
  switched: number,
  assets: Assets,
): ProjectDocument {
  const { skeleton } = assets.modelOf(actor)
  const isPulling = (node: number): boolean => node === switched || actor.rig.pullingJoints.includes(node)
  let top = switched
  while (isPulling(skeleton.parents[top])) top = skeleton.parents[top]
  const reachesTop = (node: number): boolean =>
    node === top || (isPulling(node) && isWithin(skeleton, node, top) && reachesTop(skeleton.parents[node]))
  const nodes = actor.rig.pullingJoints.filter(reachesTop)
  const controls = new Set(nodes.map((node) => jointControl('pull', node, skeleton).name))
  const isPull = ({ control }: { control: string }): boolean => controls.has(control)
  let baked = editActor(document, actor, (draft) => {
    draft.follows = actor.follows.filter((follow) => !isPull(follow))
  })
  for (const { name: currentClip } of document.clips) {
    const source = withoutLinks({ ...document, currentClip }, actor)
    baked = withClipPullsAsFk({ ...baked, currentClip }, source, actor, nodes, isPull, assets)
  }
  return { ...baked, currentClip: document.currentClip }
}

function withClipPullsAsFk(
  document: ProjectDocument,
  source: ProjectDocument,
  actor: Actor,
  nodes: number[],
  isPull: (entry: { control: string }) => boolean,
  assets: Assets,
): ProjectDocument {
  const { skeleton } = assets.modelOf(actor)
  const part = currentPartOf(source, actor)
  const keys = keyTracksOf(part).flatMap((track) => (isPull(track) ? track.keys : []))
  const moments = [
    ...keys.map(({ time }) => time),
    ...spansOf(part).flatMap((span) =>
      isPull(span) ? [span.start, span.end, ...Object.values(reachOf(span, Infinity))] : [],
    ),
    ...part.pins.flatMap((pin) => (isPull(pin) ? Object.values(timingOf(pin, part)) : [])),
  ]
  if (moments.length === 0 && !actor.follows.some(isPull)) return document

  const example = evaluatedAt(source, actor, 0, assets)
  const readings = nodes.map((node) => jointRotationReading(node, example))
  // A pulling joint with no pulling parent has moved by itself.
  for (const node of nodes.filter((each) => !nodes.includes(skeleton.parents[each])))
    readings.push(jointPositionReading(node, example))
  let baked = editPart(document, actor, (draft) => {
    draft.layers = withoutControls(part.layers, (entry) => !isPull(entry))
    draft.pins = part.pins.filter((pin) => !isPull(pin))
  })
  // A pull holds its place while the body moves on, so it has a say all through the clip.
  const times = [...new Set([0, ...moments, durationOf(currentClipOf(source), source, assets)])]
    .filter((time) => time >= 0 && time <= LIMITS.clipSeconds)
    .sort((a, b) => a - b)
  for (const time of times) {
    const pulled = evaluatedAt(source, actor, time, assets)
    const tween = keys.find((key) => key.time === time)?.tween
    for (const { read, ...ref } of readings)
      baked = withChannelKeyed(baked, actor, ref, { time, tween, value: read(pulled, time), isStored: true }, assets)
  }
  const straysAt = (time: number): boolean => {
    const [pulled, keyed] = [source, withoutLinks(baked, actor)].map(
      (each) => evaluatedAt(each, actor, time, assets).pose,
    )
    return skeleton.joints.some(
      (node) =>
        vec3.distance(pulled.positionOf(node, newVec3()), keyed.positionOf(node, newVec3())) > MOST_STRAY_METRES,
    )
  }
  const straying = times
    .slice(1)
    .map((to, i) => ({ from: times[i], to }))
    .filter(({ from, to }) => PROBED_SHARES.some((share) => straysAt(from + share * (to - from))))
  if (straying.length === 0) return baked
  const range = { name: 'Pull as FK', from: straying[0].from, to: straying[straying.length - 1].to }
  return withReadingsRecorded(baked, source, actor, readings, range, assets)
}
