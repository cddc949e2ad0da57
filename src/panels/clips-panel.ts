import type { Command } from '../commands/run.ts'
import { freeName } from '../document/names.ts'
import { durationOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import type { Studio } from '../editor/studio.ts'
import { clipEditRows } from './clip-edit-rows.ts'
import { groundRows } from './ground-rows.ts'
import { button, type List, onPage, type Panel, type TextField } from './items.ts'
import { retargetRows } from './retarget-rows.ts'
import { secondsLabel } from './wording.ts'

export function clipsPanel(studio: Studio): Panel {
  const { editor } = studio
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
        run: () => editor.showClip(clip.name),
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
  return {
    title: 'Clips',
    rows: [
      ...onPage('Clips', [
        { id: 'clips', items: [clips] },
        { id: 'name', label: 'Name', items: [name] },
        { id: 'actions', items: [add, remove] },
      ]),
      ...onPage('Edit', [{ id: 'duplicate', items: [duplicate] }, ...clipEditRows(studio)]),
      ...onPage('Retarget', retargetRows(studio)),
      ...onPage('Ground', groundRows(studio)),
    ],
  }
}

function stopAndRun(editor: Editor, command: Command): void {
  editor.transport.stop()
  editor.run([command])
}
