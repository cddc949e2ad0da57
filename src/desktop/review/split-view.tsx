import { useFrame, useThree } from '@react-three/fiber'
import { vec3 } from 'gl-matrix'
import type { ReactNode } from 'react'
import { shotThrough, strayOf, subjectOf } from '../../editor/shot.ts'
import { FilmSet } from '../../viewport/film-set.ts'
import { useDoubles } from '../../viewport/use-doubles.ts'
import { FRAME_ORDER, useView } from '../../viewport/view.ts'

/** Draws the two takes in place of the scene, each in its half of the viewport and from the same side. */
export function SplitView(): ReactNode {
  const { editor, cameras, comparison } = useView()
  const page = useThree(({ scene }) => scene)
  const set = useDoubles((cast) => new FilmSet(cast, page, subjectOf(editor).extent))

  useFrame(({ gl, size: { width, height } }) => {
    const { chosen, isLookingThrough } = cameras.state
    gl.setScissorTest(true)
    for (const [side, evaluators] of comparison.posed().entries()) {
      const view = cameras.presentView()
      vec3.add(view.position, view.position, strayOf(subjectOf(editor), evaluators))
      gl.setViewport((side * width) / 2, 0, width / 2, height)
      gl.setScissor((side * width) / 2, 0, width / 2, height)
      set?.draw(gl, evaluators, shotThrough(evaluators, isLookingThrough ? chosen : null) ?? view, width / 2 / height)
    }
    gl.setScissorTest(false)
    gl.setViewport(0, 0, width, height)
  }, FRAME_ORDER.drawInstead)
  return null
}
