// What an edit of the whole clip promised, and no longer holds.
import { vec3 } from 'gl-matrix'
import type { Assets } from '../../document/assets.ts'
import type { Part, ProjectDocument } from '../../document/document.ts'
import { currentClipOf, durationOf } from '../../document/queries.ts'
import { newVec3 } from '../../math/geometry.ts'
import { remembered } from '../../math/remembered.ts'
import { isWithin } from '../../rig/skeleton.ts'
import { hasStaleLocks } from '../foot-lock/stale-locks.ts'
import type { Command } from '../run.ts'
import { sceneOf } from './channels.ts'
import { isStale } from './stale-corrections.ts'

const LAYERS = 'Takes > Layers'
const WIDEST_SEAM_METRES = 0.005

export interface Concern {
  text: string
  /** One action that puts it right. */
  remedy: { label: string; command: Command }
  /** Where its button is. */
  page: string
}

const known = new WeakMap<ProjectDocument, Concern[]>()

/** Of the current clip. */
export function concernsOf(document: ProjectDocument, assets: Assets): Concern[] {
  return remembered(known, document, () => {
    const { parts, loopBlendSeconds } = currentClipOf(document)
    const concerns = parts.flatMap((part) =>
      part.layers.flatMap((layer, index): Concern[] => {
        if (!isStale(part, layer)) return []
        if (layer.role === 'ground') return [groundConcern(document, part.actor, index)]
        const command = { do: 'remakeLayer', actor: part.actor, layer: index } as const
        const label = layer.role === 'reverse' ? 'Remake it' : 'Drop what is stale'
        return [
          {
            text: `The layer "${layer.name}" was made for motion that has changed.`,
            remedy: { label, command },
            page: LAYERS,
          },
        ]
      }),
    )
    // Following the ground again locks the feet again.
    const awaitsGround = (part: Part): boolean =>
      part.layers.some((layer) => layer.role === 'ground' && isStale(part, layer))
    for (const { actor } of parts.filter((part) => hasStaleLocks(part) && !awaitsGround(part)))
      concerns.push({
        text: `The feet of ${actor} were locked for motion that has changed.`,
        remedy: { label: 'Lock feet', command: { do: 'lockFeet', actor } },
        page: 'Check',
      })
    if (loopBlendSeconds && seamMetresOf(document, assets) > WIDEST_SEAM_METRES)
      concerns.push({
        text: 'The ends of the loop do not meet.',
        remedy: { label: 'Close it again', command: { do: 'closeLoop' } },
        page: LAYERS,
      })
    return concerns
  })
}

function groundConcern({ actors }: ProjectDocument, actor: string, layer: number): Concern {
  if (!actors.some(({ isGround }) => isGround)) {
    const remedy = { label: 'Back to the floor', command: { do: 'deleteLayer', actor, layer } } as const
    return { text: `${actor} follows ground that is gone.`, remedy, page: LAYERS }
  }
  const remedy = { label: 'Follow the ground', command: { do: 'followGround', actor } } as const
  return { text: `The path of ${actor}, or the ground under it, has changed.`, remedy, page: 'Clips > Ground' }
}

/** Offsets cannot close what a pin, a lock, a switch or a motion layer holds apart. */
function seamMetresOf(document: ProjectDocument, assets: Assets): number {
  const clip = currentClipOf(document)
  const scene = sceneOf(document, assets)
  const [first, last] = [0, durationOf(clip, document, assets)].map((time) => {
    scene.evaluateWithControls(time)
    return scene.actors.map(({ actor: { rig }, pose }) => {
      const { skeleton } = pose
      const nodes = skeleton.joints.filter((node) => rig.hips === null || isWithin(skeleton, node, rig.hips))
      return nodes.map((node) => pose.positionOf(node, newVec3()))
    })
  })
  const gaps = first.flatMap((places, actor) => {
    const moves = places.map((place, i) => vec3.subtract(newVec3(), last[actor][i], place))
    return moves.map((move) => vec3.distance(move, [moves[0][0], 0, moves[0][2]]))
  })
  return Math.max(0, ...gaps)
}
