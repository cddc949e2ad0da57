import { quat, vec3 } from 'gl-matrix'
import { LIMITS } from '../../document/limits.ts'
import { NO_TURN, newQuat, newVec3, turnFromAxes } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { FileFault, quoted } from '../file-fault.ts'
import type { GltfNode } from '../gltf/schema.ts'
import { checkedName, finiteFloats } from './conversion.ts'
import { type FbxObject, inputsOf, type Properties } from './objects.ts'
import { Transform } from './transform.ts'

const EQUIPMENT = new Set(['Camera', 'CameraSwitcher', 'Light'])
const METRES_PER_CENTIMETRE = 0.01

/** One of the file's models, and the glTF node that it becomes. */
export interface SceneNode {
  model: FbxObject
  index: number
  parent: SceneNode | undefined
  transform: Transform
  json: GltfNode
}

/** Parents come before their children. */
export function readNodes(objects: readonly FbxObject[]): Map<FbxObject, SceneNode> {
  const isKept = (model: FbxObject): boolean => !EQUIPMENT.has(model.subtype) || childModelsOf(model).length > 0
  const models = objects.filter((object) => object.type === 'Model' && isKept(object))
  if (models.length === 0) throw new FileFault('its scene is empty')
  // One more node may go above them all.
  if (models.length >= LIMITS.nodes) {
    throw new FileFault(`it has ${models.length} nodes, and the limit is ${LIMITS.nodes - 1}`)
  }
  const nodes = new Map<FbxObject, SceneNode>()
  const visit = (model: FbxObject, parent: SceneNode | undefined, depth: number): void => {
    if (depth >= LIMITS.hierarchyDepth) {
      throw new FileFault(`its nodes are nested deeper than the limit of ${LIMITS.hierarchyDepth - 1}`)
    }
    const transform = new Transform(model.properties, parent?.transform)
    const node = { model, index: nodes.size, parent, transform, json: jsonOf(model, transform, parent) }
    nodes.set(model, node)
    if (parent) {
      parent.json.children ??= []
      parent.json.children.push(node.index)
    }
    for (const child of childModelsOf(model)) if (isKept(child) && !nodes.has(child)) visit(child, node, depth + 1)
  }
  const children = new Set(models.flatMap(childModelsOf))
  for (const model of models) if (!children.has(model)) visit(model, undefined, 1)
  const unreached = models.find((model) => !nodes.has(model))
  if (unreached) throw new FileFault(`its nodes form a cycle, at or above ${quoted(unreached.name)}`)
  return nodes
}

/** A model that is connected to a property is only pointed at, as by a camera. */
function childModelsOf({ inputs }: FbxObject): FbxObject[] {
  return inputs.flatMap(({ source, property }) => (source.type === 'Model' && !property ? source : []))
}

function jsonOf(model: FbxObject, transform: Transform, parent: SceneNode | undefined): GltfNode {
  const { degrees, scaling } = transform
  const translation = transform.translationOf(transform.translation, degrees, scaling)
  const rotation = transform.rotationOf(degrees)
  const scale = transform.scaleOf(scaling, degrees, parent?.transform.scaling)
  finiteFloats([...translation, ...rotation, ...scale], `the transform of ${quoted(model.name)}`)
  return { name: checkedName(model) || undefined, translation, rotation, scale }
}

export function isBone({ model }: SceneNode): boolean {
  const kinds = [model, ...inputsOf(model, 'NodeAttribute')].map(({ subtype }) => subtype)
  return kinds.some((kind) => kind === 'LimbNode' || kind === 'Limb' || kind === 'Root')
}

/** The turn and scale from the file's declared axes and unit to Y up and metres. Empty where they are the same. */
export function fileToGltf(settings: Properties): Pick<GltfNode, 'rotation' | 'scale'> {
  const axisOf = (name: string, usual: number): Vec3 => {
    const sign = Math.sign(settings.number(`${name}Sign`) ?? 1)
    return [0, 1, 2].map((axis) => (axis === (settings.number(name) ?? usual) ? sign : 0)) as Vec3
  }
  const up = axisOf('UpAxis', 1)
  const front = axisOf('FrontAxis', up[2] ? 1 : 2)
  const side = vec3.cross(newVec3(), up, front) as Vec3
  const rotation = newQuat()
  if (vec3.length(side) === 1) quat.conjugate(rotation, turnFromAxes(rotation, side, up))
  const metres = (settings.number('UnitScaleFactor') ?? 1) * METRES_PER_CENTIMETRE
  const isScaled = metres > 0 && Number.isFinite(Math.fround(metres)) && Math.abs(metres - 1) > 1e-6
  return {
    ...(Math.abs(quat.dot(rotation, NO_TURN)) < 0.999 && { rotation }),
    ...(isScaled && { scale: [metres, metres, metres] }),
  }
}
