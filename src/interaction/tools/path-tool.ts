import { vec3 } from 'gl-matrix'
import type { Command } from '../../commands/run.ts'
import { SAME_TIME } from '../../curves/keys.ts'
import { nearestFrame } from '../../editor/clip-time.ts'
import type { MotionPath, PathPoint } from '../../editor/motion-path.ts'
import type { Studio } from '../../editor/studio.ts'
import { newVec3 } from '../../math/geometry.ts'
import type { Vec3 } from '../../math/types.ts'
import { pickOnPath } from './path-pick.ts'
import type { Pen, Tool, ToolDrag } from './tool.ts'

const SIZES = { frame: 0.27, key: 0.55, taken: 0.75 }

/** Drags a key on the selected control's path, or pushes a stretch of it. A click goes to that time. */
export function pathTool(studio: Studio): Tool {
  const { editor, paths } = studio
  return {
    offerAt(reach) {
      const path = paths.current
      const pick = path && editor.grabs.all.length === 0 && pickOnPath(paths.points, reach, editor.transport.time)
      if (!path || !pick) return null
      const { point, isNear } = pick
      return {
        point: point.position,
        isNear,
        click: () => editor.transport.seek(point.isKey ? point.time : nearestFrame(point.time)),
        ...(path.isEditable && { drag: () => dragPath(studio, path, point) }),
        draw: (pen) => drawTaken(pen, studio, path, point, point.position),
      }
    },
  }
}

function dragPath(studio: Studio, path: MotionPath, point: PathPoint): ToolDrag {
  const { editor, paths } = studio
  const offset = newVec3()
  const carried: Vec3 = [...point.position]
  let isTried = true
  const commands = (): Command[] => {
    const { falloffSeconds, keepsLoop } = paths.store.getState()
    return path.commandsToMove(point, [...offset], falloffSeconds, keepsLoop)
  }
  return {
    move(to) {
      isTried &&= vec3.exactEquals(to, carried)
      vec3.subtract(offset, vec3.copy(carried, to), point.position)
    },
    preview() {
      // A mouse may move many times in one frame.
      if (!isTried) paths.tryOut(path, commands())
      isTried = true
      paths.showTrialPose()
    },
    draw: (pen) => drawTaken(pen, studio, path, point, carried),
    commit() {
      paths.endTrial()
      if (vec3.length(offset) > 0) editor.run(commands())
    },
    cancel: () => paths.endTrial(),
  }
}

/** The line, with a small mark for each frame and a large one for each key. What is past is grey. */
export function drawPath(pen: Pen, { editor, paths }: Studio): void {
  // At the playhead, a mark would hide the control's own knob.
  const { time: now } = editor.transport
  const { points } = paths
  for (const [i, { time, position, isKey }] of points.entries()) {
    const tone = time <= now ? 'quietText' : 'accent'
    if (i > 0) pen.line(points[i - 1].position, position, tone)
    if (!isKey && Math.abs(time - now) > SAME_TIME) pen.mark(position, SIZES.frame, tone)
  }
  for (const { time, position, isKey } of points) {
    if (!isKey || Math.abs(time - now) <= SAME_TIME) continue
    pen.mark(position, SIZES.key + 0.2, 'backdrop')
    pen.mark(position, SIZES.key, 'text')
  }
}

/** Lights the place that is taken, and the stretch that a push would move. */
function drawTaken(pen: Pen, { paths }: Studio, path: MotionPath, point: PathPoint, at: Vec3): void {
  if (path.isEditable && !path.isFixedAt(point)) {
    const { falloffSeconds, keepsLoop } = paths.store.getState()
    const lap = keepsLoop && path.isClosed ? path.duration : Infinity
    for (const { time, position } of paths.points) {
      const apart = Math.abs(time - point.time)
      const share = 1 - Math.min(apart, lap - apart) / falloffSeconds
      if (share > 0) pen.mark(position, SIZES.frame * (1.3 + share), 'text')
    }
  }
  pen.dot(at, SIZES.taken, 'text')
}
