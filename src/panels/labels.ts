import type { ObjectRef } from '../document/document.ts'
import type { Editor } from '../editor/editor.ts'
import type { Control, ControlRole } from '../rig/controls.ts'

/** "leftArm" as "Left arm". */
export function chainLabel(chainName: string): string {
  const words = chainName.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
  return words[0].toUpperCase() + words.slice(1)
}

const LIMB_PARTS: Record<string, { end: string; middle: string }> = {
  Arm: { end: 'hand', middle: 'elbow' },
  Leg: { end: 'foot', middle: 'knee' },
}
const ROLE_WORDS: Partial<Record<ControlRole, string>> = {
  look: 'Look target',
  lookWeight: 'Look weight',
  weight: 'IK weight',
}

/** As an animator would say it: "Left hand", "Right knee goal", "Left hind foot", "Tail target". */
export function controlLabel({ name, role, chain, node, controller }: Control): string {
  if (controller) return controller.name
  if (role === 'morph' || role === 'expression') return name.slice(role.length + 1)
  if (node !== null) return name.slice(role.length + 1) + (role === 'pull' ? ' (IK)' : '')
  if (!chain) return ROLE_WORDS[role] ?? chainLabel(name)
  const [, leg] = /^((?:left|right)(?:Front|Hind))Leg$/.exec(chain.name) ?? []
  if (leg) return `${chainLabel(leg)} ${role === 'target' ? 'foot' : (ROLE_WORDS[role] ?? role)}`
  const [, side, limb] = /^(left|right)(Arm|Leg)$/.exec(chain.name) ?? []
  if (!limb || role === 'weight') return `${chainLabel(chain.name)} ${ROLE_WORDS[role] ?? role}`
  const { end, middle } = LIMB_PARTS[limb]
  const words: Partial<Record<ControlRole, string>> = {
    target: end,
    shoulder: 'shoulder',
    roll: `${end} roll`,
    curl: `${end} curl`,
    spread: `${end} spread`,
    thumb: 'thumb',
    index: 'index finger',
    middle: 'middle finger',
    ring: 'ring finger',
    little: 'little finger',
  }
  return `${chainLabel(side)} ${words[role] ?? `${middle} ${role}`}`
}

export function objectLabel(editor: Editor, { actor, joint }: ObjectRef): string {
  return joint === null ? actor : `${editor.evaluatorOf(actor).pose.skeleton.names[joint]} of ${actor}`
}
