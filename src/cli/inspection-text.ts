import { axisAlong, type Orientation } from '../commands/orientation.ts'
import type { Inspection } from '../index.ts'

type Actor = Inspection['actors'][number]

/** Past this depth the tree of joints stops moving right. */
const DEEPEST_INDENT = 30

/** An inspection as lines for a person to read. */
export function inspectionLines(
  { actors, clips, clip, warnings }: Inspection,
  orientations: readonly Orientation[],
): string[] {
  const clipRows = clips.map(({ name, duration }) => [
    name,
    `${duration.toFixed(2)} s${name === clip ? '  (current)' : ''}`,
  ])
  const actorLines = actors.flatMap((actor, index) => describeActor(actor, orientations[index]))
  return [...actorLines, ...section('Clips', columns(clipRows)), ...section('Warnings', warnings)]
}

function describeActor(
  { name, body, joints, hips, head, chains, controls }: Actor,
  { metresPerUnit, up, forward }: Orientation,
): string[] {
  const rows = [
    ['body', body],
    ['scale', `1 unit of the file is ${Number(metresPerUnit.toPrecision(4))} m`],
    ['up', axisAlong(up) ?? 'between axes'],
    ['forward', axisAlong(forward) ?? 'between axes'],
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
