import { useMemo } from 'react'
import { type TimelineRow, timelineRows } from '../panels/timeline.ts'
import { useSession, useView } from './view.ts'

/** The rows are gathered again only when the document or the selection has changed. */
export function useTimelineRows(): TimelineRow[] {
  const { editor } = useView()
  const document = useSession((session) => session.document)
  const selection = useSession((session) => session.selection)
  // biome-ignore lint/correctness/useExhaustiveDependencies: the editor's evaluators follow the document.
  return useMemo(() => timelineRows(editor), [editor, document, selection])
}
