// A property is its name, type, label and flags, and then its value. Readers check all of them.
import { block, type Entry, field, int } from './binary.ts'

const TICKS_PER_SECOND = 46_186_158_000
const ANIMATABLE = 'A'

export const ticksOf = (seconds: number): bigint => BigInt(Math.round(seconds * TICKS_PER_SECOND))

export const properties = (...entries: Entry[]): Entry => block('Properties70', [], entries)

export const property = {
  integer: (name: string, value: number): Entry => field('P', name, 'int', 'Integer', '', int(value)),
  choice: (name: string, value: number): Entry => field('P', name, 'enum', '', '', int(value)),
  flag: (name: string, value: boolean): Entry => field('P', name, 'bool', '', '', int(+value)),
  double: (name: string, value: number): Entry => field('P', name, 'double', 'Number', '', value),
  text: (name: string, value: string, label = ''): Entry => field('P', name, 'KString', label, '', value),
  time: (name: string, seconds: number): Entry => field('P', name, 'KTime', 'Time', '', ticksOf(seconds)),
  number: (name: string, value: number): Entry => field('P', name, 'Number', '', ANIMATABLE, value),
  colour: (name: string, rgb: readonly number[]): Entry => field('P', name, 'Color', '', ANIMATABLE, ...rgb),
  transform: (name: string, xyz: Iterable<number>, isAnimated: boolean): Entry =>
    field('P', name, name, '', isAnimated ? `${ANIMATABLE}+` : ANIMATABLE, ...xyz),
}
