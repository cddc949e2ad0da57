import { vec3 } from 'gl-matrix'
import { spansOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { controlName, nodeOf } from '../rig/controls.ts'
import type { Footing } from './contacts.ts'
import type { Fault, FaultKind } from './fault.ts'
import { FootTrace } from './foot-trace.ts'
import { type Frames, framesIn, type Run, runsWhere } from './frames.ts'
import { PopFinder } from './pops.ts'
import { type WatchedJoint, watchedJointsOf } from './watched-joints.ts'

/** A slide is in leg lengths, and a depth in body sizes. Captured feet stray by nearly so much when the real ones stood. */
const LEAST_IMPORTED = { slide: 0.055, depth: 0.018 }
const LEAST_MADE_HERE = { slide: 0.018, depth: 0.006 }
/** In body sizes. */
const LOOK_FROM = 0.05
/** Faults of one joint that are no more frames apart than this are one. */
const BRIDGED_FRAMES = 6

const point = newVec3()

/** Watches one actor through a clip, and then lists its faults. */
export class ActorReview {
  readonly evaluator: ActorEvaluator
  readonly feet: readonly FootTrace[]
  private readonly frames: Frames
  private readonly whole: Run
  private readonly least: typeof LEAST_IMPORTED
  private readonly bodyMetres: number
  private readonly joints: readonly (WatchedJoint & { pops: PopFinder; depths: Map<number, number> })[]

  constructor(evaluator: ActorEvaluator, frames: Frames, bodyMetres: number) {
    this.evaluator = evaluator
    this.frames = frames
    this.least = evaluator.isOverClip ? LEAST_IMPORTED : LEAST_MADE_HERE
    this.whole = { first: 0, last: frames.count - 1 }
    this.bodyMetres = bodyMetres
    this.feet = FootTrace.allOf(evaluator)
    this.joints = watchedJointsOf(evaluator).map((joint) => ({
      ...joint,
      pops: new PopFinder(joint.node, bodyMetres),
      depths: new Map(),
    }))
  }

  /** Takes in the frame that was last evaluated. */
  note(frame: number): void {
    const { pose, actor } = this.evaluator
    for (const foot of this.feet) foot.note()
    const ground = this.evaluator.ground()
    for (const { node, pops, depths } of this.joints) {
      pops.note(pose)
      const foot = this.feet.find(({ leg }) => leg.aim.end.node === node)
      const height = pose.positionOf(node, point)[1]
      point[1] += LOOK_FROM * this.bodyMetres
      const depth = foot ? -foot.clearances[frame] : ground.heightUnder(point) - height
      if (depth > this.least.depth * this.bodyMetres && !actor.isGround) depths.set(frame, depth)
    }
  }

  faults(footing: Footing): Fault[] {
    const pops = this.pops()
    // A stray frame, such as a T-pose before a capture, is one fault.
    const isOfPop = ({ from, to }: Fault): boolean => pops.some((pop) => pop.from <= from && to <= pop.to)
    const penetrations = this.penetrations().filter((fault) => !isOfPop(fault))
    return [...this.slides(footing), ...pops, ...penetrations, ...this.gaps()]
  }

  private slides({ contacts, slips, belt }: Footing): Fault[] {
    return this.feet.flatMap(({ leg, legMetres }, i) =>
      contacts[i].flatMap((run) => {
        const slid = newVec3()
        const metres = framesIn(run).map((frame) => {
          const slip = vec3.subtract(newVec3(), slips[i][frame], belt ?? [0, 0, 0]) as Vec3
          // How evenly a walk on the spot goes back depends on the speed that it is played over, which is not known.
          if (belt) vec3.scaleAndAdd(slip, slip, belt, -vec3.dot(slip, belt) / vec3.squaredLength(belt))
          if (frame > run.first) vec3.scaleAndAdd(slid, slid, slip, this.frames.secondsEach)
          return Math.hypot(slid[0], slid[2])
        })
        const joint = { node: leg.aim.end.node, control: controlName('target', leg.chain) }
        const fault = this.faultOver('slide', joint, run, (frame) => metres[frame - run.first])
        return fault.size > this.least.slide * legMetres ? [fault] : []
      }),
    )
  }

  private pops(): Fault[] {
    for (const { pops } of this.joints) pops.finish()
    const found = this.joints.flatMap((joint) => this.faultsAt('pop', joint, joint.pops.metresByFrame))
    // A trunk that jumps takes everything with it.
    const trunk = found.filter(({ control }) => control === 'hips' || control === 'chest')
    const isCarried = (fault: Fault): boolean =>
      trunk.some((other, i) => overlap(other, fault) && (trunk.includes(fault) ? i < trunk.indexOf(fault) : true))
    return worstForEachControl(found.filter((fault) => !isCarried(fault)))
  }

  private penetrations(): Fault[] {
    return worstForEachControl(this.joints.flatMap((joint) => this.faultsAt('penetration', joint, joint.depths)))
  }

  private gaps(): Fault[] {
    const { part, actor, pose } = this.evaluator
    return spansOf(part).flatMap(({ control, gaps }) => {
      const node = nodeOf(this.evaluator.control(control), actor.rig)
      const joint = node === null ? null : pose.skeleton.names[node]
      return gaps.map(
        ({ from, to }): Fault => ({
          kind: 'gap',
          actor: actor.name,
          joint,
          control,
          time: from,
          from,
          to,
          size: to - from,
        }),
      )
    })
  }

  private faultsAt(kind: FaultKind, joint: WatchedJoint, sizes: ReadonlyMap<number, number>): Fault[] {
    if (sizes.size === 0) return []
    const runs = runsWhere(this.whole, (frame) => sizes.has(frame), BRIDGED_FRAMES)
    return runs.map((run) => this.faultOver(kind, joint, run, (frame) => sizes.get(frame) ?? 0))
  }

  private faultOver(
    kind: FaultKind,
    { node, control }: WatchedJoint,
    run: Run,
    sizeAt: (frame: number) => number,
  ): Fault {
    const { actor, pose } = this.evaluator
    const worst = framesIn(run).reduce((most, frame) => (sizeAt(frame) > sizeAt(most) ? frame : most))
    const first = kind === 'pop' ? run.first - 1 : run.first
    const [time, from, to] = [worst, first, run.last].map((frame) => frame * this.frames.secondsEach)
    const joint = control === 'root' ? null : pose.skeleton.names[node]
    return { kind, actor: actor.name, joint, control, time, from, to, size: sizeAt(worst) }
  }
}

const overlap = (a: Fault, b: Fault): boolean => a.from <= b.to && b.from <= a.to

/** An elbow and its wrist that go wrong together are one fault. */
function worstForEachControl(faults: readonly Fault[]): Fault[] {
  const kept: Fault[] = []
  for (const fault of faults.toSorted((a, b) => b.size - a.size))
    if (!kept.some((other) => other.control === fault.control && overlap(other, fault))) kept.push(fault)
  return kept
}
