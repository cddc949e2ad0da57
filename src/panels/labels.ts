import type { Control } from '../rig/controls.ts'

/** "leftArm" as "Left arm". */
export function chainLabel(chainName: string): string {
  const words = chainName.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  return words[0].toUpperCase() + words.slice(1)
}

const LIMB_PARTS = { arm: { end: 'hand', middle: 'elbow' }, leg: { end: 'foot', middle: 'knee' } }

/** As an animator would say it: "Left hand", "Right knee goal". */
export function controlLabel({ name, role, chain }: Control): string {
  if (!chain) return chainLabel(name)
  const { end, middle } = LIMB_PARTS[chain.type]
  return `${chainLabel(chain.side)} ${role === 'target' ? end : `${middle} ${role}`}`
}

export const secondsLabel = (seconds: number): string => `${seconds.toFixed(2)} s`
