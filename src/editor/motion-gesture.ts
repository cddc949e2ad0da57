// A performance, made into a motion layer.
import { quat, vec3 } from 'gl-matrix'
import { fitKeys } from '../curves/fit-keys.ts'
import type { Actor } from '../document/document.ts'
import { newTakeLayer } from '../document/layer.ts'
import { boneNameOf, CURVES, emptyLayer, type MotionLayer, withCurve } from '../document/motion-layer.ts'
import { currentClipOf, emptyPart, partOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { anglesNear } from '../math/angles.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { OpenProject } from '../project/open-project.ts'
import { type Control, nodeOf } from '../rig/controls.ts'

export const LONGEST_GESTURE_SECONDS = 10
/** For each axis, in metres and degrees. */
const TOLERANCES = { translation: 0.001, rotation: 0.5 }

/** Whether the control moves a bone of its own, as a goal or the root does not. */
export function isGestureControl({ role }: Control): boolean {
  return ['target', 'hips', 'chest', 'head', 'joint', 'pull'].includes(role)
}

/** What one span did to its bone, from its first sample on, in the actor's axes. */
export function gestureLayer(project: OpenProject, actor: Actor, span: Span, name: string): MotionLayer {
  const { document, assets } = project
  // The span plays alone, so that nothing that carried its bone along becomes part of the gesture.
  const clip = currentClipOf(document)
  const part = { ...emptyPart(actor.name), modes: partOf(clip, actor).modes }
  part.layers.push(newTakeLayer(name, [span]))
  const scene = new SceneEvaluator(document, { ...clip, parts: [part] }, assets)
  const evaluator = scene.actorNamed(actor.name)
  const { pose, actorSpace } = evaluator
  const control = evaluator.control(span.control)
  const node = nodeOf(control, actor.rig) as number

  const times = [...new Set(Array.from(assets.samples(span.times), rounded))]
  const placements = times.map((time) => {
    scene.evaluateWithControls(span.start + time)
    const isTarget = control.role === 'target'
    const position: Vec3 = isTarget ? [...control.position.value] : pose.positionOf(node, newVec3())
    const rotation: Quat = isTarget ? [...control.rotation.value] : pose.rotationOf(node, newQuat())
    actorSpace.fromScene('position', position)
    actorSpace.fromScene('rotation', rotation)
    // A hand that only followed its forearm will do so again.
    if (isTarget && !control.rotation.isDriven) quat.identity(rotation)
    return { position, rotation }
  })
  const [first] = placements
  let degrees = newVec3()
  const offsets = placements.map(({ position, rotation }) => {
    degrees = anglesNear(degrees, turnBetween(newQuat(), first.rotation, rotation))
    return [...(vec3.subtract(newVec3(), position, first.position) as Vec3), ...degrees]
  })

  return CURVES.reduce(
    (layer, curve, i) => {
      const samples = times.map((time, sample) => ({ time, value: rounded(offsets[sample][i]) }))
      const keys = fitKeys(samples, TOLERANCES[curve.part])
      return keys.length > 1 ? withCurve(layer, curve, keys) : layer
    },
    emptyLayer(name, boneNameOf(node, actor.rig, pose.skeleton)),
  )
}

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4 || 0
