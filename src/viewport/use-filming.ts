import { useThree } from '@react-three/fiber'
import { vec3 } from 'gl-matrix'
import { useEffect } from 'react'
import type { PerspectiveCamera } from 'three'
import { type Shot, subjectOf } from '../editor/shot.ts'
import { newVec3 } from '../math/geometry.ts'
import { levelLook } from '../math/look.ts'
import { clamp, RADIANS_PER_DEGREE } from '../math/scalar.ts'
import { useView, type View } from './view.ts'
import { flatDistanceOf } from './view-camera.ts'

/** The height of a picture taken in the headset, in lengths of the character. */
const HEADROOM = 1.4

/** Lends the editor the view and the renderer, for as long as the scene is drawn. */
export function useFilming(): void {
  const view = useView()
  const getState = useThree(({ get }) => get)
  useEffect(() => {
    const { editor, cameras, filming, comparison, follow, handles } = view
    handles.isHidden = ({ kind, ref }) =>
      comparison.pair !== null ||
      (kind === 'camera' &&
        cameras.state.isLookingThrough &&
        ref.actor === cameras.state.chosen &&
        !getState().gl.xr.isPresenting)
    cameras.presentView = () => {
      const { gl, camera } = getState()
      if (gl.xr.isPresenting) return shotFromHead(view, gl.xr.getCamera())
      const { position, quaternion, fov } = camera as PerspectiveCamera
      const flatAtMetres = flatDistanceOf(camera)
      return { position: position.toArray(), rotation: quaternion.toArray(), fovDegrees: fov, flatAtMetres }
    }
    cameras.isViewFollowing = () => follow.store.getState().isOn
    filming.loadFilm = async (width, height) => {
      const { gl: renderer, scene: page } = getState()
      const [{ state }, { extent }] = [editor, subjectOf(editor)]
      return (await import('./film.ts')).loadFilm(state, { renderer, page, extent, width, height })
    }
    const stops = [cameras, comparison].map(({ store }) => store.subscribe(() => getState().invalidate()))
    stops.push(filming.store.subscribe((now, before) => now.job === before.job && getState().invalidate()))
    return () => {
      for (const stop of stops) stop()
    }
  }, [view, getState])
}

/** Toward the character and level, as the head itself is turned to the button that was pressed. */
function shotFromHead({ editor, stage }: View, head: PerspectiveCamera): Shot {
  const { middle, extent } = subjectOf(editor)
  const position = stage.pointToScene(newVec3(), head.position.toArray())
  const radians = 2 * Math.atan2((HEADROOM * extent) / 2, vec3.distance(middle, position))
  const fovDegrees = Math.round(clamp(radians / RADIANS_PER_DEGREE, 10, 90))
  return { position, rotation: levelLook(vec3.subtract(newVec3(), middle, position)), fovDegrees }
}
