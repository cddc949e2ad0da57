import { type Command, open, type Project } from '../../index.ts'
import { onlyChains } from '../keys.ts'
import { rigidGlb } from '../rigid/rigid-glb.ts'
import { antennaKeys, danceKeys } from './dance-clip.ts'
import { robotJoints } from './parts.ts'

/** About +X, from rest. */
const HINGES: [joint: string, minDegrees: number, maxDegrees: number][] = [
  ['ForeArm', -110, 28],
  ['Leg', -17, 115],
  ['Claw2', -60, 30],
]

/** A robot of rigid parts, which dances. */
export async function robotProject(): Promise<Project> {
  const project = await open('Robot.glb', await rigidGlb('Robot', robotJoints()))
  project.run([
    ...onlyChains(project, [
      { name: 'leftArm', type: 'arm', first: 'LeftArm', last: 'LeftHand' },
      { name: 'rightArm', type: 'arm', first: 'RightArm', last: 'RightHand' },
      { name: 'leftLeg', type: 'leg', first: 'LeftUpLeg', last: 'LeftFoot' },
      { name: 'rightLeg', type: 'leg', first: 'RightUpLeg', last: 'RightFoot' },
      { name: 'leftClaw', type: 'simple', first: 'LeftClaw1', last: 'LeftClaw3' },
      { name: 'rightClaw', type: 'simple', first: 'RightClaw1', last: 'RightClaw3' },
      { name: 'antenna', type: 'simple', first: 'Antenna1', last: 'Antenna3' },
    ]),
    { do: 'setTrunk', hips: 'Hips', chest: 'Chest', head: 'Head' },
    ...['Left', 'Right'].flatMap((side) =>
      HINGES.map(
        ([joint, minDegrees, maxDegrees]): Command => ({
          do: 'setJoint',
          joint: side + joint,
          limit: { kind: 'hinge', axis: [1, 0, 0], minDegrees, maxDegrees },
        }),
      ),
    ),
  ])
  project.run([{ do: 'renameClip', name: 'Dance' }, ...danceKeys(project.pose(0))])
  project.run(antennaKeys(project))
  return project
}
