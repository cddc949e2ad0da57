// Which solver a chain gets.
import type { Quat, Vec3 } from '../math/types.ts'
import type { ChainLine } from '../rig/chain-line.ts'
import { FlatChain } from '../rig/flat-chain.ts'
import { FlatPose } from '../rig/flat-pose.ts'
import { LongChain } from '../rig/long-chain.ts'
import type { PoseBuffer } from '../rig/pose-buffer.ts'
import type { Chain } from '../rig/rig.ts'
import { LimbSolver } from './limb-solver.ts'
import type { StepContext } from './step.ts'

/** Bends one chain. `ChainStep` sees to its target, softness, bend mode, limits and weight, and to the end's own turn. */
export interface ChainSolver {
  /** Sees the pose underneath, before a shoulder has moved. */
  prepare?(targetInScene: Readonly<Vec3>): void
  /** Writes the line's root and reach. Where it is missing, they are read from the pose. */
  measure?(line: ChainLine): void
  /** Brings the end to the line's target, or as near as can be, and writes the bend that the chain then has. */
  solve(line: ChainLine): void
  /** Sets the line's swing to follow an end that is turned away from where the chain carries it. */
  followEnd?(line: ChainLine, carriedTurn: Readonly<Quat>, endTurn: Readonly<Quat>): void
  /** Swings the chain as the line asks. Where it is missing, the chain's first joint is simply turned. */
  swing?(line: ChainLine): void
  /** Comes last, once the chain has been swung. */
  settle?(line: ChainLine): void
}

export function solverFor(chain: Chain, context: StepContext): ChainSolver {
  const { pose, rest } = context
  if (pose instanceof FlatPose) return flatSolver(chain, new FlatChain(chain, pose, rest.pose))
  if (chain.type === 'long') return longSolver(chain, new LongChain(chain.joints, rest.pose), pose)
  return new LimbSolver(chain, context)
}

const swingToAllowedSide = ({ bend }: Chain): number => (bend === 'negative' ? Math.PI : 0)

function longSolver(chain: Chain, long: LongChain, pose: PoseBuffer): ChainSolver {
  return {
    solve(line) {
      long.solve(line.target, pose, line.proceduralBend)
      line.swingRadians = swingToAllowedSide(chain)
    },
  }
}

function flatSolver(chain: Chain, flat: FlatChain): ChainSolver {
  return {
    solve(line) {
      flat.solve(line.target, line.proceduralBend)
      line.swingRadians = swingToAllowedSide(chain)
    },
    swing: (line) => flat.swing(line.axis, line.swingRadians),
  }
}
