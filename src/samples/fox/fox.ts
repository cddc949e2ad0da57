import { open, type Project } from '../../index.ts'
import { PORCELAIN, WALNUT } from '../finishes.ts'
import { onlyChains } from '../keys.ts'
import { joinRegions, sculpt } from '../sculpt/sculpt.ts'
import { head } from './head.ts'
import { legs } from './legs.ts'
import { playKeys } from './play-clip.ts'
import { trunk } from './trunk.ts'

/** A fox, 45 cm at the shoulder, that asks to play. */
export async function foxProject(): Promise<Project> {
  const glb = await sculpt({
    name: 'Fox',
    ...joinRegions([trunk, head, legs]),
    finishes: [PORCELAIN, WALNUT],
    cellMetres: 0.0035,
    triangleCount: 16_000,
  })
  const project = await open('Fox.glb', glb)
  project.run([
    ...onlyChains(project, [
      { name: 'leftFrontLeg', type: 'leg', first: 'LeftFrontUpLeg', last: 'LeftFrontFoot' },
      { name: 'rightFrontLeg', type: 'leg', first: 'RightFrontUpLeg', last: 'RightFrontFoot' },
      { name: 'leftHindLeg', type: 'leg', first: 'LeftHindUpLeg', last: 'LeftHindFoot' },
      { name: 'rightHindLeg', type: 'leg', first: 'RightHindUpLeg', last: 'RightHindFoot' },
      { name: 'tail', type: 'long', first: 'Tail1', last: 'Tail8' },
    ]),
    { do: 'setActor', clearWarnings: true },
    { do: 'setTrunk', hips: 'Hips', chest: 'Chest', head: 'Head' },
  ])
  project.run([{ do: 'renameClip', name: 'Play' }, ...playKeys(project.pose(0))])
  return project
}
