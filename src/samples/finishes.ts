import type { Finish } from './sculpt/figure.ts'

export const PORCELAIN: Finish = { name: 'Porcelain', linearColour: [0.78, 0.7, 0.6], roughness: 0.45 }
export const WALNUT: Finish = { name: 'Walnut', linearColour: [0.17, 0.08, 0.04], roughness: 0.4 }
export const BRASS: Finish = { name: 'Brass', linearColour: [0.75, 0.42, 0.1], roughness: 0.3 }
export const MOSS: Finish = { name: 'Moss', linearColour: [0.1, 0.13, 0.07], roughness: 0.55 }
export const STONE: Finish = { name: 'Stone', linearColour: [0.22, 0.22, 0.22], roughness: 0.8 }
