// The fields with which commands name a control and say where it is.
import { quat } from 'gl-matrix'
import { degreesField, positionField, rotationField, textField } from '../document/fields.ts'
import { newQuat } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import { CHANNEL_NAMES, type ChannelName, type Control, isWeight } from '../rig/controls.ts'

export const actorFields = { actor: textField.optional() }
export const controlFields = { ...actorFields, control: textField }
export const valueFields = {
  position: positionField.optional(),
  rotation: rotationField.optional(),
  value: degreesField.optional(),
}

export interface ControlValues {
  position?: Vec3
  rotation?: Quat
  value?: number
}

/** The channels that a command sets, position first, as a hand's own turn depends on where it is. */
export function channelValuesOf(control: Control, values: ControlValues): [ChannelName, number[]][] {
  const { position, rotation, value } = values
  if (isWeight(control) && value !== undefined && !(value >= 0 && value <= 1)) {
    throw new Error(`${control.name} is a weight, from 0 to 1.`)
  }
  const numbers = {
    position,
    rotation: rotation && (quat.normalize(newQuat(), rotation) as Quat),
    value: value === undefined ? undefined : [value],
  }
  return CHANNEL_NAMES.flatMap((channel): [ChannelName, number[]][] => {
    const given = numbers[channel]
    if (given) checkHasChannel(control, channel)
    return given ? [[channel, given]] : []
  })
}

export function checkHasChannel({ name, channels }: Control, channel: ChannelName): void {
  if (!channels.includes(channel)) throw new Error(`${name} has no ${channel}. It takes: ${channels.join(', ')}.`)
}
