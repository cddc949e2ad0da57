// Rough ground, a ramp and a box, one after another along +Z.
import { PlaneGeometry } from 'three'
import { clamp, smoothstep } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { MOSS } from '../finishes.ts'
import { rigidGlb } from '../rigid/rigid-glb.ts'

const ROUGH = { from: -0.7, to: 2.1, width: 1.7, edge: 0.3, cell: 0.07 }
const RAMP = { from: 2, to: 3.1, height: 0.18 }
const BOX = { from: RAMP.to, to: 3.85, height: 0.27 }
const PROP_WIDTH = 0.9
/** Waves at odd angles, whose sum does not seem to repeat. */
const RIPPLES: [metres: number, perX: number, perZ: number, phase: number][] = [
  [0.03, 2.3, 3.9, 0.6],
  [0.018, -6.1, 4.7, 2],
  [0.009, 11, 9.3, 4],
  [0.005, -17, 23, 1],
]

export const COURSE_PROPS = [
  { name: 'Ramp', shape: 'ramp', ...extentOf(RAMP) },
  { name: 'Box', shape: 'box', ...extentOf(BOX) },
] as const

function extentOf({ from, to, height }: typeof RAMP): { size: Vec3; centre: Vec3 } {
  return { size: [PROP_WIDTH, height, to - from], centre: [0, height / 2, (from + to) / 2] }
}

export function courseHeight(x: number, z: number): number {
  if (z >= BOX.from) return BOX.height
  return Math.max(roughHeight(x, z), RAMP.height * clamp((z - RAMP.from) / (RAMP.to - RAMP.from), 0, 1))
}

function roughHeight(x: number, z: number): number {
  const toEdge = Math.min(ROUGH.width / 2 - Math.abs(x), z - ROUGH.from, ROUGH.to - z)
  const height = RIPPLES.reduce(
    (sum, [metres, perX, perZ, phase]) => sum + metres * (1.1 + Math.sin(perX * x + perZ * z + phase)),
    0,
  )
  // A hair above the floor, which would flicker through the rim.
  return 0.002 + height * smoothstep(0, ROUGH.edge, toEdge)
}

export function roughGlb(): Promise<Uint8Array> {
  const { from, to, width, cell } = ROUGH
  const grid = new PlaneGeometry(width, to - from, Math.round(width / cell), Math.round((to - from) / cell))
  const { position } = grid.rotateX(-Math.PI / 2).translate(0, 0, (from + to) / 2).attributes
  for (let at = 0; at < position.count; at++) position.setY(at, roughHeight(position.getX(at), position.getZ(at)))
  // Facets show the bumps better than smooth shading does.
  const facets = grid.toNonIndexed()
  facets.computeVertexNormals()
  return rigidGlb('Rough', [{ name: 'Rough', parent: null, position: [0, 0, 0], pieces: [[MOSS, facets]] }])
}
