import type { Command } from '../commands/run.ts'
import { currentClipOf, durationOf, freeName, takeNamesOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { Studio } from '../editor/studio.ts'
import { clipEditRows } from './clip-edit-rows.ts'
import { button, type List, onPage, type Panel, type TextField } from './items.ts'
import { controlLabel, secondsLabel } from './labels.ts'
import { timelineRows } from './timeline.ts'

export function clipsPanel({ editor }: Studio): Panel {
  const { document, project } = editor.state
  const clips: List = {
    kind: 'list',
    id: 'clips',
    label: 'Clips',
    entries: document.clips.map((clip, index) => ({
      choose: button({
        id: `clip${index}`,
        label: clip.name,
        detail: secondsLabel(durationOf(clip, document, project.assets)),
        tip: 'Work on this clip.',
        isOn: clip.name === document.currentClip,
        run: () => {
          editor.transport.stop()
          project.showClip(clip.name)
        },
      }),
    })),
  }
  const name: TextField = {
    kind: 'text',
    id: 'clipName',
    label: 'Clip name',
    value: document.currentClip,
    set: (text) => stopAndRun(editor, { do: 'renameClip', name: text.trim() }),
  }
  const add = button({
    id: 'newClip',
    label: 'New clip',
    tip: 'Start an empty clip on the rest pose.',
    icon: 'add',
    run: () => stopAndRun(editor, { do: 'newClip', name: freeName(document.clips, 'Clip') }),
  })
  const duplicate = button({
    id: 'duplicateClip',
    label: 'Duplicate',
    tip: 'Work on a copy of the current clip.',
    run: () => stopAndRun(editor, { do: 'duplicateClip' }),
  })
  const remove = button({
    id: 'deleteClip',
    label: 'Delete clip',
    tip: 'Remove the current clip.',
    icon: 'delete',
    isDisabled: document.clips.length === 1,
    run: () => stopAndRun(editor, { do: 'deleteClip' }),
  })
  const takes = takeList(editor)
  return {
    title: 'Clips',
    rows: [
      ...onPage('Clips', [
        { id: 'clips', items: [clips] },
        { id: 'name', label: 'Name', items: [name] },
        { id: 'actions', items: [add, remove] },
        ...(takes.entries.length > 0 ? [{ id: 'takes', label: 'Takes', items: [takes] }] : []),
      ]),
      ...onPage('Edit', [{ id: 'duplicate', items: [duplicate] }, ...clipEditRows(editor)]),
    ],
  }
}

function takeList(editor: Editor): List {
  const rows = timelineRows(editor)
  const entries = takeNamesOf(currentClipOf(editor.state.document)).map((name, index) => {
    const performed = rows.filter(({ spans }) => spans.some(({ take }) => take === name))
    const starts = performed.flatMap(({ spans }) => spans.filter(({ take }) => take === name).map(({ start }) => start))
    return {
      choose: button({
        id: `take${index}`,
        label: name,
        detail: performed.length === 1 ? controlLabel(performed[0].control) : `${performed.length} controls`,
        tip: 'Go to the start of this take.',
        run: () => editor.transport.seek(Math.min(...starts)),
      }),
      remove: button({
        id: `deleteTake${index}`,
        label: `Delete ${name}`,
        tip: 'Remove this take from the clip.',
        icon: 'delete',
        run: () => stopAndRun(editor, { do: 'deleteTake', name }),
      }),
    }
  })
  return { kind: 'list', id: 'takes', label: 'Takes', entries }
}

function stopAndRun(editor: Editor, command: Command): void {
  editor.transport.stop()
  editor.run([command])
}
