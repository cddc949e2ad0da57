import type { ModeSwitch, Part } from '../document/document.ts'
import { CHAIN_MODES, type ModeKind } from '../rig/controls.ts'
import type { Chain } from '../rig/rig.ts'

/** Replaces a chain's switches in a draft. One to the mode that is already in force is dropped. */
export function setSwitches(part: Part, { name }: Chain, kind: ModeKind, switches: readonly ModeSwitch[]): void {
  const changes = switches.filter(({ mode }, i) => mode !== (switches[i - 1]?.mode ?? CHAIN_MODES[kind][0]))
  part.modes = part.modes.filter((track) => track.chain !== name || track.kind !== kind)
  if (changes.length > 0) part.modes.push({ chain: name, kind, switches: changes })
}
