import { PerformanceMonitor } from '@react-three/drei'
import { useFrame, useThree } from '@react-three/fiber'
import { useXR } from '@react-three/xr'
import { type ReactNode, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { FRAME_ORDER, useSession, useView } from '../viewport/view.ts'
import { recallComfort } from './comfort.ts'
import { BoardDepths } from './over-stage.tsx'
import { PointerMarks } from './pointer-marks.tsx'
import { Review } from './review.tsx'
import { Surroundings } from './surroundings.tsx'
import { FrameTimes } from './ui/frame-times.tsx'
import { LimbTag } from './ui/limb-tag.tsx'
import { Message } from './ui/message.tsx'
import { SheetBoard } from './ui/sheet-board.tsx'
import { ToolsBoard } from './ui/tools-board.tsx'
import { TransportBoard } from './ui/transport-board.tsx'
import { Visit } from './visit.ts'

const STRUGGLING_FOVEATION = 0.8
/** Frames a second below this share of the display's rate count as dropped. */
const KEEPING_UP = 0.85

// This file is loaded as soon as a headset is found, well before a session can begin.
recallComfort()

/** All that exists only during a session. `onStruggling` is called when frames are being dropped. */
export function Headset({ onStruggling }: { onStruggling(): void }): ReactNode {
  const view = useView()
  const session = useXR((xr) => xr.session)
  // Behind the system's menu a session may get fewer frames, or none.
  const isVisible = useXR(({ visibilityState }) => visibilityState === 'visible')
  const xr = useThree(({ gl }) => gl.xr)
  const [visit, setVisit] = useState<Visit | null>(null)
  const [areToolsOpen, setAreToolsOpen] = useState(false)
  const isPosing = useSession(({ mode }) => mode === 'pose')
  const isSheetOpen = useStore(view.sheet.store, (sheet) => sheet.view !== null)
  const showsFrameTimes = useStore(view.frameTimes.store, ({ isShown }) => isShown)

  useEffect(() => {
    const space = xr.getReferenceSpace()
    if (!session || !space) return
    const started = new Visit(view, session, space)
    setVisit(started)
    return () => started.dispose()
  }, [view, session, xr])

  useFrame((_state, _delta, frame?: XRFrame) => {
    const space = xr.getReferenceSpace()
    if (frame && space) visit?.frame(frame, space)
  }, FRAME_ORDER.input)

  const stepDown = (): void => {
    xr.setFoveation(STRUGGLING_FOVEATION)
    onStruggling()
  }
  return (
    visit && (
      <>
        {isVisible && (
          <PerformanceMonitor bounds={() => [(session?.frameRate ?? 72) * KEEPING_UP, Infinity]} onDecline={stepDown} />
        )}
        <Surroundings layout={visit.layout} />
        <BoardDepths />
        <PointerMarks pointers={visit.pointers} />
        <TransportBoard layout={visit.layout} areToolsOpen={areToolsOpen} setAreToolsOpen={setAreToolsOpen} />
        {areToolsOpen && <ToolsBoard visit={visit} />}
        {isPosing && isSheetOpen && <SheetBoard layout={visit.layout} />}
        <Review layout={visit.layout} />
        {showsFrameTimes && <FrameTimes layout={visit.layout} />}
        <LimbTag layout={visit.layout} />
        <Message layout={visit.layout} />
      </>
    )
  )
}
