// `window.bunraku`: the library's interface, on the project that is open in the page.
import type { Camera } from 'three'
import { Vector3 } from 'three'
import { type Pose, readPose } from '../evaluate/pose.ts'
import { newVec3 } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { publicProject } from '../project/public-project.ts'
import type { Project } from '../project/types.ts'
import type { View } from '../viewport/view.ts'
import { locateButton } from '../xr/surfaces.ts'

type Thing = { control: string; actor?: string } | { joint: string } | { button: string } | { position: Vec3 }

interface Console {
  ready: Promise<void>
  /** As File > Open. */
  open(fileName: string, bytes: Uint8Array): Promise<void>
  /** The open one. What it runs shows at once. */
  readonly project: Project
  /** The first actor as it is on screen now, a held control included. */
  pose(): Pose
  /** Where a thing is in the room, or null where it is not shown. Outside a headset, the room is the scene. */
  locate(what: Thing): Vec3 | null
  /** Where a control, a joint or a place in the scene is in the window, in CSS pixels. */
  locateOnScreen(what: Thing): [x: number, y: number] | null
}

export interface Shown {
  view: View
  canvas: HTMLCanvasElement
  camera(): Camera
}

export function installConsole(showing: Promise<Shown>): void {
  let shown: Shown | undefined
  const ready = showing.then((arrived) => {
    shown = arrived
  })
  const now = (): Shown => {
    if (!shown) throw new Error('The studio is still starting. Await bunraku.ready first.')
    return shown
  }
  const bunraku: Console = {
    ready,
    open: (fileName, bytes) => ready.then(() => now().view.files.openBytes(fileName, bytes)),
    get project() {
      return publicProject(now().view.editor.state.project)
    },
    pose: () => readPose(now().view.editor.evaluators[0]),
    locate: (what) => locate(now().view, what),
    locateOnScreen(what) {
      const { view, canvas, camera } = now()
      const position = locate(view, what)
      if (!position) return null
      const { x, y } = new Vector3(...position).project(camera())
      const { left, top, width, height } = canvas.getBoundingClientRect()
      return [left + ((x + 1) / 2) * width, top + ((1 - y) / 2) * height]
    },
  }
  Object.assign(window, { bunraku })
}

function locate({ editor, handles, stage }: View, what: Thing): Vec3 | null {
  if ('button' in what) return locateButton(what.button)
  if ('position' in what) return stage.pointToRoom(newVec3(), what.position)
  const [{ actor, pose }] = editor.evaluators
  if ('joint' in what) {
    const node = pose.skeleton.names.indexOf(what.joint)
    return node < 0 ? null : stage.pointToRoom(newVec3(), pose.positionOf(node, newVec3()))
  }
  handles.update()
  const handle = handles.find({ actor: what.actor ?? actor.name, control: what.control })
  return handle?.isShown ? stage.pointToRoom(newVec3(), handle.position) : null
}
