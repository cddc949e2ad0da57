import { OrbitControls } from '@react-three/drei'
import { invalidate, useThree } from '@react-three/fiber'
import { type ComponentRef, type ReactNode, useEffect, useRef } from 'react'
import { type Box3, type PerspectiveCamera, Vector3 } from 'three'
import type { ProjectDocument } from '../../document/document.ts'
import { isCamera } from '../../document/queries.ts'
import { leadStature } from '../../editor/actor-size.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { desk } from '../desk.ts'
import { closeBoundsOf, frameBox, sceneBoundsOf } from './framing.ts'

/** Toward the camera. An animal is best seen from further round its side. */
const FIRST_VIEWS = {
  upright: new Vector3(0.36, 0.2, 1),
  long: new Vector3(1, 0.36, 0.8),
  flat: new Vector3(0, 0.02, 1),
}

const shift = new Vector3()

export type Orbit = ComponentRef<typeof OrbitControls>

export function OrbitCamera({ camera }: { camera: PerspectiveCamera }): ReactNode {
  const { editor, cameras, files, follow } = useView()
  const { extent } = useSession(leadStature)
  const orbit = useRef<Orbit>(null)

  useEffect(() => {
    const frameFrom = (towardCamera: Vector3, box = sceneBoundsOf(editor)): void => {
      if (!orbit.current) return
      frameBox(camera, orbit.current.target, box, towardCamera)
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
  const last = useRef({ heightPixels, mode: editor.state.mode, hadNoLimbs: false })
  useEffect(() => {
    const { mode } = editor.state
    const target = orbit.current?.target
    if (target && mode !== last.current.mode)
      camera.position.lerpVectors(target, camera.position.clone(), heightPixels / last.current.heightPixels)
    // Fitting a skeleton stands a figure up, wherever it was put together.
    const hasNoLimbs = editor.state.document.actors[0].rig.body === 'other'
    const isNewlyFitted = mode === 'pose' && last.current.mode === 'rest' && last.current.hadNoLimbs && !hasNoLimbs
    if (isNewlyFitted) desk.setState(({ framings }) => ({ framings: framings + 1 }))
    last.current = { heightPixels, mode, hadNoLimbs: mode === last.current.mode ? last.current.hadNoLimbs : hasNoLimbs }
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
