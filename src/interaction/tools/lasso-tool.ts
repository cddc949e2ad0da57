// A line drawn round some of an image cuts that out as a part.

import { vec3 } from 'gl-matrix'
import { shapeOf } from '../../document/build.ts'
import { boundsIn } from '../../editor/actor-size.ts'
import type { Studio } from '../../editor/studio.ts'
import { isCutOut } from '../../formats/image/cut-out.ts'
import { Z_AXIS } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { type MeshPart, partsOf } from '../../rig/parts.ts'
import { pointOnPlane } from '../ray.ts'
import { drawSelectedPart } from './select-tool.ts'
import { probesOf } from './skin-probe.ts'
import type { Reach, Tool } from './tool.ts'

/** These are shares of the actor's size. */
const LEAST_STEP = 0.005
const MARGIN = 0.5

export function lassoTool(studio: Studio): Tool {
  const { editor, rigging } = studio
  return {
    offerAt(reach) {
      const { actor } = rigging
      const { low, high, centre } = boundsIn(editor.state, actor)
      const metres = vec3.distance(low, high)
      const isNear = reach.point !== null && Math.abs(reach.point[2] - centre[2]) <= 2 * reach.metres
      const onImage = (point: Vec3 | null, { ray }: Reach): Vec3 | null => {
        if (isNear && point) return [point[0], point[1], high[2]]
        return ray && pointOnPlane(ray, high, Z_AXIS)
      }
      const start = onImage(reach.point, reach)
      if (!start || vec3.distance(start, centre) > (0.5 + MARGIN) * metres) return null
      const outline = [start]
      return {
        point: start,
        isNear,
        draw: (pen) => pen.dot(start, 0.5, 'accent'),
        drag: () => ({
          move(point, _turn, now) {
            const next = onImage(point, now)
            if (next && vec3.distance(next, outline[outline.length - 1]) > LEAST_STEP * metres) outline.push(next)
          },
          draw(pen) {
            for (let i = 1; i < outline.length; i++) pen.line(outline[i - 1], outline[i], 'accent')
            pen.line(outline[outline.length - 1], start, 'quietText')
          },
          commit: () => cut(studio, outline),
        }),
      }
    },
    draw: (pen) => drawSelectedPart(pen, studio),
  }
}

function cut(studio: Studio, outline: Vec3[]): void {
  const { editor, rigging } = studio
  const actor = rigging.actor.name
  const { name: part, isSkinned } = imageUnder(studio, outline) ?? {}
  const done = `A piece is cut out of ${part}.${isSkinned ? ' Both need weights again.' : ''}`
  if (part === undefined) editor.tell('warning', `The lasso cuts images, and ${actor} has none.`)
  else if (outline.length < 3) editor.tell('info', 'Draw a line round the piece to cut out.')
  else if (editor.run([{ do: 'cutPart', actor, part, outline }])) editor.tell('info', done)
}

/** The selected image, or else the one that has most of its vertices within the box round the outline. */
function imageUnder({ editor, rigging }: Studio, outline: readonly Vec3[]): MeshPart | undefined {
  const { actor, selectedPart } = rigging
  const probe = probesOf(editor).find(({ evaluator }) => evaluator.actor === actor)
  if (!probe) return undefined
  const { assets } = editor.state.project
  const images = partsOf(probe.model).filter(({ node }) => isCutOut(assets.bytes(shapeOf(actor, node).model)))
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]))
  const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)]
  const countOf = ({ firstVertex, vertexCount }: MeshPart): number =>
    Array.from({ length: vertexCount }, (_, i) => probe.positionOf(firstVertex + i)).filter(
      ([x, y]) => x >= left && x <= right && y >= bottom && y <= top,
    ).length
  return images.find(({ name }) => name === selectedPart?.name) ?? images.sort((a, b) => countOf(b) - countOf(a))[0]
}
