import { OrbitControls } from '@react-three/drei'
import { invalidate, useThree } from '@react-three/fiber'
import { vec3 } from 'gl-matrix'
import { type ComponentRef, type ReactNode, useEffect, useRef } from 'react'
import { Box3, MathUtils, type PerspectiveCamera, Vector3 } from 'three'
import type { ProjectDocument } from '../../document/document.ts'
import { isCamera, isProp } from '../../document/queries.ts'
import type { Editor } from '../../editor/editor.ts'
import { newVec3 } from '../../math/geometry.ts'
import { boundsInScene } from '../../rig/parts.ts'
import { endOf } from '../../rig/rig.ts'
import { statureOf } from '../../rig/stature.ts'
import { leadStature } from '../../viewport/scene.tsx'
import { useSession, useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'

/** Toward the camera. An animal is best seen from further round its side. */
const FIRST_VIEWS = {
  upright: new Vector3(0.36, 0.2, 1),
  long: new Vector3(1, 0.36, 0.8),
  flat: new Vector3(0, 0.02, 1),
}
const FRAMING_MARGIN = 1.24
/** In lengths of the first character. */
const CLOSE_UP_SIDE = 0.22
const WIDEST_FRAMED = 3
/** Of its height. A flat puppet can reach only across the view, so it needs room overhead. */
const FLAT_HEADROOM = 0.16
const shift = new Vector3()

export type Orbit = ComponentRef<typeof OrbitControls>

export function OrbitCamera({ camera }: { camera: PerspectiveCamera }): ReactNode {
  const { editor, cameras, files, follow } = useView()
  const { extent } = useSession(leadStature)
  const orbit = useRef<Orbit>(null)

  useEffect(() => {
    const frameFrom = (towardCamera: Vector3, box = boundsOf(editor)): void => {
      if (!orbit.current) return
      frame(camera, orbit.current.target, box, towardCamera)
      follow.recentre(leadStature(editor.state).extent)
      orbit.current.update()
      camera.updateMatrixWorld()
      invalidate()
    }
    const frameAfresh = (): void => {
      const { isFlat, body } = editor.state.document.actors[0].rig
      const { height, extent } = leadStature(editor.state)
      frameFrom(FIRST_VIEWS[isFlat ? 'flat' : body === 'biped' || height === extent ? 'upright' : 'long'])
    }
    const frameAgain = (box?: Box3): void => {
      cameras.lookThrough(false)
      frameFrom(camera.getWorldDirection(new Vector3()).negate(), box)
    }
    frameAfresh()
    const stops = [
      follow.onShift((shiftInScene) => {
        shift.fromArray(shiftInScene)
        orbit.current?.target.add(shift)
        camera.position.add(shift)
        camera.updateMatrixWorld()
      }),
      editor.session.subscribe(({ project, document }, before) => {
        if (project !== before.project) frameAfresh()
        else if (countFramed(document) !== countFramed(before.document)) frameAgain()
      }),
      // Parts from a file land beside the actor, where they may be out of view.
      files.store.subscribe(({ additions }, before) => additions !== before.additions && frameAgain()),
      desk.subscribe(({ framings }, before) => framings !== before.framings && frameAgain()),
      desk.subscribe(({ closeUps }, before) => closeUps !== before.closeUps && frameAgain(closeBoundsOf(editor))),
    ]
    return () => {
      for (const stop of stops) stop()
    }
  }, [editor, cameras, files, follow, camera])

  // The view grows into the timeline's room in Rest mode, and what is in it should keep its size.
  const heightPixels = useThree(({ size }) => size.height)
  const last = useRef({ heightPixels, mode: editor.state.mode, wasBare: false })
  useEffect(() => {
    const { mode } = editor.state
    const target = orbit.current?.target
    if (target && mode !== last.current.mode)
      camera.position.lerpVectors(target, camera.position.clone(), heightPixels / last.current.heightPixels)
    // Fitting a skeleton stands a figure up, wherever it was put together.
    const isBare = editor.state.document.actors[0].rig.body === 'other'
    const isNewlyFitted = mode === 'pose' && last.current.mode === 'rest' && last.current.wasBare && !isBare
    if (isNewlyFitted) desk.setState(({ framings }) => ({ framings: framings + 1 }))
    last.current = { heightPixels, mode, wasBare: mode === last.current.mode ? last.current.wasBare : isBare }
    camera.updateMatrixWorld()
  }, [editor, camera, heightPixels])

  useEffect(() => {
    Object.assign(camera, { near: extent / 100, far: extent * 400 }).updateProjectionMatrix()
  }, [camera, extent])

  return (
    <OrbitControls
      ref={orbit}
      makeDefault
      camera={camera}
      enableDamping={false}
      minDistance={extent / 20}
      maxDistance={extent * 100}
    />
  )
}

const countFramed = ({ actors }: ProjectDocument): number => actors.filter((actor) => !isCamera(actor)).length

/** Round every actor but cameras and landscapes, as it is posed now. Joints stop short of the top of a head, and say little of other shapes. */
function boundsOf({ evaluators, state }: Editor): Box3 {
  const [box, point, position] = [new Box3(), new Vector3(), newVec3()]
  for (const evaluator of evaluators) {
    const { actor, pose } = evaluator
    const model = state.project.assets.modelOf(actor)
    const isLandscape = statureOf(model, actor.fileToScene).extent > WIDEST_FRAMED * leadStature(state).extent
    if (isCamera(actor) || (isProp(actor) && isLandscape)) continue
    const root = evaluator.control('root').position.value
    for (const joint of pose.skeleton.joints) box.expandByPoint(point.fromArray(pose.positionOf(joint, position)))
    const hasShape = model.patches.length > 0 || actor.prop !== null
    if (hasShape && (state.mode === 'rest' || actor.rig.body === 'other')) {
      const { low, high } = boundsInScene(model, actor.fileToScene)
      const move = state.mode === 'rest' ? newVec3() : vec3.subtract(newVec3(), root, actor.home)
      for (const corner of [low, high]) box.expandByPoint(point.fromArray(vec3.add(position, corner, move)))
    } else {
      box.expandByPoint(point.setY(root[1]))
      box.expandByPoint(point.setY(root[1] + statureOf(model, actor.fileToScene).height))
    }
    if (actor.rig.isFlat) box.max.y += FLAT_HEADROOM * statureOf(model, actor.fileToScene).height
  }
  return box
}

function closeBoundsOf(editor: Editor): Box3 | undefined {
  const { selection, mode } = editor.state
  if (!selection) return undefined
  const { pose } = editor.evaluatorOf(selection.actor)
  const control = editor.control(selection)
  const hasPlace = mode === 'pose' && control.channels.includes('position')
  const node =
    control.node ?? (control.chain ? endOf(control.chain) : editor.evaluatorOf(selection.actor).actor.rig.head)
  const centre = hasPlace || node === null ? control.position.value : pose.positionOf(node, newVec3())
  const size = new Vector3().setScalar(CLOSE_UP_SIDE * leadStature(editor.state).extent)
  return new Box3().setFromCenterAndSize(new Vector3(...centre), size)
}

function frame(camera: PerspectiveCamera, target: Vector3, box: Box3, towardCamera: Vector3): void {
  const { x, y, z } = box.getSize(new Vector3())
  const halfHeight = Math.max(y, Math.hypot(x, z) / camera.aspect) / 2
  const distance = (FRAMING_MARGIN * halfHeight) / Math.tan(MathUtils.degToRad(camera.fov / 2)) + z / 2
  camera.position.copy(towardCamera).setLength(distance).add(box.getCenter(target))
}
