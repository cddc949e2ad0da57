import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newQuat, newVec3 } from '../math/geometry.ts'
import type { Chain } from '../rig/rig.ts'
import { pathBetween } from '../rig/skeleton.ts'
import { TurnedJoint } from '../rig/turned-joint.ts'
import { jointRotationReading, type Reading } from './bake-joints.ts'

/** In FK a limb no longer draws the trunk after it. This is what must be stored for the trunk to stay as it is. */
export function trunkReadingsFor({ type, ground, pullsBody }: Chain, example: ActorEvaluator): Reading[] {
  const { hips, chest, head } = example.actor.rig
  const leans = type === 'arm' && pullsBody
  if (hips === null || !(leans || (type === 'leg' && ground))) return []
  const spine = leans && chest !== null ? pathBetween(example.pose.skeleton, hips, chest).slice(1) : []
  // These would take the trunk back to where they were before it was drawn away.
  const above = Object.entries({ chest, head }).flatMap(([control, node]) =>
    (leans ? CHANNELS : (['position'] as const)).flatMap((channel) =>
      node !== null && example.control(control)[channel].isDriven ? [placeReading(control, channel, node)] : [],
    ),
  )
  return [placeReading('hips', 'position', hips), ...spine.map((node) => jointRotationReading(node, example)), ...above]
}

const CHANNELS = ['position', 'rotation'] as const

function placeReading(control: string, channel: (typeof CHANNELS)[number], node: number): Reading {
  return {
    control,
    channel,
    read({ pose, rest, actorSpace }) {
      const value =
        channel === 'position'
          ? pose.positionOf(node, newVec3())
          : new TurnedJoint(node, rest.pose).turnIn(pose, newQuat())
      actorSpace.fromScene(channel, value)
      return value
    },
  }
}
