import { Container } from '@react-three/uikit'
import { type ReactNode, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import type { Notice } from '../../editor/session.ts'
import { hintOf } from '../../panels/hints.ts'
import { taskOf } from '../../panels/loading.ts'
import { PALETTE } from '../../panels/palette.ts'
import { usePanel, useSession, useView } from '../../viewport/view.ts'
import type { Layout } from '../layout.ts'
import { Hung, PANEL_STYLE } from './board.tsx'
import { ButtonView } from './button-view.tsx'
import { CountIn } from './count-in.tsx'
import { Label } from './label.tsx'

const NOTICE_MS = 10_000
const NOTICE_COLOURS = { info: PALETTE.text, warning: PALETTE.unkeyed, error: PALETTE.record }

/** One line over the stage: what is being done, what has just happened, or what to try next. */
export function Message({ layout }: { layout: Layout }): ReactNode {
  const { text: busy, progress } = usePanel(taskOf) ?? {}
  const { count } = useStore(useView().editor.transport.store)
  const hint = usePanel((studio) => hintOf(studio, 'headset'))
  const isRecording = useSession(({ transport }) => transport === 'recording')
  const latest = useSession((session) => session.notice)
  const [expired, setExpired] = useState<Notice | null>(null)
  useEffect(() => {
    if (!latest) return
    const timer = setTimeout(() => setExpired(latest), NOTICE_MS)
    return () => clearTimeout(timer)
  }, [latest])

  if (count > 0) return <CountIn layout={layout} count={count} />
  const notice = latest === expired ? null : latest
  const text = busy ?? notice?.text ?? hint
  const edge = notice ? NOTICE_COLOURS[notice.tone] : isRecording ? PALETTE.record : PALETTE.line
  return (
    text && (
      <Hung place={layout.panels.message}>
        <Container
          {...PANEL_STYLE}
          pixelSize={0.0014}
          anchorY="bottom"
          borderColor={edge}
          gap={12}
          paddingX={12}
          paddingY={6}
        >
          <Container flexDirection="column" gap={6} justifyContent="center">
            <Label text={text} />
            {progress && (
              <Container height={3} backgroundColor={PALETTE.line}>
                <Container width={`${progress.share * 100}%`} backgroundColor={PALETTE.accent} />
              </Container>
            )}
          </Container>
          {progress && <ButtonView button={progress.cancel} />}
        </Container>
      </Hung>
    )
  )
}
