// On each beat the robot rocks onto one foot, taps the other heel and snaps a raised claw. Every track ends as it began.
import type { Command, Pose, Project, Vec3 } from '../../index.ts'
import { placeKey, shifted, turnKey, turnOf, valueKey } from '../keys.ts'

const BEATS = 4
const BEAT_SECONDS = 0.7
const LOOP_SECONDS = BEATS * BEAT_SECONDS
const ANTENNA_LAG_SECONDS = 0.07
const ANTENNA_KEYS = 4 * BEATS
const SIDES = [
  { chain: 'left', joint: 'Left', outward: 1 },
  { chain: 'right', joint: 'Right', outward: -1 },
]
/** For the left hand, on each beat. The right does the same a beat later. */
const WRISTS: Vec3[] = [
  [0.3, 0.8, 0.25],
  [0.2, 0.58, 0.13],
  [0.4, 1.06, 0.13],
  [0.2, 0.58, 0.13],
]

export function danceKeys({ controls }: Pose): Command[] {
  const keys: Command[] = []
  for (let beat = 0; beat <= BEATS; beat++) {
    const [time, offbeat] = [beat * BEAT_SECONDS, (beat + 0.5) * BEAT_SECONDS]
    const lean = beat % 2 === 0 ? 1 : -1
    keys.push(
      placeKey(
        'hips',
        time,
        shifted(controls.hips.position, [0.05 * lean, -0.008, 0]),
        turnOf([0, -8 * lean, 4 * lean]),
      ),
      turnKey('chest', time, [-3, -12 * lean, -4 * lean]),
      turnKey('head', time, [-6, 16 * lean, 8 * lean]),
    )
    if (beat < BEATS) {
      keys.push(placeKey('hips', offbeat, shifted(controls.hips.position, [0, -0.06, -0.01]), turnOf([4, 0, 0])))
      keys.push(turnKey('head', offbeat, [8, 0, 0]))
    }
    for (const [delay, { chain, joint, outward }] of SIDES.entries()) {
      const [x, y, z] = WRISTS[(beat + BEATS - delay) % BEATS]
      const isRaised = outward === lean
      keys.push(
        placeKey(`${chain}Arm.target`, time, [outward * x, y, z]),
        { do: 'key', joint: `${joint}Claw1`, time, rotation: turnOf([isRaised ? -45 : 0, 0, 0]) },
        valueKey(`${chain}Leg.roll`, time, isRaised ? 0 : 18),
      )
      if (beat < BEATS) keys.push(valueKey(`${chain}Leg.roll`, offbeat, 0))
    }
  }
  return keys
}

/** The antenna's tip aims at where the dance had it a moment ago, so that it whips. */
export function antennaKeys(dancing: Project): Command[] {
  return Array.from({ length: ANTENNA_KEYS + 1 }, (_, index) => {
    const time = (index / ANTENNA_KEYS) * LOOP_SECONDS
    const tipAt = (seconds: number): Vec3 => dancing.pose(seconds % LOOP_SECONDS).joints.Antenna3.position
    const [x, , z] = tipAt(time + LOOP_SECONDS - ANTENNA_LAG_SECONDS)
    return placeKey('antenna.target', time, [x, tipAt(time)[1] - 0.012, z])
  })
}
