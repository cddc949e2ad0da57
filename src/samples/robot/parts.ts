// A toy robot, 1.2 m to the top of its head. Its limbs are bent at rest, square with their hinges.
import type { Vec3 } from '../../math/types.ts'
import { BRASS, PORCELAIN, WALNUT } from '../finishes.ts'
import type { RigidJoint } from '../rigid/rigid-glb.ts'
import { ball, block, rod } from '../rigid/shapes.ts'

type Pieces = RigidJoint['pieces']

const joint = (name: string, parent: string | null, position: Vec3, ...pieces: Pieces): RigidJoint => ({
  name,
  parent,
  position,
  pieces,
})

export function robotJoints(): RigidJoint[] {
  return [...trunk(), ...limbs('Left', 1), ...limbs('Right', -1)]
}

function trunk(): RigidJoint[] {
  const [base, knee, tip]: Vec3[] = [
    [0, 1.2, 0],
    [0, 1.29, -0.035],
    [0, 1.38, 0],
  ]
  return [
    joint('Hips', null, [0, 0.53, 0], [PORCELAIN, block([0, 0.53, 0], [0.23, 0.11, 0.17], 0.045)]),
    joint('Spine', 'Hips', [0, 0.6, 0], [WALNUT, ball([0, 0.61, 0], 0.078)]),
    joint(
      'Chest',
      'Spine',
      [0, 0.67, 0],
      [PORCELAIN, block([0, 0.785, 0], [0.32, 0.27, 0.23], 0.07)],
      [WALNUT, block([0, 0.79, 0.105], [0.16, 0.09, 0.03], 0.014)],
      ...[-0.045, 0, 0.045].map((x): Pieces[number] => [BRASS, ball([x, 0.79, 0.118], 0.014)]),
    ),
    joint('Neck', 'Chest', [0, 0.92, 0], [WALNUT, rod([0, 0.91, 0], [0, 0.98, 0], 0.035)]),
    joint(
      'Head',
      'Neck',
      [0, 0.98, 0],
      [PORCELAIN, block([0, 1.085, 0.005], [0.31, 0.23, 0.24], 0.075)],
      [WALNUT, block([0, 1.085, 0.088], [0.235, 0.135, 0.09], 0.044)],
      [BRASS, rod([-0.14, 1.085, 0], [0.14, 1.085, 0], 0.04)],
      ...[-0.052, 0.052].map((x): Pieces[number] => [PORCELAIN, rod([x, 1.075, 0.126], [x, 1.1, 0.126], 0.016)]),
    ),
    joint('Antenna1', 'Head', base, [WALNUT, ball(base, 0.022)], [WALNUT, rod(base, knee, 0.006)]),
    joint('Antenna2', 'Antenna1', knee, [WALNUT, ball(knee, 0.011)], [WALNUT, rod(knee, tip, 0.006)]),
    joint('Antenna3', 'Antenna2', tip, [BRASS, ball(tip, 0.025)]),
  ]
}

function limbs(side: string, outward: number): RigidJoint[] {
  const arm = (y: number, z: number, inward = 0): Vec3 => [outward * (0.205 - inward), y, z]
  const leg = (y: number, z: number): Vec3 => [outward * 0.085, y, z]
  const [shoulder, elbow, wrist] = [arm(0.85, 0), arm(0.67, -0.03), arm(0.5, 0.03)]
  const [claw, knuckle, clawTip] = [arm(0.48, 0.055), arm(0.44, 0.1), arm(0.385, 0.085)]
  const [hip, knee, ankle] = [leg(0.48, 0), leg(0.28, 0.03), leg(0.08, 0)]
  return [
    joint(`${side}Arm`, 'Chest', shoulder, [WALNUT, ball(shoulder, 0.052)], [WALNUT, rod(shoulder, elbow, 0.02)]),
    joint(
      `${side}ForeArm`,
      `${side}Arm`,
      elbow,
      [BRASS, ball(elbow, 0.033)],
      [PORCELAIN, rod(arm(0.615, -0.011), arm(0.55, 0.012), 0.041)],
    ),
    joint(
      `${side}Hand`,
      `${side}ForeArm`,
      wrist,
      [WALNUT, ball(wrist, 0.033)],
      [WALNUT, rod(wrist, arm(0.425, 0.012), 0.014)],
      [WALNUT, rod(arm(0.425, 0.012), arm(0.38, 0.055), 0.012)],
    ),
    joint(`${side}Claw1`, `${side}Hand`, claw, [WALNUT, rod(claw, knuckle, 0.014)]),
    joint(`${side}Claw2`, `${side}Claw1`, knuckle, [WALNUT, rod(knuckle, clawTip, 0.012)]),
    joint(`${side}Claw3`, `${side}Claw2`, clawTip, [BRASS, ball(clawTip, 0.014)]),
    joint(`${side}UpLeg`, 'Hips', hip, [WALNUT, ball(hip, 0.046)], [WALNUT, rod(hip, knee, 0.026)]),
    joint(
      `${side}Leg`,
      `${side}UpLeg`,
      knee,
      [BRASS, ball(knee, 0.041)],
      [PORCELAIN, rod(leg(0.21, 0.02), leg(0.14, 0.009), 0.05)],
    ),
    joint(
      `${side}Foot`,
      `${side}Leg`,
      ankle,
      [WALNUT, ball(ankle, 0.036)],
      [WALNUT, block(leg(0.01, 0.035), [0.118, 0.02, 0.205], 0.009)],
      [PORCELAIN, block(leg(0.04, 0.035), [0.11, 0.066, 0.195], 0.03)],
    ),
  ]
}
