import { concernsOf } from '../commands/clip-edits/concerns.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import { durationOf, isCamera, isProp } from '../document/queries.ts'
import { affineOfPlacement, affineToMatrix4 } from '../math/affine.ts'
import { controlsOf } from '../rig/controls.ts'
import { faceControlsOf } from '../rig/face.ts'
import type { Model } from '../rig/model.ts'
import type { Inspection } from './types.ts'

export function inspect(document: ProjectDocument, assets: Assets): Inspection {
  return {
    actors: document.actors.map((actor) => inspectActor(actor, assets.modelOf(actor))),
    clips: document.clips.map((clip) => ({ name: clip.name, duration: durationOf(clip, document, assets) })),
    clip: document.currentClip,
    warnings: [
      ...document.actors.flatMap(({ warnings }) => warnings),
      ...concernsOf(document, assets).map(({ text }) => text),
    ],
  }
}

function inspectActor(actor: Actor, model: Model): Inspection['actors'][number] {
  const { name, rig, fileToScene } = actor
  const { skeleton } = model
  const { names, parents } = skeleton
  const joints = new Set(skeleton.joints)
  const nameOf = (node: number | null): string | null => (node === null || node < 0 ? null : names[node])
  const jointAtOrAbove = (node: number): number => (node < 0 || joints.has(node) ? node : jointAtOrAbove(parents[node]))
  const matrix: number[] = []
  affineToMatrix4(matrix, affineOfPlacement(fileToScene), 0)
  return {
    name,
    kind: isCamera(actor) ? 'camera' : isProp(actor) ? 'prop' : 'character',
    body: rig.body,
    flat: rig.isFlat,
    matrix,
    joints: skeleton.joints.map((node) => ({ name: names[node], parent: nameOf(jointAtOrAbove(parents[node])) })),
    hips: nameOf(rig.hips),
    chest: nameOf(rig.chest),
    head: nameOf(rig.head),
    chains: rig.chains.map((chain) => ({
      name: chain.name,
      type: chain.type,
      joints: chain.joints.map((node) => names[node]),
      clavicle: nameOf(chain.clavicle),
      carried: chain.carried.map((node) => names[node]),
      fingers: chain.fingers.map((finger) => ({ ...finger, joints: finger.joints.map((node) => names[node]) })),
    })),
    controls: [...controlsOf(rig, skeleton), ...rig.controllers, ...faceControlsOf(model).values()].map(
      (control) => control.name,
    ),
    controllers: rig.controllers.map((controller) => ({ ...controller })),
    springs: rig.springs.map((spring) => ({ ...spring, joints: spring.joints.map((node) => names[node]) })),
  }
}
