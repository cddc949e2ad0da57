import { key, openPuppet, plus } from './puppets.js'
import { turnAbout } from './skeletons.js'

/** A puppet in the clip "Act": for two seconds it crouches, flails, and goes off round a corner. */
export async function performed(options, project) {
  project ??= await openPuppet(options)
  project.run([{ do: 'newClip', name: 'Act' }])
  const { controls } = project.pose(0)
  const moved = (control, time, by, fields) =>
    key(control, time, { position: plus(controls[control].position, by), ...fields })
  project.run([
    moved('hips', 0, [0, 0, 0]),
    moved('hips', 1, [0, -0.2, 0.05]),
    moved('leftArm.target', 0, [0, 0, 0]),
    moved('leftArm.target', 0.15, [-0.3, 0.2, 0.3], { rotation: turnAbout([1, 0, 0], 70) }),
    moved('leftArm.target', 0.4, [-0.35, -0.3, 0.1]),
    moved('rightLeg.target', 0.5, [0, 0, 0]),
    moved('rightLeg.target', 0.8, [0, 0.4, 0.3]),
    key('chest', 0, { rotation: turnAbout([0, 1, 0], -30) }),
    key('chest', 1, { rotation: turnAbout([1, 1, 0], 30) }),
    moved('root', 1, [0, 0, 0], { rotation: [0, 0, 0, 1] }),
    moved('root', 2, [0.5, 0, 1], { rotation: turnAbout([0, 1, 0], 140) }),
  ])
  return project
}
