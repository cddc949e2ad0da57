// KHR_animation_pointer names what a channel moves by a JSON pointer, which may be to a part of a node.
import type { Gltf, GltfAnimation } from './schema.ts'

type Target = GltfAnimation['channels'][number]['target']

const OF_A_NODE = /^\/nodes\/(\d{1,9})\/(translation|rotation|scale|weights)$/

const pointerOf = ({ node, path, extensions }: Target): string =>
  extensions?.KHR_animation_pointer?.pointer ?? `/nodes/${node}/${path}`

/** What no two channels of an animation may share. One morph weight counts as all of its node's. */
export const propertyOf = (target: Target): string => pointerOf(target).replace(/(?<=\/weights)\/\d+$/, '')

/** A pointer to what plain glTF can animate means just the same as the plain target, which every reader plays. */
export function simplifyTargets({ animations = [] }: Gltf): void {
  for (const channel of animations.flatMap(({ channels }) => channels)) {
    const found = channel.target.node === undefined && OF_A_NODE.exec(pointerOf(channel.target))
    if (found) channel.target = { node: Number(found[1]), path: found[2] }
  }
}
