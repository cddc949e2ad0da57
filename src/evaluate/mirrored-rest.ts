// The pose that a mirror shows of a rest pose. It is the rest pose itself, unless that is lopsided.
import { quat, vec3 } from 'gl-matrix'
import { across, angleAbout, angleBetween, newQuat, newVec3, shortestTurn } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE } from '../math/scalar.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { mirroredName } from '../rig/mirror.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Rig } from '../rig/rig.ts'
import { childrenOf, isWithin } from '../rig/skeleton.ts'

/** Less than this is rounding, in metres or radians. */
const NEGLIGIBLE = 1e-4
const LEAST_BONE_METRES = 1e-3
/** A limb that is straighter than this does not show which way its hinge lies. */
const LEAST_BEND = 10 * RADIANS_PER_DEGREE

interface Sides {
  twinOf(node: number): number
  reflect(pointInScene: Readonly<Vec3>): Vec3
}

/** Changes `pose` from rest until each bone lies as its twin does in the mirror. Bones keep their lengths. */
export function poseAsMirrored(pose: PoseBuffer, rest: PoseBuffer, rig: Rig, sides: Sides): void {
  const { skeleton } = rest
  const { parents, names } = skeleton
  const joints = new Set(skeleton.joints)
  const isPaired = (node: number): boolean => sides.twinOf(node) !== node
  const hasImage = (node: number): boolean => {
    const [parent, twin] = [parents[node], sides.twinOf(node)]
    if (!joints.has(node) || (twin === node && mirroredName(names[node]) !== names[node])) return false
    return parent < 0 || parents[twin] === sides.twinOf(parent)
  }
  const carried = rig.chains.flatMap((chain) => chain.carried)
  const isAboveHips = (node: number): boolean =>
    rig.hips !== null && node !== rig.hips && isWithin(skeleton, rig.hips, node)
  /** No bone holds it at a distance from its parent. */
  const isLoose = (node: number): boolean =>
    !joints.has(parents[node]) || isAboveHips(parents[node]) || carried.includes(node)
  const placeOf = (node: number): Vec3 => pose.positionOf(node, newVec3())
  const imageOf = (node: number): Vec3 => sides.reflect(rest.positionOf(sides.twinOf(node), newVec3()))
  const bonesUnder = (node: number): number[] =>
    childrenOf(skeleton, node)
      .filter((child) => hasImage(child) && !isLoose(child))
      .flatMap((child) =>
        vec3.distance(placeOf(node), placeOf(child)) > LEAST_BONE_METRES ? child : bonesUnder(child),
      )
  /** As it lies now, and as it should. */
  const line = (from: number, to: number): Line =>
    [placeOf, imageOf].map((at) => vec3.normalize(newVec3(), vec3.subtract(newVec3(), at(to), at(from)))) as Line
  const spine = [rig.head, rig.chest]

  for (const node of [...joints].sort((a, b) => a - b).filter(hasImage)) {
    if (isLoose(node) && vec3.distance(placeOf(node), imageOf(node)) > NEGLIGIBLE) pose.moveTo(node, imageOf(node))
    const bones = bonesUnder(node)
    const limb = rig.chains.find((chain) => chain.type !== 'long' && chain.joints.slice(0, -1).includes(node))
    const leads = (bone: number): boolean =>
      limb
        ? isWithin(skeleton, limb.joints[limb.joints.indexOf(node) + 1], bone)
        : spine.some((end) => end !== null && isWithin(skeleton, end, bone))
    const pair = isPaired(node) ? undefined : bones.find((bone) => bones.includes(sides.twinOf(bone)) && isPaired(bone))
    const main = bones.find(leads) ?? bones.find((bone) => isPaired(bone) === isPaired(node))
    const lines = [
      ...(pair === undefined ? [] : [line(pair, sides.twinOf(pair))]),
      ...(main === undefined ? [] : [line(node, main)]),
      ...(limb?.joints[0] === node && limb.joints.length > 2 ? [line(limb.joints[1], limb.joints[2])] : []),
      ...(limb ? [] : [...bones, ...bones.flatMap(bonesUnder)].filter(isPaired).map((bone) => line(node, bone))),
    ]
    const standsFlat = rig.chains.some(({ type, joints: leg }) => type === 'leg' && leg.at(-1) === node)
    // A foot stays as level as it stood, however the leg above it has swung.
    const level = standsFlat ? turnBack(node, pose, rest) : newQuat()
    for (const [now] of lines) vec3.transformQuat(now, now, level)
    const turn = quat.multiply(newQuat(), aligning(lines), level) as Quat
    if (Math.hypot(turn[0], turn[1], turn[2]) > NEGLIGIBLE / 2) pose.turnBy(node, turn)
  }
}

type Line = [now: Vec3, wanted: Vec3]

function turnBack(node: number, pose: PoseBuffer, rest: PoseBuffer): Quat {
  const now = pose.rotationOf(node, newQuat())
  return quat.multiply(now, rest.rotationOf(node, newQuat()), quat.conjugate(now, now)) as Quat
}

/** It lays the first line exactly, and rolls about that by the next one that lies across it. */
function aligning([first, ...others]: Line[]): Quat {
  if (!first) return newQuat()
  const swing = shortestTurn(newQuat(), ...first)
  const liesAcross = (line: Line): boolean =>
    line.every((direction, i) => Math.sin(angleBetween(direction, first[i])) > Math.sin(LEAST_BEND))
  const second = others.find(liesAcross)
  if (!second) return swing
  const axis = first[1]
  const [now, wanted] = [vec3.transformQuat(newVec3(), second[0], swing) as Vec3, second[1]]
  const radians = angleAbout(across(newVec3(), now, axis), across(newVec3(), wanted, axis), axis)
  return quat.multiply(swing, quat.setAxisAngle(newQuat(), axis, radians), swing) as Quat
}
