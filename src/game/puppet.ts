import { quat } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { LOCAL_SIZE, localPartAt } from '../math/affine.ts'
import { newQuat } from '../math/geometry.ts'
import type { Model, Patch } from '../rig/model.ts'
import { matchNodes } from './match-nodes.ts'
import type { SceneObject } from './scene-object.ts'

interface Face {
  patch: Patch
  influences: number[][]
  shown: Float64Array
  fadedFrom: Float64Array
}

const [rotation, earlierRotation] = [newQuat(), newQuat()]

/** A character in a game's own scene, as something to write poses to. */
export class Puppet {
  /** The object whose space is the model file's. */
  readonly fileRoot: SceneObject
  private readonly objects: readonly (SceneObject | undefined)[]
  private readonly faces: readonly Face[]
  private readonly shown: Float64Array
  private readonly fadedFrom: Float64Array

  constructor(character: SceneObject, actor: Actor, model: Model) {
    const { parents, joints, restLocals } = model.skeleton
    this.objects = matchNodes(character, actor, model)
    let top = joints[0] ?? 0
    while (parents[top] >= 0) top = parents[top]
    this.fileRoot = this.objects[top]?.parent ?? character
    this.shown = restLocals.slice()
    this.fadedFrom = restLocals.slice()
    const morphed = new Map(model.patches.flatMap((patch) => (patch.morphs.length > 0 ? [[patch.node, patch]] : [])))
    this.faces = [...morphed.values()].map((patch) => ({
      patch,
      influences: this.primitivesOf(patch.node).flatMap(({ morphTargetInfluences: each }) => (each ? [each] : [])),
      shown: new Float64Array(patch.morphs.length),
      fadedFrom: new Float64Array(patch.morphs.length),
    }))
  }

  objectOf(node: number): SceneObject | undefined {
    return this.objects[node]
  }

  /** Keeps the pose that is shown, as the one to fade from. */
  beginFade(): void {
    this.fadedFrom.set(this.shown)
    for (const { fadedFrom, shown } of this.faces) fadedFrom.set(shown)
  }

  /** Shows an evaluated pose, `share` of the way from the one that was kept. */
  show({ pose, controls }: ActorEvaluator, share: number): void {
    const { shown, objects, faces } = this
    shown.set(pose.locals)
    for (let node = 0; node < objects.length; node++) {
      if (share < 1) this.fade(node, share)
      const object = objects[node]
      object?.position.fromArray(shown, localPartAt(node, 'translation'))
      object?.quaternion.fromArray(shown, localPartAt(node, 'rotation'))
      object?.scale.fromArray(shown, localPartAt(node, 'scale'))
    }
    for (let i = 0; i < faces.length; i++) {
      const { patch, influences, shown: weights, fadedFrom } = faces[i]
      controls.morphs.weightsOf(patch, weights)
      for (let target = 0; target < weights.length; target++) {
        weights[target] += (fadedFrom[target] - weights[target]) * (1 - share)
        for (let primitive = 0; primitive < influences.length; primitive++)
          influences[primitive][target] = weights[target]
      }
    }
  }

  private fade(node: number, share: number): void {
    const { shown, fadedFrom } = this
    const rotationAt = localPartAt(node, 'rotation')
    for (let i = 0; i < 4; i++) {
      rotation[i] = shown[rotationAt + i]
      earlierRotation[i] = fadedFrom[rotationAt + i]
    }
    for (let at = node * LOCAL_SIZE; at < (node + 1) * LOCAL_SIZE; at++)
      shown[at] += (fadedFrom[at] - shown[at]) * (1 - share)
    shown.set(quat.slerp(rotation, earlierRotation, rotation, share), rotationAt)
  }

  /** The loader hangs the primitives of a mesh that has several under its node. */
  private primitivesOf(node: number): SceneObject[] {
    const object = this.objects[node]
    return object ? [object, ...object.children.filter((child) => !this.objects.includes(child))] : []
  }
}
