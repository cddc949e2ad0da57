import { LoaderCircle } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useStore } from 'zustand'
import type { Notice } from '../editor/session.ts'
import { hintOf } from '../panels/hints.ts'
import { taskOf } from '../panels/loading.ts'
import { cancelQuestionButton } from '../panels/question.ts'
import { usePanel, useSession, useView } from '../viewport/view.ts'
import { useEveryFrame } from './hooks.ts'
import { ButtonView } from './items/button-view.tsx'

const NOTICE_SHOWN_MS = 6000

/** What the studio has to say, along the top of the viewport, clear of the feet and of what is labelled below them. */
export function Messages(): ReactNode {
  const { editor } = useView()
  const { count } = useStore(editor.transport.store)
  const isAsking = useSession(({ question }) => question !== null)
  const hint = usePanel((studio) => hintOf(studio, 'desktop'))
  const isRecording = useSession(({ transport }) => transport === 'recording')
  return (
    <>
      <div className="messages">
        <div className="notices" aria-live="polite">
          <BusyView />
          <NoticeView />
        </div>
        <div role="status">
          {isRecording && <RecordingState />}
          {hint && <p className="hint">{hint}</p>}
          {isAsking && <ButtonView action={cancelQuestionButton(editor)} />}
        </div>
      </div>
      {count > 0 && <p className="count-in">{count}</p>}
    </>
  )
}

function BusyView(): ReactNode {
  const task = usePanel(taskOf)
  if (!task) return null
  const { text, progress } = task
  return (
    <div className="notice busy">
      <LoaderCircle aria-hidden />
      <p>{text}</p>
      {progress && <progress aria-label="Progress" value={progress.share} />}
      {progress && <ButtonView action={progress.cancel} />}
    </div>
  )
}

function RecordingState(): ReactNode {
  const { editor } = useView()
  const { transport } = editor
  // A hidden page gets no frames, and its first one back would hold all of the time away.
  useEffect(() => {
    const pause = (): void => void (document.hidden && editor.interrupt())
    document.addEventListener('visibilitychange', pause)
    return () => document.removeEventListener('visibilitychange', pause)
  }, [editor])
  const element = useRef<HTMLParagraphElement>(null)
  useEveryFrame(() => {
    if (!element.current || !transport.take) return
    const { take, time, loopRange, punchRange: punch } = transport
    const isRolling = transport.rate > 0 && !(punch && (time < punch.from || time > punch.to))
    const doing = transport.state.takeClock === 'halted' ? 'paused' : isRolling ? 'recording' : 'armed'
    const text = `${take.name}${loopRange ? `, round ${take.lap + 1}` : ''}: ${doing}`
    if (element.current.textContent !== text) element.current.textContent = text
    element.current.classList.toggle('rolling', isRolling)
  })
  return <p ref={element} className="recording" />
}

/** News passes. A warning or an error moves aside once it has been read or the view is pressed, and stays until dismissed. */
function NoticeView(): ReactNode {
  const { session } = useView().editor
  const notice = useSession((state) => state.notice)
  const [aside, setAside] = useState<Notice | null>(null)
  useEffect(() => {
    if (!notice) return
    const pass = (): void => (notice.tone === 'info' ? session.setState({ notice: null }) : setAside(notice))
    const timer = setTimeout(pass, NOTICE_SHOWN_MS)
    const onPress = ({ target }: Event): void => {
      if (notice.tone !== 'info' && target instanceof HTMLCanvasElement) pass()
    }
    document.addEventListener('pointerdown', onPress, true)
    return () => {
      clearTimeout(timer)
      document.removeEventListener('pointerdown', onPress, true)
    }
  }, [session, notice])
  if (!notice) return null
  const run = (): void => session.setState({ notice: null })
  return (
    <div
      key={notice.text}
      className={notice === aside ? 'notice aside' : 'notice'}
      data-tone={notice.tone}
      role={notice.tone === 'info' ? undefined : 'alert'}
    >
      <p>{notice.text}</p>
      <ButtonView
        isCompact
        action={{ id: 'dismiss', label: 'Dismiss', tip: 'Hide this message.', icon: 'close', run }}
      />
    </div>
  )
}
