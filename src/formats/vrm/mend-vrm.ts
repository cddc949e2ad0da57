// A VRM refers to nodes and meshes by number. Apps fail on one that is gone, so a rebuilt file must not name it.
import { z } from 'zod'
import { FINGER_NAMES } from '../../rig/rig.ts'
import type { Gltf } from '../gltf/schema.ts'
import { fingerBones, SIDES } from './names.ts'

/** What became of the file's nodes. */
interface Fates {
  isGone(fileNode: number): boolean
  /** Its constraint is no longer played, as when its source now hangs from it. */
  isFreed(fileNode: number): boolean
  isUnder(fileNode: number, ancestor: number): boolean
  /** The node that now draws the mesh that a node had. */
  drawerOf(fileNode: number): number | undefined
}

/** A bone on one of these may be named only with the one before it. */
const UNBROKEN_LINES = [
  ['chest', 'upperChest'],
  ...SIDES.flatMap((side) => FINGER_NAMES.map((finger) => fingerBones(side, finger))),
]

const list = <Item extends z.ZodType>(item: Item) => z.array(item).optional()
const ofNode = z.object({ node: z.int() })
const ofMesh = z.object({ mesh: z.int() })
const expressions = z.record(z.string(), z.object({ morphTargetBinds: list(ofNode) })).optional()

/** Changes the part of an extension that a schema describes, where it lies. A damaged one is left as it is. */
function mend<Schema extends z.ZodType>(value: unknown, schema: Schema, change: (part: z.infer<Schema>) => void): void {
  if (schema.safeParse(value).success) change(value as z.infer<Schema>)
}

/** VRM 1.0 allows no empty list. */
const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined)

export function mendVrm(json: Gltf, fates: Fates): void {
  const { VRM, VRMC_vrm, VRMC_springBone } = json.extensions ?? {}
  mendVersion0(VRM, json, fates)
  mendVersion1(VRMC_vrm, fates)
  mendSprings(VRMC_springBone, fates)
  const constraint = z.object({ constraint: z.record(z.string(), z.object({ source: z.int().optional() })) })
  for (const [fileNode, { extensions = {} }] of (json.nodes ?? []).entries())
    mend(extensions.VRMC_node_constraint, constraint, (own) => {
      if (fates.isFreed(fileNode) || Object.values(own.constraint).some(({ source = -1 }) => fates.isGone(source)))
        extensions.VRMC_node_constraint = undefined
    })
}

function mendVersion0(vrm: unknown, { nodes = [] }: Gltf, { isGone }: Fates): void {
  const meshes = new Set(nodes.map(({ mesh }) => mesh))
  const drawn = (items?: { mesh: number }[]) => items?.filter(({ mesh }) => meshes.has(mesh))
  mend(vrm, z.object({ humanoid: z.object({ humanBones: z.array(ofNode) }) }), ({ humanoid }) => {
    humanoid.humanBones = humanoid.humanBones.filter(({ node }) => !isGone(node))
  })
  mend(vrm, z.object({ firstPerson: z.object({ meshAnnotations: list(ofMesh) }) }), ({ firstPerson }) => {
    firstPerson.meshAnnotations = drawn(firstPerson.meshAnnotations)
  })
  const groups = z.object({ blendShapeGroups: z.array(z.object({ binds: list(ofMesh) })) })
  mend(vrm, z.object({ blendShapeMaster: groups }), ({ blendShapeMaster }) => {
    for (const group of blendShapeMaster.blendShapeGroups) group.binds = drawn(group.binds)
  })
  const springs = z.object({
    boneGroups: list(z.object({ bones: list(z.int()), center: z.int().optional() })),
    colliderGroups: list(ofNode.extend({ colliders: list(z.unknown()) })),
  })
  mend(vrm, z.object({ secondaryAnimation: springs }), ({ secondaryAnimation }) => {
    for (const group of secondaryAnimation.boneGroups ?? []) {
      group.bones &&= group.bones.filter((node) => !isGone(node))
      if (isGone(group.center ?? -1)) group.center = -1
    }
    for (const group of secondaryAnimation.colliderGroups ?? []) if (isGone(group.node)) group.colliders = []
  })
}

function mendVersion1(vrm: unknown, { isGone, drawerOf }: Fates): void {
  const drawn = (items: { node: number }[] = []) =>
    some(items.map((item) => ({ ...item, node: drawerOf(item.node) ?? -1 })).filter(({ node }) => node >= 0))
  mend(vrm, z.object({ humanoid: z.object({ humanBones: z.record(z.string(), ofNode) }) }), ({ humanoid }) => {
    const bones = Object.entries(humanoid.humanBones)
    const gone = new Set(bones.flatMap(([name, { node }]) => (isGone(node) ? name : [])))
    for (const line of UNBROKEN_LINES)
      for (const [place, name] of line.entries()) if (gone.has(line[place - 1])) gone.add(name)
    const kept = bones.filter(([name]) => !gone.has(name))
    humanoid.humanBones = Object.fromEntries(kept)
  })
  mend(vrm, z.object({ firstPerson: z.object({ meshAnnotations: list(ofNode) }) }), ({ firstPerson }) => {
    firstPerson.meshAnnotations = drawn(firstPerson.meshAnnotations)
  })
  mend(vrm, z.object({ expressions: z.object({ preset: expressions, custom: expressions }) }), (own) => {
    const { preset = {}, custom = {} } = own.expressions
    for (const each of [preset, custom].flatMap(Object.values)) each.morphTargetBinds = drawn(each.morphTargetBinds)
  })
}

const springBone = z.object({
  colliders: list(ofNode),
  colliderGroups: list(z.object({ colliders: z.array(z.int()) })),
  springs: list(z.object({ joints: z.array(ofNode), center: z.int().optional(), colliderGroups: list(z.int()) })),
})

function mendSprings(extension: unknown, { isGone, isUnder }: Fates): void {
  mend(extension, springBone, (own) => {
    const { colliders = [], colliderGroups = [], springs = [] } = own
    own.colliders = some(colliders.filter(({ node }) => !isGone(node)))
    for (const group of colliderGroups) group.colliders = renumbered(group.colliders, colliders, own.colliders)
    own.colliderGroups = some(colliderGroups.filter((group) => group.colliders.length > 0))
    for (const spring of springs) {
      spring.colliderGroups &&= some(renumbered(spring.colliderGroups, colliderGroups, own.colliderGroups))
      const joints: typeof spring.joints = []
      for (const joint of spring.joints)
        if (!isGone(joint.node) && joints.slice(-1).every(({ node }) => isUnder(joint.node, node))) joints.push(joint)
      spring.joints = joints
      if (isGone(spring.center ?? -1)) spring.center = undefined
    }
    own.springs = some(springs.filter(({ joints }) => joints.length > 0))
  })
}

function renumbered<Item>(places: readonly number[], before: readonly Item[], after: readonly Item[] = []): number[] {
  return places.map((place) => after.indexOf(before[place])).filter((place) => place >= 0)
}
