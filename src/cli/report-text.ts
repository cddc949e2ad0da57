import { FAULT_LABELS, type Report, sizeLabel } from '../review/fault.ts'

export function reportLines({ clip, faults, inPlace }: Report): string[] {
  return [
    `${clip}: ${faults.length === 1 ? '1 fault' : `${faults.length || 'no'} faults`}`,
    ...inPlace.map(
      ({ actor, metresPerSecond }) => `  ${actor} walks on the spot, at ${metresPerSecond.toFixed(2)} m/s`,
    ),
    ...faults.map((fault) => {
      const { kind, actor, joint, from, to } = fault
      return `  ${from.toFixed(2)} to ${to.toFixed(2)} s  ${joint ?? 'root'} of ${actor} ${FAULT_LABELS[kind]} ${sizeLabel(fault)}`
    }),
  ]
}
