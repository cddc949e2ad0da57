// Sets the height of a walk's hips from where its feet turned out to be, so that the knees neither lock nor crouch.
import type { Command, Pose, Project } from '../../index.ts'
import { placeKey, shifted } from '../keys.ts'

/** From the mannequin's hip to its ankle, with the knee just unlocked. */
const LEG_METRES = 0.829
/** A key also looks this share of the way to its neighbours, as the legs must reach in between too. */
const LOOK_AROUND = [-0.6, -0.3, 0, 0.3, 0.6]
const CARRIED = ['hips', 'leftArm.target', 'rightArm.target']

export function carriageKeys(walking: Project, everySeconds: number): Command[] {
  const { duration } = walking.inspect().clips[0]
  const times = Array.from({ length: Math.round(duration / everySeconds) + 1 }, (_, index) => index * everySeconds)
  return times.flatMap((time) => {
    const heights = LOOK_AROUND.map((share) => highestHips(walking.pose(Math.max(time + share * everySeconds, 0))))
    const { controls } = walking.pose(time)
    const rise = Math.min(...heights) - controls.hips.position[1]
    return CARRIED.map((control) => placeKey(control, time, shifted(controls[control].position, [0, rise, 0])))
  })
}

function highestHips({ joints }: Pose): number {
  const rises = ['Left', 'Right'].map((side) => {
    const [x, y, z] = joints[`${side}UpLeg`].position.map((hip, axis) => hip - joints[`${side}Foot`].position[axis])
    return Math.sqrt(LEG_METRES ** 2 - x * x - z * z) - y
  })
  return joints.Hips.position[1] + Math.min(...rises)
}
