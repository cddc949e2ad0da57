import { controlsOf, jointControlNamed } from './controls.ts'
import { type Chain, endOf, type Rig } from './rig.ts'
import { isWithin, type Skeleton } from './skeleton.ts'

const JOINT_COUNTS: Record<Chain['type'], [least: number, most: number]> = {
  simple: [3, 3],
  arm: [3, 3],
  leg: [3, 4],
  long: [2, Number.POSITIVE_INFINITY],
}

/** Throws an error that names the first way in which a rig does not fit its skeleton. */
export function checkRig(rig: Rig, skeleton: Skeleton): void {
  const { hips, chest, head, chains, pullingJoints, limits } = rig
  const limited = limits.map(({ joint }) => joint)
  const joints = [
    hips,
    chest,
    head,
    ...rig.springs.flatMap((spring) => spring.joints),
    ...chains.flatMap((chain) => [
      chain.clavicle,
      ...chain.joints,
      ...chain.carried,
      ...chain.fingers.flatMap((finger) => finger.joints),
    ]),
  ]
  if ([...joints, ...pullingJoints, ...limited].some((joint) => joint !== null && joint >= skeleton.names.length)) {
    throw new Error('A rig names a joint that its model lacks.')
  }
  if (!areDistinct(chains.map(({ name }) => name))) throw new Error('Two chains share a name.')
  if (!areDistinct(pullingJoints) || !areDistinct(limited)) throw new Error('A rig lists a joint twice.')
  if (!descends([hips, chest, head], skeleton) || (hips === null && (chest ?? head) !== null)) {
    throw new Error('The head must lie under the chest, and the chest under the hips.')
  }
  for (const { type, clavicle, joints } of chains) {
    const [least, most] = JOINT_COUNTS[type]
    const isUnbroken = type !== 'long' || joints.slice(1).every((joint, i) => skeleton.parents[joint] === joints[i])
    if (joints.length < least || joints.length > most || !isUnbroken || !descends([clavicle, ...joints], skeleton)) {
      throw new Error('A chain does not follow its skeleton.')
    }
  }
  if (!areDistinct(chains.flatMap(({ carried }) => carried))) throw new Error('A joint is carried twice.')
  for (const chain of chains) checkEnd(chain, skeleton)
  checkControllers(rig, skeleton)
  checkSprings(rig, skeleton)
  if (limits.some(({ minDegrees, maxDegrees }) => minDegrees > maxDegrees)) {
    throw new Error("A limit's least angle is above its greatest.")
  }
}

function checkEnd(chain: Chain, skeleton: Skeleton): void {
  const { name, type, carried, fingers } = chain
  const clash = carried.find((node) => !canCarry(chain, node, skeleton))
  if (clash !== undefined)
    throw new Error(`${name} cannot carry ${skeleton.names[clash]}, which lies above its end or under it.`)
  const areFingers = fingers.every(
    ({ joints }) => type === 'arm' && isOnEnd(chain, joints[0], skeleton) && descends(joints, skeleton),
  )
  if (!areFingers || !areDistinct(fingers.map((finger) => finger.name)))
    throw new Error(`The fingers of ${name} do not follow its hand.`)
}

export function canCarry(chain: Chain, node: number, skeleton: Skeleton): boolean {
  return !isWithin(skeleton, endOf(chain), node) && !isWithin(skeleton, node, endOf(chain))
}

/** Whether a joint lies under a chain's end, or under what that carries. */
export function isOnEnd(chain: Chain, node: number, skeleton: Skeleton): boolean {
  return node !== endOf(chain) && [endOf(chain), ...chain.carried].some((top) => isWithin(skeleton, node, top))
}

function checkControllers(rig: Rig, skeleton: Skeleton): void {
  const controls = controlsOf(rig, skeleton)
  const named = (name: string) => jointControlNamed(name, skeleton) ?? controls.find((control) => control.name === name)
  for (const [index, { name, control }] of rig.controllers.entries()) {
    const earlier = rig.controllers.slice(0, index)
    if (named(name) || earlier.some((other) => other.name === name))
      throw new Error(`There is already a control named "${name}".`)
    if (!named(control)?.channels.includes('position'))
      throw new Error(`${control} cannot have a controller: it has no place in the scene.`)
    const twin = earlier.find((other) => other.control === control)
    if (twin) throw new Error(`${control} already has the controller "${twin.name}".`)
  }
}

function checkSprings({ springs }: Rig, skeleton: Skeleton): void {
  const sprung = new Set<number>()
  for (const { joints } of springs) {
    if (!descends(joints, skeleton))
      throw new Error(`The joints of the spring on ${skeleton.names[joints[0]]} must each lie under the one before.`)
    for (const joint of joints) {
      if (sprung.has(joint)) throw new Error(`${skeleton.names[joint]} is on a spring already.`)
      sprung.add(joint)
    }
  }
}

function descends(line: readonly (number | null)[], skeleton: Skeleton): boolean {
  const joints = line.filter((joint) => joint !== null)
  return joints.slice(1).every((joint, i) => joint !== joints[i] && isWithin(skeleton, joint, joints[i]))
}

export function areDistinct(items: readonly unknown[]): boolean {
  return new Set(items).size === items.length
}
