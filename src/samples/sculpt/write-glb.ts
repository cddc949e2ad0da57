import {
  type Accessor,
  Document,
  type GLTF,
  type Material,
  type Primitive,
  type Skin,
  type TypedArray,
  WebIO,
} from '@gltf-transform/core'
import { mat4, vec3 } from 'gl-matrix'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Finish, Joint } from './figure.ts'
import { INFLUENCES_PER_VERTEX, type Influence } from './skin-weights.ts'

export interface Vertex {
  position: Vec3
  normal: Vec3
  influences: Influence[]
}

export interface Patch {
  finish: Finish
  /** Three to a triangle. Triangles that share a vertex share the object. */
  corners: Vertex[]
}

const FULL_WEIGHT = 0xffff

export function writeGlb(name: string, joints: Joint[], patches: Patch[]): Promise<Uint8Array> {
  const document = new Document()
  document.createBuffer()
  const skin = addSkin(document, joints)
  const mesh = document.createMesh(name)
  const jointNames = joints.map((joint) => joint.name)
  for (const patch of patches) mesh.addPrimitive(addPrimitive(document, patch, jointNames))

  const scene = document.createScene(name)
  scene.addChild(skin.listJoints()[0]).addChild(document.createNode(name).setMesh(mesh).setSkin(skin))
  document.getRoot().setDefaultScene(scene)
  return new WebIO().writeBinary(document)
}

/** No joint is turned at rest, so local axes are the scene's. */
function addSkin(document: Document, joints: Joint[]): Skin {
  const nodes = joints.map(({ name }) => document.createNode(name))
  const skin = document.createSkin().setSkeleton(nodes[0])
  joints.forEach(({ parent, position }, index) => {
    const parentIndex = joints.findIndex(({ name }) => name === parent)
    nodes[index].setTranslation(vec3.subtract(newVec3(), position, joints[parentIndex]?.position ?? newVec3()) as Vec3)
    nodes[parentIndex]?.addChild(nodes[index])
    skin.addJoint(nodes[index])
  })
  const inverseBinds = joints.flatMap(({ position: [x, y, z] }) => [
    ...mat4.fromTranslation(mat4.create(), [-x, -y, -z]),
  ])
  return skin.setInverseBindMatrices(addAccessor(document, 'MAT4', Float32Array.from(inverseBinds)))
}

function addPrimitive(document: Document, { finish, corners }: Patch, jointNames: string[]): Primitive {
  const vertices = [...new Set(corners)]
  const indexByVertex = new Map(vertices.map((vertex, index) => [vertex, index]))
  const indices = Uint16Array.from(corners, (vertex) => indexByVertex.get(vertex) as number)
  const positions = Float32Array.from(vertices.flatMap(({ position }) => position))
  const normals = Float32Array.from(vertices.flatMap(({ normal }) => normal))
  const { joints, weights } = packInfluences(vertices, jointNames)
  return document
    .createPrimitive()
    .setMaterial(addMaterial(document, finish))
    .setIndices(addAccessor(document, 'SCALAR', indices))
    .setAttribute('POSITION', addAccessor(document, 'VEC3', positions))
    .setAttribute('NORMAL', addAccessor(document, 'VEC3', normals))
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', joints))
    .setAttribute('WEIGHTS_0', addAccessor(document, 'VEC4', weights).setNormalized(true))
}

function packInfluences(vertices: Vertex[], jointNames: string[]): { joints: TypedArray; weights: TypedArray } {
  const joints = new Uint8Array(vertices.length * INFLUENCES_PER_VERTEX)
  const weights = new Uint16Array(joints.length)
  vertices.forEach(({ influences }, index) => {
    const wholeWeights = influences.map(([, weight]) => Math.floor(weight * FULL_WEIGHT))
    // glTF wants an exact sum, so the strongest takes what rounding left over.
    wholeWeights[0] += FULL_WEIGHT - wholeWeights.reduce((sum, weight) => sum + weight)
    const jointIndices = influences.map(([name], slot) => (wholeWeights[slot] > 0 ? jointNames.indexOf(name) : 0))
    weights.set(wholeWeights, index * INFLUENCES_PER_VERTEX)
    joints.set(jointIndices, index * INFLUENCES_PER_VERTEX)
  })
  return { joints, weights }
}

export function addAccessor(document: Document, type: GLTF.AccessorType, array: TypedArray): Accessor {
  return document.createAccessor().setType(type).setArray(array).setBuffer(document.getRoot().listBuffers()[0])
}

export function addMaterial(document: Document, { name, linearColour, roughness }: Finish): Material {
  return document
    .createMaterial(name)
    .setBaseColorFactor([...linearColour, 1])
    .setRoughnessFactor(roughness)
    .setMetallicFactor(0)
}
