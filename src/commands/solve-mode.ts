// IK and FK. FK is the pose that IK corrects, so a chain that goes back to IK starts from exactly where FK left it.
import { vec3 } from 'gl-matrix'
import { z } from 'zod'
import { withItem } from '../curves/keys.ts'
import type { ProjectDocument } from '../document/document.ts'
import { choiceField, secondsField, textField } from '../document/fields.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, modeAt, switchesOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import { CHAIN_MODES, type ChannelName, type ControlRole, controlName, type Mode } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'
import { jointRotationReading, type Reading, withoutLinks, withReadingsRecorded } from './bake-joints.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { actorFields } from './control-values.ts'
import { withJumpKeyed } from './jump-keys.ts'
import { setSwitches } from './switches.ts'
import { trunkReadingsFor } from './trunk-readings.ts'
import { keyMoves } from './unkeyed.ts'

const NEGLIGIBLE_METRES = 1e-6

const chainFields = { ...actorFields, chain: textField, mode: choiceField(CHAIN_MODES.solve) }

export const solveMode = defineCommand(
  z.strictObject({ ...chainFields, time: secondsField }),
  (given, { actor: actorName, chain: chainName, mode, time }, assets) => {
    const actor = actorOf(given, actorName)
    const chain = findNamed(actor.rig.chains, chainName, 'chain')
    const switches = switchesOf(currentPartOf(given, actor), chain.name, 'solve')
    if (mode === modeAt('solve', switches, time)) return given
    // The pose to keep is the one that is shown.
    const document = keyMoves.apply(given, { time }, assets)
    const before = evaluatedAt(withoutLinks(document, actor), actor, time, assets)
    const switched = editPart(document, actor, (part) =>
      setSwitches(part, chain, 'solve', withItem(switches, { time, mode })),
    )
    const withReadingKeyed = (earlier: ProjectDocument, { read, ...ref }: Reading): ProjectDocument =>
      withJumpKeyed(earlier, actor, ref, { time, value: read(before, time), isStored: true }, assets)
    const keyed = readingsFor(mode, chain, before).reduce(withReadingKeyed, switched)
    const trunk = mode === 'fk' ? trunkReadingsFor(chain, before) : []
    if (trunk.length === 0) return keyed
    const shoulderOrHip = ({ pose }: ActorEvaluator) => pose.positionOf(chain.joints[0], newVec3())
    const after = evaluatedAt(withoutLinks(keyed, actor), actor, time, assets)
    const metresLost = vec3.distance(shoulderOrHip(before), shoulderOrHip(after))
    return metresLost > NEGLIGIBLE_METRES ? trunk.reduce(withReadingKeyed, keyed) : keyed
  },
)

/** Turns every stretch of a range that is in the other mode into a take in this one, which plays the same. */
export const convertChain = defineCommand(
  z.strictObject({ ...chainFields, from: secondsField, to: secondsField }),
  (document, { actor: actorName, chain: chainName, mode, from, to }, assets) => {
    const actor = actorOf(document, actorName)
    const chain = findNamed(actor.rig.chains, chainName, 'chain')
    if (to <= from) throw new Error('"to" must be later than "from".')
    const switches = switchesOf(currentPartOf(document, actor), chain.name, 'solve')
    const edges = [from, ...switches.map(({ time }) => time).filter((time) => time > from && time < to), to]
    const example = evaluatedAt(document, actor, from, assets)
    const readings = [...readingsFor(mode, chain, example), ...(mode === 'fk' ? trunkReadingsFor(chain, example) : [])]
    const name = `${chain.name} as ${mode.toUpperCase()}`
    let converted: ProjectDocument = document
    for (const [i, start] of edges.slice(0, -1).entries()) {
      if (modeAt('solve', switches, start) === mode) continue
      converted = withReadingsRecorded(
        converted,
        withoutLinks(document, actor),
        actor,
        readings,
        { name, from: start, to: edges[i + 1] },
        assets,
      )
    }
    if (converted === document)
      throw new Error(`${chain.name} is already in ${mode.toUpperCase()} for all of that range.`)
    const outside = switches.filter(({ time }) => time < from || time > to)
    const around = withItem(withItem(outside, { time: from, mode }), { time: to, mode: modeAt('solve', switches, to) })
    return editPart(converted, actor, (part) => setSwitches(part, chain, 'solve', around))
  },
)

/** What a mode must store to give the pose that the other mode gives. */
function readingsFor(mode: Mode<'solve'>, chain: Chain, example: ActorEvaluator): Reading[] {
  if (mode === 'fk') return example.rest.nodesBakedBy(chain).map((node) => jointRotationReading(node, example))
  const stepOf = ({ chains }: ActorEvaluator) => chains[example.actor.rig.chains.indexOf(chain)]
  const reading = (role: ControlRole, channel: ChannelName, read: Reading['read']): Reading => ({
    control: controlName(role, chain),
    channel,
    read,
  })
  const inActor = (role: ControlRole, channel: ChannelName, read: Reading['read']): Reading =>
    reading(role, channel, (evaluator, time) => {
      const value = read(evaluator, time)
      evaluator.actorSpace.fromScene(channel, value)
      return value
    })
  const neutral = [
    reading('angle', 'value', () => [0]),
    inActor('goal', 'position', (evaluator) => stepOf(evaluator).swivel.goalFor(0, newVec3())),
    ...(chain.clavicle === null ? [] : [reading('shoulder', 'position', newVec3)]),
    ...(chain.type === 'leg' ? [reading('roll', 'value', () => [0])] : []),
  ]
  return [
    inActor('target', 'position', (evaluator, time) => stepOf(evaluator).matchingTarget(time).position),
    inActor('target', 'rotation', (evaluator, time) => stepOf(evaluator).matchingTarget(time).rotation),
    ...neutral.filter(({ control, channel }) => example.control(control)[channel].isDriven),
  ]
}
