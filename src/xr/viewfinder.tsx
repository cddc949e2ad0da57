import { useFrame, useThree } from '@react-three/fiber'
import { Container } from '@react-three/uikit'
import { type ReactNode, useEffect, useMemo, useRef } from 'react'
import { NoBlending } from 'three'
import { useStore } from 'zustand'
import { shallow } from 'zustand/vanilla/shallow'
import { shotThrough, subjectOf } from '../editor/shot.ts'
import { PALETTE } from '../panels/palette.ts'
import { shortLabel } from '../panels/wording.ts'
import { FilmSet, screenLikeTarget } from '../viewport/film-set.ts'
import { useDoubles } from '../viewport/use-doubles.ts'
import { useSession, useView } from '../viewport/view.ts'
import type { Layout } from './layout.ts'
import { RENDER_ORDER } from './over-stage.tsx'
import { Board, Hung } from './ui/board.tsx'
import { Label } from './ui/label.tsx'

/** Of its longer side. */
const SCREEN = { metres: 0.26, pixels: 384 }
const BEZEL_METRES = 0.003
const FRAMES_TO_A_PICTURE = 4
/** Solid, but drawn with the panels. */
const OVER_STAGE = { transparent: true, blending: NoBlending, depthTest: false }

/** The picture is ready for a screen, and goes to this one untouched. */
const SHADERS = {
  vertexShader: `varying vec2 place;
    void main() { place = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
  fragmentShader: `uniform sampler2D picture; varying vec2 place;
    void main() { gl_FragColor = texture2D(picture, place); }`,
}

/** Shown while the chosen camera is selected or looked through. It hangs in the room, where no hand can shake it. */
export function Viewfinder({ layout }: { layout: Layout }): ReactNode {
  const { editor, cameras } = useView()
  const page = useThree(({ scene }) => scene)
  // Made ahead, so that taking hold of a camera drops no frames.
  const set = useDoubles((cast) => new FilmSet(cast, page, subjectOf(editor).extent, false))
  const { chosen, isLookingThrough } = useStore(cameras.store)
  const isSelected = useSession(({ selection, mode }) => selection?.actor === chosen && mode === 'pose')
  return (
    set && chosen !== null && (isSelected || isLookingThrough) && <Screen set={set} name={chosen} layout={layout} />
  )
}

function Screen({ set, name, layout }: { set: FilmSet; name: string; layout: Layout }): ReactNode {
  const { editor, filming, sheet } = useView()
  const isSheetOpen = useStore(sheet.store, ({ view }) => view !== null)
  const aspect = useStore(filming.store, ({ width, height }) => width / height)
  const isRecording = useSession(({ transport }) => transport === 'recording')
  const [width, height] = [Math.min(aspect, 1), Math.min(1 / aspect, 1)]
  const { target, material } = useMemo(() => {
    const target = screenLikeTarget(Math.ceil(width * SCREEN.pixels), Math.ceil(height * SCREEN.pixels))
    return { target, material: { ...SHADERS, uniforms: { picture: { value: target.texture } } } }
  }, [width, height])
  useEffect(() => () => target.dispose(), [target])

  const last = useRef({ framesAgo: Infinity, causes: [] as unknown[] })
  useFrame(({ gl }) => {
    if (++last.current.framesAgo < FRAMES_TO_A_PICTURE) return
    const { state, transport, grabs, evaluators } = editor
    const causes = [set, target, name, state, transport.time, grabs.all]
    const isStill = grabs.all.length === 0 && !state.preview && shallow(causes, last.current.causes)
    const shot = isStill ? null : shotThrough(evaluators, name)
    if (!shot) return
    last.current = { framesAgo: 0, causes }
    set.drawInto(target, gl, evaluators, shot)
  })

  const place = layout.panels[isSheetOpen ? 'viewfinderOverSheet' : 'viewfinder']
  const [widthMetres, heightMetres] = [width * SCREEN.metres, height * SCREEN.metres]
  return (
    <>
      <Hung place={place}>
        <group position-y={heightMetres / 2 + 2 * BEZEL_METRES}>
          <mesh scale={[widthMetres + BEZEL_METRES, heightMetres + BEZEL_METRES, 1]} renderOrder={RENDER_ORDER.bezel}>
            <planeGeometry />
            <meshBasicMaterial
              color={isRecording ? PALETTE.record : PALETTE.accent}
              toneMapped={false}
              {...OVER_STAGE}
            />
          </mesh>
          <mesh scale={[widthMetres, heightMetres, 1]} renderOrder={RENDER_ORDER.panel}>
            <planeGeometry />
            <shaderMaterial args={[material]} {...OVER_STAGE} />
          </mesh>
        </group>
      </Hung>
      <Board id="viewfinder" place={place} head={layout.head} width={150} anchorY="top">
        <Container justifyContent="center">
          <Label text={shortLabel(name, 18)} />
        </Container>
      </Board>
    </>
  )
}
