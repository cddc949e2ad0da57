// Rough ground, a ramp and a box, one after another along +Z.
import { DodecahedronGeometry, PlaneGeometry } from 'three'
import { clamp, smoothstep } from '../../math/scalar.ts'
import type { Vec3 } from '../../math/types.ts'
import { MOSS, STONE } from '../finishes.ts'
import { type RigidJoint, rigidGlb } from '../rigid/rigid-glb.ts'

const ROUGH = { from: -0.7, to: 2.1, width: 1.7, edge: 0.25, cell: 0.1 }
const RAMP = { from: 2, to: 3.1, height: 0.18 }
const BOX = { from: RAMP.to, to: 3.85, height: 0.27 }
const PROP_WIDTH = 0.9
/** Waves at odd angles, whose sum does not seem to repeat. */
const RIPPLES: [metres: number, perX: number, perZ: number, phase: number][] = [
  [0.03, 2.3, 3.9, 0.6],
  [0.018, -6.1, 4.7, 2],
  [0.013, 11, 9.3, 4],
  [0.007, -17, 23, 1],
]

/** Beside the path. */
const STONES: [x: number, z: number, radius: number][] = [
  [0.55, 0.5, 0.17],
  [0.42, 0.75, 0.08],
  [0.58, 1.6, 0.12],
  [-0.62, -0.3, 0.1],
  [-0.66, 1.15, 0.08],
  [-0.55, 1.3, 0.05],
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
  const banks = 1 + 1.3 * smoothstep(0.2, 0.55, Math.abs(x))
  // A hair above the floor, which would flicker through the rim.
  return 0.002 + height * banks * smoothstep(0, ROUGH.edge, toEdge)
}

export function roughGlb(): Promise<Uint8Array> {
  const { from, to, width, cell } = ROUGH
  const grid = new PlaneGeometry(width, to - from, Math.round(width / cell), Math.round((to - from) / cell))
  const { position } = grid.rotateX(-Math.PI / 2).translate(0, 0, (from + to) / 2).attributes
  for (let at = 0; at < position.count; at++) position.setY(at, roughHeight(position.getX(at), position.getZ(at)))
  // Facets show the bumps better than smooth shading does.
  const facets = grid.toNonIndexed()
  facets.computeVertexNormals()
  const stones = STONES.map(([x, z, radius]): RigidJoint['pieces'][number] => [
    STONE,
    new DodecahedronGeometry(radius)
      .rotateX(z)
      .rotateY(9 * x)
      .scale(1.2, 0.75, 1)
      .translate(x, roughHeight(x, z), z),
  ])
  return rigidGlb('Rough', [{ name: 'Rough', parent: null, position: [0, 0, 0], pieces: [[MOSS, facets], ...stones] }])
}
