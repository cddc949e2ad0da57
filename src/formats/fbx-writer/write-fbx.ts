import { identityMatrix, type Matrix } from '../../math/matrix.ts'
import type { Model } from '../../rig/model.ts'
import { readContainer } from '../gltf/container.ts'
import { fillInGlossyMaterials } from '../gltf/glossy-materials.ts'
import { unpackViews } from '../gltf/read-model.ts'
import { addBlendShapes } from './blend-shapes.ts'
import { channelKey, type FbxClip, shapeChannels, transformChannels } from './channels.ts'
import { FbxFile, type ObjectId, SCENE_ROOT } from './fbx-file.ts'
import { geometryOf } from './geometry.ts'
import { Images } from './images.ts'
import { Materials } from './materials.ts'
import { meshesOf } from './meshes.ts'
import { addBindPose, addModel, addNodes } from './models.ts'
import { PieceReader } from './pieces.ts'
import { addSkin } from './skin.ts'
import { addTakes } from './takes.ts'
import type { FbxTree } from './tree.ts'

/** A binary FBX 7.4 of the model that `glb` holds, with a take for each clip. */
export async function writeFbx(
  { glb, model }: { glb: Uint8Array; model: Model },
  tree: FbxTree,
  clips: readonly FbxClip[],
  { fps, hasMeshes }: { fps: number; hasMeshes: boolean },
): Promise<{ bytes: Uint8Array; warnings: string[] }> {
  const container = readContainer(glb)
  const [json, views] = [container.json, await unpackViews(container)]
  fillInGlossyMaterials(json)
  const file = new FbxFile()
  const reader = new PieceReader(json, views)
  const images = new Images(file, json, views)
  const materials = new Materials(file, json, images)
  const tracks = clips.flatMap((clip) => clip.tracks)
  const moved = new Set(tracks.map(({ node, part }) => channelKey(node, part)))
  const meshes = hasMeshes ? meshesOf(json, model, tree, reader, new Set(tracks.map(({ node }) => node))) : []
  const meshNodes = new Set(meshes.filter(({ isOnNode }) => isOnNode).map(({ node }) => node))
  const models = addNodes(file, tree, meshNodes, (node, part) => moved.has(channelKey(node, part)))
  const channels = transformChannels(clips, tree, models)
  const bindPose = new Map<ObjectId, Matrix>()
  for (const [node, matrix] of tree.bindPose.nodesInFile.entries())
    if (models[node]) bindPose.set(models[node], tree.matrixOf(node, matrix))

  for (const mesh of meshes) {
    const { name, node, pieces, binding } = mesh
    const holder = mesh.isOnNode ? models[node] : addModel(file, name, 'Mesh', binding ? SCENE_ROOT : models[node], [])
    const used = [...new Set(pieces.map(({ primitive }) => primitive.material))]
    const slots = pieces.map(({ primitive }) => used.indexOf(primitive.material))
    const geometry = file.add('Geometry', name, 'Mesh', geometryOf(mesh, slots, reader, materials))
    file.connect(geometry, holder)
    for (const material of used) file.connect(await materials.idOf(material), holder)
    // Shapes are blended before the skin bends them, and Maya stacks deformers in this order.
    const shapes = addBlendShapes(file, geometry, mesh, reader)
    for (const channel of shapeChannels(clips, node, pieces[0].patch.morphs, shapes)) channels.push(channel)
    if (!binding) continue
    file.connect(addSkin(file, tree, models, mesh, binding), geometry)
    bindPose.set(holder, identityMatrix())
  }
  if (model.patches.some(({ skin }) => skin)) addBindPose(file, bindPose)
  addTakes(file, clips, channels, fps)
  return { bytes: file.finish(fps, clips), warnings: [...images.warnings, ...materials.warnings] }
}
