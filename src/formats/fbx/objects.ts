import type { Vec3 } from '../../math/types.ts'
import { childOf, childrenOf, type FbxRecord, type FbxValue, textOf } from './records.ts'

/** The named settings of an object, over the defaults that the file gives for its type. */
export class Properties {
  private readonly values = new Map<string, FbxValue[]>()
  private readonly defaults?: Properties

  constructor(owner: FbxRecord | undefined, defaults?: Properties) {
    this.defaults = defaults
    // Three words about its type lie between a property's name and its value.
    for (const { values } of childrenOf(childOf(owner, 'Properties70'), 'P')) {
      this.values.set(textOf(values[0]), values.slice(4))
    }
  }

  number(name: string): number | undefined {
    const value = this.values.get(name)?.[0]
    return typeof value === 'number' ? value : this.defaults?.number(name)
  }

  vector(name: string): Vec3 | undefined {
    const values = this.values.get(name)
    return values && values.length >= 3 ? (values.slice(0, 3).map(Number) as Vec3) : this.defaults?.vector(name)
  }
}

export interface FbxObject {
  /** Such as `Model` or `Deformer`. */
  type: string
  /** Such as `LimbNode` or `Cluster`. */
  subtype: string
  name: string
  record: FbxRecord
  properties: Properties
  /** What is connected to it, in the file's order, and to which of its properties if to any. */
  inputs: { source: FbxObject; property: string }[]
}

/** The file's objects, connected to each other. */
export function readObjects(file: FbxRecord): FbxObject[] {
  const defaultsByType = new Map<string, Properties>()
  for (const definition of childrenOf(childOf(file, 'Definitions'), 'ObjectType')) {
    defaultsByType.set(textOf(definition.values[0]), new Properties(childOf(definition, 'PropertyTemplate')))
  }
  const objectsById = new Map<FbxValue, FbxObject>()
  for (const record of childOf(file, 'Objects')?.children ?? []) {
    const [id, classAndName, subtype] = record.values
    objectsById.set(id, {
      type: record.name,
      subtype: textOf(subtype),
      name: textOf(classAndName).replace(/^\w*::/, ''),
      record,
      properties: new Properties(record, defaultsByType.get(record.name)),
      inputs: [],
    })
  }
  for (const { values } of childrenOf(childOf(file, 'Connections'), 'C')) {
    const [kind, sourceId, targetId, property] = values
    const source = objectsById.get(sourceId)
    if (!source || (kind !== 'OO' && kind !== 'OP')) continue
    objectsById.get(targetId)?.inputs.push({ source, property: textOf(property) })
  }
  return [...objectsById.values()]
}

export function inputsOf(object: FbxObject, type: string, subtype?: string): FbxObject[] {
  const sources = object.inputs.map(({ source }) => source)
  return sources.filter((source) => source.type === type && (subtype === undefined || source.subtype === subtype))
}
