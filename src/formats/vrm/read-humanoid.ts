// A VRM's own map of which node is which part of a person.
import { z } from 'zod'
import { quoted } from '../file-fault.ts'
import type { Hierarchy } from '../gltf/hierarchy.ts'
import type { Gltf } from '../gltf/schema.ts'

const BONE_NAME =
  /^(hips|spine|chest|upperChest|neck|head|jaw|(left|right)(Eye|Shoulder|(Upper|Lower)(Arm|Leg)|Hand|Foot|Toes|Thumb(Metacarpal|Proximal|Distal)|(Index|Middle|Ring|Little)(Proximal|Intermediate|Distal)))$/

/** Exporters write a bone that has no node as -1, as null, or with no number. */
const fileNode = z.int().min(-1).nullish()
const vrm1 = z.object({
  humanoid: z.object({ humanBones: z.record(z.string(), z.object({ node: fileNode }).nullable()) }),
})
const vrm0 = z.object({ humanoid: z.object({ humanBones: z.array(z.object({ bone: z.string(), node: fileNode })) }) })
const withHumanoid = z.object({ humanoid: z.looseObject({}) })

type Bone = { bone: string; node?: number | null }

/** A damaged map gives an empty one and a warning, as the skeleton can be found without it. */
export function readHumanoid(
  { extensions = {} }: Gltf,
  { nodesByFileNode }: Hierarchy,
): { humanoid: ReadonlyMap<string, number>; warnings: string[] } {
  const ignored = (cause: string): ReturnType<typeof readHumanoid> => ({
    humanoid: new Map(),
    warnings: [`The file's VRM humanoid map is not used: ${cause}. Check the limbs that were found without it.`],
  })
  const bones = bonesOf(extensions)
  if (!bones) return ignored('its list of bones is missing or damaged')
  const humanoid = new Map<string, number>()
  for (const { bone, node: inFile } of bones) {
    if (typeof inFile !== 'number' || inFile < 0 || !BONE_NAME.test(bone) || humanoid.has(bone)) continue
    const node = nodesByFileNode[inFile] ?? -1
    if (node < 0) return ignored(`${quoted(bone)} is node ${inFile}, which is not in the scene`)
    if ([...humanoid.values()].includes(node)) return ignored(`${quoted(bone)} shares its node with another bone`)
    humanoid.set(bone, node)
  }
  return { humanoid, warnings: [] }
}

function bonesOf(extensions: NonNullable<Gltf['extensions']>): Bone[] | undefined {
  // An animation has the same map as a model, unless it moves only the face.
  const { VRM, VRMC_vrm_animation: animation, VRMC_vrm = withHumanoid.safeParse(animation).data } = extensions
  if (!VRMC_vrm) return VRM ? vrm0.safeParse(VRM).data?.humanoid.humanBones.map(renameThumb) : []
  const byName = vrm1.safeParse(VRMC_vrm).data?.humanoid.humanBones
  const bones = byName && Object.entries(byName).map(([bone, entry]) => ({ bone, node: entry?.node }))
  // Early betas of 1.0 still had the old thumbs.
  return bones?.some(({ bone }) => bone.endsWith('ThumbIntermediate')) ? bones.map(renameThumb) : bones
}

function renameThumb({ bone, node }: Bone): Bone {
  return { bone: bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal'), node }
}
