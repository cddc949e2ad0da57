import { z } from 'zod'
import { TWEENS } from '../curves/keys.ts'
import { choiceField, secondsField, textField } from '../document/fields.ts'
import { findNamed } from '../document/names.ts'
import { actorOf } from '../document/queries.ts'
import { FINGER_PRESETS, presetValuesOf } from '../rig/finger-presets.ts'
import { defineCommand } from './context.ts'
import { actorFields } from './control-values.ts'
import { key } from './keys.ts'

export const poseFingers = defineCommand(
  z.strictObject({
    ...actorFields,
    chain: textField,
    preset: choiceField(FINGER_PRESETS),
    time: secondsField,
    tween: choiceField(TWEENS).optional(),
  }),
  (document, { chain, preset, ...keyFields }, assets) => {
    const arm = findNamed(actorOf(document, keyFields.actor).rig.chains, chain, 'chain')
    if (arm.fingers.length === 0) throw new Error(`${arm.name} has no fingers.`)
    return presetValuesOf(arm, preset).reduce(
      (earlier, value) => key.apply(earlier, { ...keyFields, ...value }, assets),
      document,
    )
  },
)
