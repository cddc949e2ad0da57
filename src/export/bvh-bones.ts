import { vec3 } from 'gl-matrix'
import type { Actor } from '../document/document.ts'
import { restOf } from '../evaluate/rest.ts'
import { END_SUFFIX } from '../formats/bvh/bvh-to-glb.ts'
import { uniqueNames } from '../formats/unique-names.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { boneOutOf } from '../rig/bone-direction.ts'
import type { Model } from '../rig/model.ts'
import { childrenOf } from '../rig/skeleton.ts'

export interface BvhBone {
  name: string
  /** -1 for a root that was added to hold several trees. */
  node: number
  /** Its place in the list. */
  parent: number
  /** From its parent, at rest, in metres and in the scene's axes. */
  offset: Vec3
  endSite: Vec3
}

/** A last bone with nothing to show its length is given this share of the one before. */
const END_SHARE = 0.5
const LEAST_END_METRES = 0.01

/** The actor's joints as one tree, under names that every reader of BVH takes whole. */
export function bvhBonesOf(actor: Actor, model: Model): { bones: BvhBone[]; warnings: string[] } {
  const { skeleton, fileNodes } = model
  const { names, parents, subtreeEnds } = skeleton
  const { pose } = restOf(actor, model)
  const placeOf = (node: number): Vec3 => (node < 0 ? actor.home : pose.positionOf(node, newVec3()))
  const between = (from: number, to: number): Vec3 => vec3.subtract(newVec3(), placeOf(to), placeOf(from)) as Vec3
  // It was added to finish a limb, or was an End Site in the BVH that it came from.
  const isEnd = (node: number): boolean =>
    subtreeEnds[node] === node + 1 &&
    (fileNodes[node] < 0 || (model.patches.length === 0 && names[node] === names[parents[node]] + END_SUFFIX))

  const joints = new Set(skeleton.joints.filter((joint) => !isEnd(joint)))
  const above = (node: number): number => {
    let each = parents[node] ?? -1
    while (each >= 0 && !joints.has(each)) each = parents[each]
    return each
  }
  const hasOneRoot = [...joints].filter((joint) => above(joint) < 0).length === 1
  const nodes = hasOneRoot ? [...joints] : [-1, ...joints]
  const places = new Map(nodes.map((node, place) => [node, place]))
  const wanted = nodes.map((node) => (node < 0 ? 'Scene' : names[node].replace(/[\s{}\p{Cc}]+/gu, '_') || 'Joint'))
  // A name that needs no change keeps itself, whatever another is changed to.
  const words = uniqueNames(wanted, (place) => Number(wanted[place] !== names[nodes[place]]))

  const bones = nodes.map((node, place): BvhBone => {
    const offset = between(above(node), node)
    const end = childrenOf(skeleton, node).find(isEnd)
    const length = Math.max(END_SHARE * vec3.length(offset), LEAST_END_METRES)
    const endSite =
      end === undefined
        ? (vec3.scale(newVec3(), boneOutOf(Math.max(node, 0), pose), length) as Vec3)
        : between(node, end)
    return { name: words[place], node, parent: place === 0 ? -1 : (places.get(above(node)) ?? 0), offset, endSite }
  })
  const renamed = bones.find(({ node, name }) => node >= 0 && name !== names[node])
  const warning = renamed && `A name in a BVH is one word, so "${names[renamed.node]}" is written "${renamed.name}".`
  return { bones, warnings: warning ? [warning] : [] }
}
