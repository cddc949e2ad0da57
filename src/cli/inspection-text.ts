import type { Inspection } from '../index.ts'

type Actor = Inspection['actors'][number]

/** Past this depth the tree of joints stops moving right. */
const DEEPEST_INDENT = 30

/** An inspection as lines for a person to read. */
export function inspectionLines({ actors, clips, clip, warnings }: Inspection): string[] {
  const clipRows = clips.map(({ name, duration }) => [
    name,
    `${duration.toFixed(2)} s${name === clip ? '  (current)' : ''}`,
  ])
  return [...actors.flatMap(describeActor), ...section('Clips', columns(clipRows)), ...section('Warnings', warnings)]
}

function describeActor({ name, body, matrix, joints, hips, head, chains, controls }: Actor): string[] {
  const metresPerUnit = Number(Math.hypot(...matrix.slice(0, 3)).toPrecision(4))
  const rows = [
    ['body', body],
    ['scale', `1 unit of the file is ${metresPerUnit} m`],
    ['hips', hips ?? 'not found'],
    ['head', head ?? 'not found'],
    ...chains.map(({ name, joints, clavicle }) => [
      name,
      joints.join(' > ') + (clavicle ? `  (clavicle ${clavicle})` : ''),
    ]),
    ['controls', controls.join(', ')],
  ]
  return [...section(`Actor ${name}`, columns(rows)), ...section(`Joints (${joints.length})`, tree(joints))]
}

function tree(joints: Actor['joints']): string[] {
  const depths = new Map<string | null, number>()
  return joints.map(({ name, parent }) => {
    const depth = (depths.get(parent) ?? -1) + 1
    depths.set(name, depth)
    return '  '.repeat(Math.min(depth, DEEPEST_INDENT)) + name
  })
}

function columns(rows: readonly string[][]): string[] {
  const width = rows.reduce((widest, [label]) => Math.max(widest, label.length), 0)
  return rows.map(([label, value]) => `${label.padEnd(width)}  ${value}`)
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : []
}
