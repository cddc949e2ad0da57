import { z } from 'zod'
import { withCurveFixedUpTo } from '../curves/key-curve.ts'
import { indexAtOrBefore, itemAt, withItem } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, ModeSwitch, ProjectDocument } from '../document/document.ts'
import { choiceField, secondsField, textField } from '../document/fields.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, modeAt, switchesOf } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { ChainSwivel } from '../evaluate/chain-swivel.ts'
import { newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, wrapRadians } from '../math/scalar.ts'
import { CHAIN_MODES, controlName, type Mode } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { actorFields } from './control-values.ts'
import { type ChannelRef, isSameChannel } from './key-destination.ts'
import { hasKeys, withChannelKeyed, withKeys } from './key-layers.ts'
import { setSwitches } from './switches.ts'
import { withChannelMoved } from './unkeyed.ts'

const SAME_VALUE = 1e-9

export const bendMode = defineCommand(
  z.strictObject({ ...actorFields, chain: textField, mode: choiceField(CHAIN_MODES.bend), time: secondsField }),
  (document, { actor: actorName, chain: chainName, mode, time }, assets) => {
    const actor = actorOf(document, actorName)
    const chain = findNamed(actor.rig.chains, chainName, 'chain')
    const switches = switchesOf(currentPartOf(document, actor), chain.name, 'bend')
    const modeNow = modeAt('bend', switches, time)
    if (actor.follows.some(({ control }) => control === controlName('goal', chain))) {
      throw new Error(`The goal of ${chain.name} follows an object, which keeps it in goal mode. Let go of that first.`)
    }
    if (mode === modeNow) return document

    const [outgoing, incoming] = [channelOf(chain, modeNow), channelOf(chain, mode)]
    const [keyed, shown] = [false, true].map((showsUnkeyed) =>
      evaluatedAt(document, actor, time, assets, { showsUnkeyed }),
    )
    const [keyedValue, shownValue] = [matchingValue(keyed, chain, mode), matchingValue(shown, chain, mode)]

    let switched = withPastFixed(document, actor, outgoing, time, assets)
    const incomingEnded: ModeSwitch | undefined = switches[indexAtOrBefore(switches, time)]
    if (incomingEnded) switched = withPastFixed(switched, actor, incoming, incomingEnded.time, assets)
    switched = editPart(switched, actor, (part) => {
      setSwitches(part, chain, 'bend', withItem(switches, { time, mode }))
      part.unkeyed = part.unkeyed.filter((moved) => !isSameChannel(moved, outgoing) && !isSameChannel(moved, incoming))
    })
    // Switching straight back finds a key that earlier frames lead up to. While that gives the pose, it is left alone.
    const radiansOff =
      swivelIn(evaluatedAt(switched, actor, time, assets), chain).radians - swivelIn(keyed, chain).radians
    if (!itemAt(switches, time) || Math.abs(wrapRadians(radiansOff)) > SAME_VALUE) {
      switched = withChannelKeyed(switched, actor, incoming, { time, value: keyedValue }, assets)
    }
    const showsMoves = shownValue.some((component, i) => Math.abs(component - keyedValue[i]) > SAME_VALUE)
    return showsMoves ? withChannelMoved(switched, actor, incoming, time, shownValue, assets) : switched
  },
)

function channelOf(chain: Chain, mode: Mode<'bend'>): ChannelRef {
  return { control: controlName(mode, chain), channel: mode === 'goal' ? 'position' : 'value' }
}

function swivelIn({ chains, actor }: ActorEvaluator, chain: Chain): ChainSwivel {
  return chains[actor.rig.chains.indexOf(chain)].swivel
}

/** The goal or the angle that gives the limb its present bend. Of angles whole turns apart, the nearest to its own. */
function matchingValue(evaluator: ActorEvaluator, chain: Chain, mode: Mode<'bend'>): number[] {
  const limb = swivelIn(evaluator, chain)
  if (mode === 'goal') return limb.goalFor(limb.radians, newVec3())
  const [degrees] = evaluator.control(controlName('angle', chain)).value.value
  return [degrees + wrapRadians(limb.radians - degrees * RADIANS_PER_DEGREE) / RADIANS_PER_DEGREE]
}

/** Keys a channel where it is, such that later keys leave all before `time` as it was. */
function withPastFixed(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  time: number,
  assets: Assets,
): ProjectDocument {
  const value = evaluatedAt(document, actor, time, assets).control(ref.control)[ref.channel].value
  const keyed = hasKeys(document, actor, ref, time)
    ? document
    : withChannelKeyed(document, actor, ref, { time, value }, assets)
  return withKeys(keyed, actor, ref, time, (keys) => withCurveFixedUpTo(keys, time))
}
