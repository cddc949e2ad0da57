import { vec3 } from 'gl-matrix'
import { type Command, open, type Project, type Vec3 } from '../../index.ts'
import { newVec3 } from '../../math/geometry.ts'
import { turnOf } from '../keys.ts'
import { carriageKeys } from './carriage.ts'
import { COURSE_PROPS, roughGlb } from './course.ts'
import { STEP_SECONDS, walkKeys } from './walk-clip.ts'

/** The walk crosses the view, and does not come at the viewer. */
const HEADING = turnOf([0, 90, 0])

export async function roughGroundProject(mannequin: Uint8Array): Promise<Project> {
  const project = await open('Rough ground.glb', mannequin)
  await project.add('Rough.glb', await roughGlb())
  project.run([
    { do: 'setActor', name: 'Mannequin' },
    { do: 'renameClip', name: 'Walk' },
    // Targets ride with root, so it is turned once they are keyed.
    ...walkKeys(project.pose(0)),
    { do: 'key', control: 'root', time: 0, rotation: HEADING },
    { do: 'setActor', actor: 'Rough', home: [0, 0, 0], turn: HEADING, ground: true, clearWarnings: true },
    { do: 'setTrunk', actor: 'Rough', hips: null },
    ...COURSE_PROPS.map(({ centre, ...prop }): Command => {
      const position = vec3.transformQuat(newVec3(), centre, HEADING) as Vec3
      return { do: 'addProp', ...prop, position, rotation: HEADING, ground: true }
    }),
    { do: 'setChain', chain: 'leftLeg', ground: true },
    { do: 'setChain', chain: 'rightLeg', ground: true },
  ])
  project.run(carriageKeys(project, STEP_SECONDS / 4))
  return project
}
