export type FaultKind = 'slide' | 'pop' | 'penetration' | 'gap'

/** Something in a clip that an animator would want to look at. */
export interface Fault {
  kind: FaultKind
  actor: string
  /** Null for an actor's root. */
  joint: string | null
  /** The control that moves that joint. */
  control: string
  /** Where it is at its worst. */
  time: number
  from: number
  to: number
  /** How far it slides, jumps or sinks, in metres. A gap's is its length in seconds. */
  size: number
}

export interface Report {
  clip: string
  /** In order of time. */
  faults: Fault[]
  /** The actors that walk on the spot, whose feet are meant to go back along the ground, and how fast. */
  inPlace: { actor: string; metresPerSecond: number }[]
}

export const FAULT_LABELS: Record<FaultKind, string> = {
  slide: 'slides',
  pop: 'pops',
  penetration: 'sinks',
  gap: 'is lost',
}

export function sizeLabel({ kind, size }: Fault): string {
  return kind === 'gap' ? `${size.toFixed(2)} s` : `${Math.round(size * 1000)} mm`
}
