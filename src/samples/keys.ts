// Short ways to write the commands that every sample is made of.
import { quat, vec3 } from 'gl-matrix'
import type { Command, Project, Quat, Vec3 } from '../index.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'

type ChainCommand = Extract<Command, { do: 'addChain' }>

export function turnOf(degrees: Vec3): Quat {
  return quat.fromEuler(newQuat(), ...degrees) as Quat
}

export function shifted(point: Vec3, by: Vec3): Vec3 {
  return vec3.add(newVec3(), point, by) as Vec3
}

export function placeKey(control: string, time: number, position: Vec3, rotation?: Quat): Command {
  return { do: 'key', control, time, position, rotation }
}

export function turnKey(control: string, time: number, degrees: Vec3): Command {
  return { do: 'key', control, time, rotation: turnOf(degrees) }
}

export function valueKey(control: string, time: number, value: number): Command {
  return { do: 'key', control, time, value }
}

/** Replaces whatever chains were guessed when the model was opened. */
export function onlyChains(project: Project, chains: Omit<ChainCommand, 'do'>[]): Command[] {
  return [
    ...project.inspect().actors[0].chains.map(({ name }): Command => ({ do: 'removeChain', name })),
    ...chains.map((chain): Command => ({ do: 'addChain', ...chain })),
  ]
}
