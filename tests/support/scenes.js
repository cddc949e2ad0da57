// Commands in brief, and puppets that have been given them.
import { expect } from 'vitest'
import { degreesApart, openPuppet, steps, vector } from './puppets.js'
import { ADDITIONS, human } from './skeletons.js'

export const HAND = 'leftArm.target'
export const FOOT = 'leftLeg.target'
/** A biped with a seven-joint tail, and a twist joint in each bone of its limbs. */
export const TAILED = ADDITIONS['a tail'](ADDITIONS['twist joints in line'](human({ fingers: 0 })))

export const solveMode = (chain, mode, time) => ({ do: 'solveMode', chain, mode, time })
export const setChain = (chain, settings) => ({ do: 'setChain', chain, ...settings })
export const addChain = (name, type, first, last) => ({ do: 'addChain', name, type, first, last })
export const fkKey = (joint, time, rotation) => ({ do: 'key', joint, time, rotation })
export const pin = (control, from, to, fields) => ({ do: 'pin', control, from, to, ...fields })
export const follow = (control, object, fields) => ({ do: 'follow', control, object, ...fields })
export const prop = (name, position, fields) => ({ do: 'addProp', name, shape: 'box', position, ...fields })

export async function puppetWith(commands, options) {
  const project = await openPuppet(options)
  project.run(commands)
  return project
}

export const placeOf = (project, joint, time = 0) => project.pose(time).joints[joint].position
export const turnOf = (project, joint, time = 0) => project.pose(time).joints[joint].rotation
export const metresApart = (a, b) => vector(a).distanceTo(vector(b))

export function expectSameTurn(rotation, wanted, degrees = 1e-3) {
  expect(degreesApart(rotation, wanted)).toBeLessThan(degrees)
}

/** The farthest that any joint goes in one of `count` even steps of time. */
export function longestStep(project, from, to, count) {
  const poses = steps(from, to, count).map((time) => Object.values(project.pose(time).joints))
  const strides = poses
    .slice(1)
    .flatMap((pose, i) => pose.map(({ position }, j) => metresApart(position, poses[i][j].position)))
  return Math.max(...strides)
}
