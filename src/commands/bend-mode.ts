import { z } from 'zod'
import { indexAtOrBefore, itemAt, withCurveFixedUpTo, withItem } from '../curves/keys.ts'
import type { Assets } from '../document/assets.ts'
import type { Actor, BendSwitch, ProjectDocument } from '../document/document.ts'
import { choiceField, secondsField, textField } from '../document/fields.ts'
import { actorOf, bendModeAt, bendSwitchesOf, findNamed } from '../document/queries.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import type { LimbEvaluator } from '../evaluate/limb-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import { RADIANS_PER_DEGREE, wrapRadians } from '../math/scalar.ts'
import { BEND_MODES, type BendMode, controlName } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'
import { currentPartOf, defineCommand, editPart, evaluatedAt } from './context.ts'
import { actorFields } from './control-values.ts'
import { type ChannelRef, hasKeys, isSameChannel, withChannelKeyed, withKeys } from './key-layers.ts'
import { withChannelMoved } from './unkeyed.ts'

const SAME_VALUE = 1e-9

export const bendMode = defineCommand(
  z.strictObject({ ...actorFields, chain: textField, mode: choiceField(BEND_MODES), time: secondsField }),
  (document, { actor: actorName, chain: chainName, mode, time }, assets) => {
    const actor = actorOf(document, actorName)
    const chain = findNamed(actor.rig.chains, chainName, 'chain')
    const switches = bendSwitchesOf(currentPartOf(document, actor), chain.name)
    const modeNow = bendModeAt(switches, time)
    if (mode === modeNow) return document

    const [outgoing, incoming] = [channelOf(chain, modeNow), channelOf(chain, mode)]
    const [keyed, shown] = [false, true].map((showsUnkeyed) => evaluatedAt(document, actor, time, assets, showsUnkeyed))
    const [keyedValue, shownValue] = [matchingValue(keyed, chain, mode), matchingValue(shown, chain, mode)]

    let switched = withPastFixed(document, actor, outgoing, time, assets)
    const incomingEnded: BendSwitch | undefined = switches[indexAtOrBefore(switches, time)]
    if (incomingEnded) switched = withPastFixed(switched, actor, incoming, incomingEnded.time, assets)
    switched = editPart(switched, actor, (part) => {
      const others = part.bendSwitches.filter((entry) => entry.chain !== chain.name)
      part.bendSwitches = [...others, { chain: chain.name, switches: withSwitch(switches, { time, mode }) }]
      part.unkeyed = part.unkeyed.filter((moved) => !isSameChannel(moved, outgoing) && !isSameChannel(moved, incoming))
    })
    // Switching straight back finds a key that earlier frames lead up to. While that gives the pose, it is left alone.
    const radiansOff =
      limbIn(evaluatedAt(switched, actor, time, assets), chain).swivelRadians - limbIn(keyed, chain).swivelRadians
    if (!itemAt(switches, time) || Math.abs(wrapRadians(radiansOff)) > SAME_VALUE) {
      switched = withChannelKeyed(switched, actor, incoming, { time, valueInScene: keyedValue }, assets)
    }
    const showsMoves = shownValue.some((component, i) => Math.abs(component - keyedValue[i]) > SAME_VALUE)
    return showsMoves ? withChannelMoved(switched, actor, incoming, time, shownValue, assets) : switched
  },
)

function channelOf(chain: Chain, mode: BendMode): ChannelRef {
  return { control: controlName(mode, chain), channel: mode === 'goal' ? 'position' : 'value' }
}

function limbIn({ limbs, actor }: ActorEvaluator, chain: Chain): LimbEvaluator {
  return limbs[actor.rig.chains.indexOf(chain)]
}

/** The goal or the angle that gives the limb its present bend. Of angles whole turns apart, the nearest to its own. */
function matchingValue(evaluator: ActorEvaluator, chain: Chain, mode: BendMode): number[] {
  const limb = limbIn(evaluator, chain)
  if (mode === 'goal') return limb.goalForSwivel(limb.swivelRadians, newVec3())
  const [degrees] = evaluator.control(controlName('angle', chain)).value.value
  return [degrees + wrapRadians(limb.swivelRadians - degrees * RADIANS_PER_DEGREE) / RADIANS_PER_DEGREE]
}

/** Keys a channel where it is, such that later keys leave all before `time` as it was. */
function withPastFixed(
  document: ProjectDocument,
  actor: Actor,
  ref: ChannelRef,
  time: number,
  assets: Assets,
): ProjectDocument {
  const valueInScene = evaluatedAt(document, actor, time, assets).control(ref.control)[ref.channel].value
  const keyed = hasKeys(document, actor, ref)
    ? document
    : withChannelKeyed(document, actor, ref, { time, valueInScene }, assets)
  return withKeys(keyed, actor, ref, (keys) => withCurveFixedUpTo(keys, time))
}

/** Switching back at the very time of a switch removes it. */
function withSwitch(switches: readonly BendSwitch[], added: BendSwitch): BendSwitch[] {
  return withItem(switches, added).filter(({ mode }, i, all) => mode !== (all[i - 1]?.mode ?? 'angle'))
}
