/** The projects that come with the page. Each is fetched as `generated/ID.bunraku`. */
export const SAMPLES = [
  { id: 'mannequin', label: 'Mannequin', tip: 'A figure that waves hello.' },
  { id: 'fox', label: 'Fox', tip: 'Four legs and a long tail.' },
  { id: 'robot', label: 'Robot', tip: 'Rigid parts, with hinges, claws and an antenna.' },
  { id: 'rough-ground', label: 'Rough ground', tip: 'A walk in which the feet find the ground.' },
  { id: 'table', label: 'Rising from a table', tip: 'Hands pinned to a table, and a cup pinned to a hand.' },
] as const

export type SampleId = (typeof SAMPLES)[number]['id']
