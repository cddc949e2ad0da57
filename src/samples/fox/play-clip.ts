// The fox lifts a paw and cocks its head, then bows and wags. Every track ends as it began.
import type { Command, Pose, Vec3 } from '../../index.ts'
import { placeKey, shifted, turnKey, turnOf } from '../keys.ts'

const LOOP_SECONDS = 5
const NONE: Vec3 = [0, 0, 0]

/** Away from rest. A control with no turn is left to its own. */
type Move = [seconds: number, shift: Vec3, degrees?: Vec3]

const MOVES: Record<string, Move[]> = {
  hips: [
    [0, [0, -0.008, 0], NONE],
    [0.8, [-0.012, -0.025, -0.015], [-3, 0, 0]],
    [1.9, [-0.01, -0.022, -0.01], [-3, 0, 0]],
    [2.6, [0, -0.008, -0.045], [20, 0, 0]],
    [2.95, [0.02, -0.01, -0.05], [21, -4, -4]],
    [3.3, [-0.02, -0.01, -0.05], [21, 4, 4]],
    [3.65, [0.012, -0.01, -0.045], [20, -3, -3]],
    [4.4, [0, -0.018, 0.005], [1, 0, 0]],
    [LOOP_SECONDS, [0, -0.008, 0], NONE],
  ],
  'leftFrontLeg.target': [
    [0, NONE, NONE],
    [0.4, NONE, NONE],
    [0.9, [0, 0.14, 0.1], [75, 0, 0]],
    [1.8, [0, 0.125, 0.1], [65, 0, 0]],
    [2.05, [0.008, 0.06, 0.1], [20, 0, 0]],
    [2.25, [0.015, 0, 0.1], NONE],
    [4.3, [0.015, 0, 0.1], NONE],
    [4.55, [0.008, 0.045, 0.05], [35, 0, 0]],
    [4.8, NONE, NONE],
  ],
  'rightFrontLeg.target': [
    [2.25, NONE, NONE],
    [2.4, [-0.008, 0.035, 0.05], [25, 0, 0]],
    [2.55, [-0.015, 0, 0.1], NONE],
    [3.95, [-0.015, 0, 0.1], NONE],
    [4.12, [-0.008, 0.035, 0.05], [30, 0, 0]],
    [4.3, NONE, NONE],
  ],
  'tail.target': [
    [0, [0.1, 0, 0.02]],
    [0.9, [-0.16, 0.05, 0.06]],
    [1.8, [0.14, 0.1, 0.06]],
    [2.45, [-0.1, 0.3, 0.14]],
    [2.75, [-0.17, 0.34, 0.21]],
    [3.1, [0.19, 0.35, 0.21]],
    [3.45, [-0.19, 0.35, 0.21]],
    [3.8, [0.16, 0.32, 0.18]],
    [4.4, [-0.1, 0.12, 0.05]],
    [LOOP_SECONDS, [0.1, 0, 0.02]],
  ],
}

const TURNS: Record<string, [seconds: number, degrees: Vec3][]> = {
  chest: [
    [0, NONE],
    [0.9, [-3, 6, 3]],
    [1.9, [-3, 5, 3]],
    [2.65, [20, 0, 0]],
    [3.7, [21, 0, 0]],
    [4.4, [0, 0, 0]],
  ],
  head: [
    [0, [3, 0, 0]],
    [0.6, [-4, 32, 0]],
    [0.95, [-4, 35, 22]],
    [1.3, [-4, 35, 20]],
    [1.6, [-2, 32, -18]],
    [2, [0, 28, -15]],
    [2.7, [-8, 12, 0]],
    [3.7, [-10, 18, 10]],
    [4.45, [8, 4, 0]],
    [LOOP_SECONDS, [3, 0, 0]],
  ],
}

export function playKeys({ controls }: Pose): Command[] {
  return [
    ...Object.entries(MOVES).flatMap(([control, moves]) =>
      moves.map(([time, shift, degrees]) =>
        placeKey(control, time, shifted(controls[control].position, shift), degrees && turnOf(degrees)),
      ),
    ),
    ...Object.entries(TURNS).flatMap(([control, turns]) => turns.map((turn) => turnKey(control, ...turn))),
  ]
}
