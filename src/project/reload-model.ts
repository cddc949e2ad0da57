// Puts a newer file of a model under an actor. Joints are matched by name, and the rig and the animation stay.
import { vec3 } from 'gl-matrix'
import { autoRig } from '../autorig/auto-rig.ts'
import { moveOnto } from '../commands/build/rebuild.ts'
import type { Assets } from '../document/assets.ts'
import { buildOfFile, shapeOf } from '../document/build.ts'
import type { Actor, BuiltNode, ProjectDocument } from '../document/document.ts'
import { actorOf } from '../document/queries.ts'
import { affineOfPlacement } from '../math/affine.ts'
import { newVec3 } from '../math/geometry.ts'
import { areAlike, inverseOf, matrixAt, product } from '../math/matrix.ts'
import type { Placement, Vec3 } from '../math/types.ts'
import { faceControlsOf } from '../rig/face.ts'
import type { Model } from '../rig/model.ts'
import { patchesOf } from '../rig/surface.ts'
import { type ModelFile, withEnds } from './import-model.ts'
import { animationsLost, followAnimations, withAnimationsStored } from './reload-animations.ts'

const MOST_NAMED = 6

/** `mismatches` are sentences, each on something that the new file no longer has. */
export function withModelReloaded(
  document: ProjectDocument,
  actorName: string,
  { glb, model, rigging }: ModelFile,
  assets: Assets,
): { document: ProjectDocument; mismatches: string[] } {
  const actor = actorOf(document, actorName)
  if (actor.prop) throw new Error(`${actor.name} was made here, and has no file to reload.`)
  const [oldFile, before] = [assets.model(actor.model), assets.modelOf(actor)]
  const id = assets.addModel(glb, model)
  const keptBuild = actor.build && haveSameNodes(oldFile, model) ? carriedBuild(actor, actor.build, id, assets) : null
  const built = { model: id, build: keptBuild ?? withEnds(rigging, model).build }
  const after = assets.modelOf(built)

  // A joint that was renamed here still has its old name in the file.
  const nameInFile = (node: number): string =>
    oldFile.skeleton.names[actor.build?.[node].id ?? node] ?? before.skeleton.names[node]
  const indices = new Map(after.skeleton.names.map((name, index) => [name, index]))
  const indexOf = (node: number): number | undefined => (keptBuild ? node : indices.get(nameInFile(node)))
  const { joints, names } = before.skeleton
  const lostJoints = joints.filter((joint) => indexOf(joint) === undefined).map((joint) => names[joint])
  if (joints.length > 0 && lostJoints.length === joints.length)
    throw new Error(`That model has none of the joints of ${actor.name}, so its animation would be lost.`)

  const fileToScene = placementFor(actor, autoRig(oldFile).fileToScene, rigging.fileToScene)
  const [oldToScene, newToScene] = [actor.fileToScene, fileToScene].map((each) => matrixAt(affineOfPlacement(each), 0))
  const betweenFiles = product(inverseOf(newToScene), oldToScene)
  const lostAnimations = animationsLost(document, actor, model, assets)
  const stored = withAnimationsStored(document, actor, lostAnimations, assets)
  const warnings = [...model.warnings, ...rigging.warnings]
  const reloaded = moveOnto(
    stored,
    actor,
    assets,
    { ...built, fileToScene, warnings },
    { indexOf, betweenFiles },
    (draft) => followAnimations(draft, actor.name, oldFile, model),
  )

  const { chains } = actorOf(reloaded, actor.name).rig
  const faces = faceControlsOf(after)
  const painted = (actor.build ?? []).filter(({ weights }, at) => weights.length > 0 && !keptBuild?.[at].weights.length)
  const mismatches = [
    ...listed('Joints that are gone, with their keys', lostJoints),
    ...listed('Chains that are gone, with their keys', namesOf(actor.rig.chains, chains)),
    ...listed(
      'Face controls that are gone',
      [...faceControlsOf(before).keys()].filter((name) => !faces.has(name)),
    ),
    ...listed('Meshes that lost the weights painted here', namesOf(painted)),
    ...listed('Animations that the file no longer has, kept without their morphs', lostAnimations),
  ]
  if (!keptBuild && actor.build && !isAsImported(actor.build, oldFile))
    mismatches.push("The file's skeleton has changed, and replaces what was built in Rest mode.")
  return { document: reloaded, mismatches }
}

const namesOf = (all: readonly { name: string }[], but: readonly { name: string }[] = []): string[] =>
  all.map(({ name }) => name).filter((name) => !but.some((other) => other.name === name))

function listed(what: string, names: readonly string[]): string[] {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : ''
  return names.length > 0 ? [`${what}: ${names.slice(0, MOST_NAMED).join(', ')}${more}.`] : []
}

function haveSameNodes({ skeleton: a }: Model, { skeleton: b }: Model): boolean {
  const areListedAlike = JSON.stringify([a.names, a.parents]) === JSON.stringify([b.names, b.parents])
  return areListedAlike && areAlike(a.restLocals, b.restLocals)
}

function isAsImported(build: readonly BuiltNode[], file: Model): boolean {
  return JSON.stringify(build.filter(({ kind }) => kind !== 'end')) === JSON.stringify(buildOfFile(file))
}

/** Weights are kept by vertex, so they hold only for a mesh whose vertices are joined as before. */
function carriedBuild(actor: Actor, build: readonly BuiltNode[], newModel: string, assets: Assets): BuiltNode[] {
  const meshOf = (model: string, node: number): string =>
    patchesOf(assets.model(model), node)
      .map(({ positionsInMesh, triangles }) => `${positionsInMesh.length} ${triangles}`)
      .join()
  return build.map((node, index) => {
    const shape = shapeOf(actor, index)
    if (shape.model !== actor.model) return node
    const holds = node.weights.length === 0 || meshOf(actor.model, shape.node) === meshOf(newModel, shape.node)
    return {
      ...node,
      shape: typeof node.shape === 'object' ? { ...shape, model: newModel } : node.shape,
      weights: holds ? node.weights : [],
    }
  })
}

/** A unit or axes that the person chose hold until the file's own change. */
function placementFor({ fileToScene, home }: Actor, oldGuess: Placement, guess: Placement): Placement {
  const moved = (from: Vec3, to: Vec3): Placement => {
    const offset = vec3.subtract(newVec3(), to, from)
    return { ...guess, position: vec3.add(offset, offset, guess.position) as Vec3 }
  }
  if (haveSameAxes(fileToScene, oldGuess)) return moved(oldGuess.position, fileToScene.position)
  return haveSameAxes(oldGuess, guess) ? fileToScene : moved(newVec3(), home)
}

const haveSameAxes = (a: Placement, b: Placement): boolean =>
  areAlike([...a.rotation, 1], [...b.rotation, b.scale / a.scale])
