import { useFrame } from '@react-three/fiber'
import { Container } from '@react-three/uikit'
import { vec3 } from 'gl-matrix'
import { type ReactNode, useRef, useState } from 'react'
import type { Group } from 'three'
import type { Version } from '../editor/comparison.ts'
import { strayOf, subjectOf } from '../editor/shot.ts'
import { newVec3, Y_AXIS } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import { shortLabel } from '../panels/wording.ts'
import { useDoubles } from '../viewport/use-doubles.ts'
import { useView } from '../viewport/view.ts'
import type { Layout } from './layout.ts'
import { Plinth } from './plinth.tsx'
import { Hung, PANEL_STYLE } from './ui/board.tsx'
import { Label } from './ui/label.tsx'

/** From the middle of the stage, in lengths of the character. */
const ASIDE = 0.3
const LABEL_RISE = 0.58

const [offset, foot] = [newVec3(), newVec3()]

/** Two takes that stand next to each other on the stage, left and right as the person saw it when they appeared. */
export function ComparedTakes({ pair, layout }: { pair: readonly Version[]; layout: Layout }): ReactNode {
  const { editor, comparison, stage, follow } = useView()
  const casts = [useDoubles((cast) => cast), useDoubles((cast) => cast)]
  const plinths = [useRef<Group>(null), useRef<Group>(null)]
  const [places] = useState(() => pair.map(() => ({ position: newVec3(), facing: layout.head })))
  const [toRight] = useState(() => {
    const toHead = vec3.subtract(newVec3(), stage.pointToScene(newVec3(), layout.head), subjectOf(editor).middle)
    return vec3.normalize(toHead, vec3.cross(toHead, Y_AXIS, toHead))
  })

  useFrame(() => {
    const { middle, extent } = subjectOf(editor)
    for (const [side, evaluators] of comparison.posed().entries()) {
      const [cast, { position: label }] = [casts[side], places[side]]
      vec3.scale(offset, toRight, (2 * side - 1) * ASIDE * extent)
      vec3.scaleAndAdd(label, vec3.add(label, middle, offset), Y_AXIS, LABEL_RISE * extent)
      stage.pointToRoom(label, label)
      vec3.set(foot, middle[0] + offset[0], follow.centre[1], middle[2] + offset[2])
      plinths[side].current?.position.fromArray(stage.pointToRoom(foot, foot))
      plinths[side].current?.scale.setScalar(stage.scale * extent)
      vec3.subtract(offset, offset, strayOf({ middle, extent }, evaluators))
      cast?.show(evaluators)
      cast?.position.fromArray(stage.pointToRoom(offset, offset as Vec3))
      cast?.quaternion.fromArray(stage.rotation)
      cast?.scale.setScalar(stage.scale)
    }
  })

  return (['left', 'right'] as const).map((key, side) => (
    <group key={key}>
      {casts[side] && <primitive object={casts[side]} />}
      <Plinth ref={plinths[side]} />
      <Hung place={places[side]}>
        <Container {...PANEL_STYLE} paddingX={10} paddingY={4}>
          <Label text={shortLabel(pair[side].name, 18)} />
        </Container>
      </Hung>
    </group>
  ))
}
