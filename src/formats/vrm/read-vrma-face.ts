// A VRM animation plays each expression's weight as the X of a node's translation, and the gaze as a node's turn.
import { z } from 'zod'
import { type SampledTrack, sampleTrack } from '../../curves/sampled-track.ts'
import { LIMITS } from '../../document/limits.ts'
import { newQuat } from '../../math/geometry.ts'
import type { Expression, ImportedAnimation } from '../../rig/model.ts'
import type { Hierarchy } from '../gltf/hierarchy.ts'
import type { Gltf } from '../gltf/schema.ts'
import { FULL_GAZE_DEGREES, gazeOfTurn } from './gaze.ts'
import { PROCEDURAL } from './names.ts'

type NamedTrack = SampledTrack & { name: string }

/** Less is rounding. */
const LEAST_LOOK = 1e-5

const owner = z.object({ node: z.int() }).catch({ node: -1 })
const byName = z.record(z.string().min(1).max(LIMITS.nameLength), owner).catch({})
const extension = z.object({
  expressions: z.object({ preset: byName, custom: byName }).catch({ preset: {}, custom: {} }),
  lookAt: owner,
})

/** The file's expressions, which move no mesh of its own, and its animations with their weights set apart. */
export function readVrmaFace(
  json: Gltf,
  { nodesByFileNode }: Hierarchy,
  animations: readonly ImportedAnimation[],
): { expressions: Expression[]; animations: ImportedAnimation[] } | null {
  const found = extension.safeParse(json.extensions?.VRMC_vrm_animation).data
  if (!found) return null
  const gazeNode = nodesByFileNode[found.lookAt.node] ?? -1
  const looks = gazeNode < 0 ? [] : PROCEDURAL.LookAt
  const weights = Object.entries({ ...found.expressions.custom, ...found.expressions.preset })
    .map(([name, { node }]) => ({ name, node: nodesByFileNode[node] ?? -1 }))
    .filter(({ name, node }) => node >= 0 && !looks.includes(name))
  const faceNodes = new Set([gazeNode, ...weights.map(({ node }) => node)])
  return {
    expressions: [...weights.map(({ name }) => name), ...looks].map((name) => ({ name, isBinary: false, binds: [] })),
    animations: animations.map((animation) => {
      const tracksOf = (node: number, part: string): SampledTrack[] =>
        animation.tracks.filter((track) => track.node === node && track.part === part)
      return {
        ...animation,
        tracks: animation.tracks.filter(({ node }) => !faceNodes.has(node)),
        expressionTracks: [
          ...weights.flatMap(({ name, node }) => tracksOf(node, 'translation').map((track) => weightOf(name, track))),
          ...tracksOf(gazeNode, 'rotation').flatMap(looksOf),
        ],
      }
    }),
  }
}

function weightOf(name: string, { times, values, interpolation }: SampledTrack): NamedTrack {
  return { name, times, values: values.filter((_, at) => at % 3 === 0), width: 1, interpolation }
}

/** The gaze as the four looking expressions, less any that stays at zero. */
function looksOf(turns: SampledTrack): NamedTrack[] {
  const { times } = turns
  const turn = newQuat()
  const gazes = Array.from(times, (time) => {
    sampleTrack(turns, time, turn, 0)
    return gazeOfTurn(turn)
  })
  const interpolation = turns.interpolation === 'step' ? 'step' : 'linear'
  return PROCEDURAL.LookAt.flatMap((name, way) => {
    const values = Float32Array.from(gazes, (gaze) => gaze[way] / FULL_GAZE_DEGREES)
    return values.some((weight) => weight > LEAST_LOOK) ? { name, times, values, width: 1, interpolation } : []
  })
}
