import { SAMPLES } from '../editor/sample-list.ts'
import type { Studio } from '../editor/studio.ts'
import { exportButton } from './export-button.ts'
import { button, type List, type Note, type Panel } from './items.ts'

export function projectPanel(studio: Studio): Panel {
  const { editor, files, projectFiles } = studio
  const open = button({
    id: 'open',
    label: 'Open',
    tip: 'Open a GLB, glTF, VRM, FBX or BVH with its side files, images, a zip, or a .bunraku project.',
    icon: 'open',
    shortcut: 'Mod+O',
    needsDesktop: true,
    run: () => void files.open(),
  })
  const openFolder = button({
    id: 'openFolder',
    label: 'Open folder',
    tip: 'Open the model in a folder, with its textures and other side files.',
    icon: 'open',
    needsDesktop: true,
    run: () => void files.openFolder(),
  })
  const isRigging = editor.state.mode === 'rest'
  const add = button({
    id: 'addActor',
    label: isRigging ? 'Add parts' : 'Add model',
    tip: isRigging
      ? 'Add a model or images to the character, as parts.'
      : 'Stand another character, or a prop, beside those on the stage.',
    icon: 'add',
    needsDesktop: true,
    run: () => void files.add(),
  })
  const sample = button({
    id: 'openSample',
    label: 'New',
    tip: 'Start afresh with the mannequin. This project stays under Projects.',
    icon: 'mannequin',
    run: () => void projectFiles.openSample('mannequin'),
  })
  const empty = button({
    id: 'openEmpty',
    label: 'New puppet',
    tip: 'Start with nothing, in Rest mode, to build a character from parts and joints.',
    icon: 'bone',
    run: () => void files.openEmpty(),
  })
  const save = button({
    id: 'save',
    label: 'Save',
    tip: 'Download the whole project as a .bunraku file.',
    icon: 'save',
    shortcut: 'Mod+S',
    run: () => void projectFiles.save(),
  })
  return {
    title: editor.state.document.name,
    rows: [
      { id: 'open', items: [sample, open, openFolder] },
      { id: 'addActor', items: [empty, add] },
      { id: 'download', items: [save, { ...exportButton(studio, 'export'), shortcut: 'Mod+E' }] },
      { id: 'saving', items: [savingNote(studio)] },
      { id: 'samples', label: 'Samples', items: [sampleList(studio)] },
    ],
  }
}

/** Where the work is kept, and how safely. */
export function savingNote({ shelf, sharingNote }: Studio): Note {
  const { saving, isPersistent } = shelf.store.getState()
  const note = (text: string, tone?: 'warning'): Note => ({ kind: 'note', id: 'saving', text, tone })
  if (saving === 'failed') return note('Not saved in this browser. Use Save to keep your work.', 'warning')
  const shared = sharingNote?.()
  if (shared) return note(shared.text, shared.tone)
  if (saving === 'downloaded') return note('Saved as a file, but not in this browser.', 'warning')
  if (saving === 'untouched') return note('Your work is saved in this browser as you go.')
  if (isPersistent === false)
    return note('Saved in this browser, which may clear it when space is short. Save a file too.', 'warning')
  return note('Saved in this browser.')
}

function sampleList({ projectFiles }: Studio): List {
  const entries = SAMPLES.map(({ id, label, tip }) => ({
    choose: button({ id: `sample ${id}`, label, tip, run: () => void projectFiles.openSample(id) }),
  }))
  return { kind: 'list', id: 'samples', label: 'Samples', entries }
}
