import { Document, type Material, type Node, type Primitive, WebIO } from '@gltf-transform/core'
import { vec3 } from 'gl-matrix'
import type { BufferGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { newVec3 } from '../../math/geometry.ts'
import { remembered } from '../../math/remembered.ts'
import type { Vec3 } from '../../math/types.ts'
import type { Finish, Joint } from '../sculpt/figure.ts'
import { addAccessor, addMaterial } from '../sculpt/write-glb.ts'

export interface RigidJoint extends Pick<Joint, 'name' | 'parent' | 'position'> {
  /** In the model's space. */
  pieces: [Finish, BufferGeometry][]
}

/** A model with no skin: each joint carries a mesh of its own. Parents come first. */
export function rigidGlb(name: string, joints: RigidJoint[]): Promise<Uint8Array> {
  const document = new Document()
  document.createBuffer()
  const scene = document.createScene(name)
  const materials = new Map<Finish, Material>()
  const nodes: Node[] = []
  for (const { name, parent, position, pieces } of joints) {
    const parentIndex = joints.findIndex((joint) => joint.name === parent)
    const offset = vec3.subtract(newVec3(), position, joints[parentIndex]?.position ?? newVec3()) as Vec3
    const mesh = document.createMesh(name)
    // One primitive for each finish, as each costs a draw call.
    for (const finish of new Set(pieces.map(([each]) => each))) {
      const shapes = pieces.filter(([each]) => each === finish).map(([, shape]) => shape)
      const material = remembered(materials, finish, () => addMaterial(document, finish))
      mesh.addPrimitive(addPrimitive(document, shapes, position).setMaterial(material))
    }
    const node = document.createNode(name).setTranslation(offset).setMesh(mesh)
    const holder = nodes[parentIndex] ?? scene
    holder.addChild(node)
    nodes.push(node)
  }
  document.getRoot().setDefaultScene(scene)
  return new WebIO().writeBinary(document)
}

function addPrimitive(document: Document, shapes: BufferGeometry[], [x, y, z]: Vec3): Primitive {
  const { index, attributes } = mergeGeometries(shapes.map((shape) => shape.deleteAttribute('uv'))).translate(
    -x,
    -y,
    -z,
  )
  return document
    .createPrimitive()
    .setIndices(index && addAccessor(document, 'SCALAR', Uint16Array.from(index.array)))
    .setAttribute('POSITION', addAccessor(document, 'VEC3', Float32Array.from(attributes.position.array)))
    .setAttribute('NORMAL', addAccessor(document, 'VEC3', Float32Array.from(attributes.normal.array)))
}
