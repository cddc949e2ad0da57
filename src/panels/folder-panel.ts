import type { Stroke } from '../document/saved-pose.ts'
import type { LinkedFolder } from '../editor/linked-folder.ts'
import type { Studio } from '../editor/studio.ts'
import { baseNameOf } from '../formats/file-name.ts'
import { splitEnding } from '../link/file-kinds.ts'
import { folderOf } from '../link/folder-files.ts'
import type { FolderFile } from '../link/protocol.ts'
import { FILE_PICTURES } from './file-pictures.ts'
import { type Button, button, noteRow, type Panel, type Row, type TextField, type Thumbnail } from './items.ts'
import { paged } from './paged.ts'
import { pairingRows } from './pairing-rows.ts'

const GRIDS = { desktop: { inARow: 3, rowCount: 4 }, headset: { inARow: 4, rowCount: 2 } }
type Place = keyof typeof GRIDS

export function folderPanel(studio: Studio, place: Place = 'desktop'): Panel {
  const { link, folder } = studio
  const only = (...rows: Row[]): Panel => ({ title: 'Folder', rows })
  if (!link || !folder) return only()
  const { phase, folderName } = link.store.getState()
  if (phase === 'unpaired') return only(...pairingRows(studio, link))
  if (phase !== 'connected') {
    const text = 'The server does not answer. Your work is kept in this browser, and the folder is back when it is.'
    return only(noteRow('linkLost', text, 'warning'))
  }
  const { at, chosen, isCutShort, sought } = folder.store.getState()
  const file = folder.view.contents.files.find(({ path }) => path === chosen)
  const run = (): void => folder.view.goTo(folderOf(at))
  const up = button({ id: 'folderUp', label: 'Up', tip: 'Show the folder above this one.', icon: 'back', run })
  const wayUp = at === '' ? [] : [up]
  const changed = changedRow(folder)
  const foot = { id: 'folderFoot', ...changed, items: [...(changed?.items ?? []), ...wayUp] }
  return {
    title: [folderName, ...at.split('/').filter(Boolean)].slice(-2).join(' / '),
    rows: [
      ...tileRows(folder, place),
      // A headset's board has no room for it beside a file's buttons.
      ...(file || (changed && sought === '') ? [] : findRows(folder, place)),
      ...(file ? [chosenRow(studio, folder, file)] : foot.items.length > 0 ? [foot] : []),
      ...(isCutShort && !file ? [noteRow('cutShort', 'The folder is too big to be shown whole.', 'warning')] : []),
    ],
  }
}

/** Only where there is more than a page to look through. */
function findRows({ view, store }: LinkedFolder, place: Place): Row[] {
  const { files, sought } = store.getState()
  if (sought === '' && files.length <= GRIDS[place].inARow * GRIDS[place].rowCount) return []
  const field: TextField = {
    kind: 'text',
    id: 'findFile',
    label: 'Find a file',
    value: sought,
    set: (text) => view.find(text),
  }
  const clear = button({ id: 'clearFind', label: 'Clear', tip: 'Show the folder again.', run: () => view.find('') })
  return [{ id: 'findFile', label: 'Find', items: sought === '' ? [field] : [field, clear] }]
}

function tileRows({ view, store }: LinkedFolder, place: Place): Row[] {
  const { inARow, rowCount } = GRIDS[place]
  const { at, page, chosen, sought } = store.getState()
  const { folders, files } = view.contents
  const entries = [...folders, ...files]
  if (entries.length === 0 && sought !== '') return [noteRow('emptyFolder', 'No file here has that in its name.')]
  if (entries.length === 0) return [noteRow('emptyFolder', 'There is no model, motion or project in the folder yet.')]
  const { shown, turner } = paged('folder', entries, inARow * rowCount, page, (page) => store.setState({ page }))

  const folderTile = (path: string): Thumbnail => ({
    kind: 'thumbnail',
    id: `folder ${path}`,
    label: path.slice(at.length, -1),
    sketch: FILE_PICTURES.folder,
    run: () => view.goTo(path),
  })
  const fileTile = ({ path, kind }: FolderFile, sketch: readonly Stroke[] = []): Thumbnail => ({
    kind: 'thumbnail',
    id: `file ${path}`,
    label: ['project', 'layer', 'pose'].includes(kind) ? splitEnding(baseNameOf(path))[0] : baseNameOf(path),
    sketch:
      sketch.length > 0
        ? sketch
        : FILE_PICTURES[kind === 'layer' || kind === 'sound' || kind === 'image' ? kind : 'other'],
    isOn: path === chosen,
    run: () => store.setState({ chosen: path === chosen ? null : path }),
  })
  const shownFiles = shown.filter((entry) => typeof entry !== 'string')
  const tiles = [
    ...shown.filter((entry) => typeof entry === 'string').map(folderTile),
    ...view.sketchesOf(shownFiles).map((sketch, index) => fileTile(shownFiles[index], sketch)),
  ]
  const rows = Array.from({ length: rowCount }, (_, row) => ({
    id: `tiles ${row}`,
    items: tiles.slice(row * inARow, (row + 1) * inARow).map((tile) => ({ ...tile, inARow })),
  }))
  return [...rows.filter(({ items }) => items.length > 0), ...turner]
}

function chosenRow({ editor, retargeter }: Studio, folder: LinkedFolder, file: FolderFile): Row {
  const actor = retargeter.performer.name
  const action = (id: string, label: string, tip: string, run: () => Promise<void>): Button =>
    button({ id, label, tip, run: () => void run() })
  const open = (label: string, tip: string): Button => action('openChosen', label, tip, () => folder.open(file))
  const openAlone = open('Open', 'Open it in place of this project, which stays in the browser.')
  const addTip = editor.state.mode === 'rest' ? 'Add it to the character, as parts.' : 'Stand it on the stage too.'
  const add = action('addChosen', 'Add', addTip, () => folder.add(file))
  const retarget = action('retargetChosen', 'Retarget', `Give its animations to ${actor}.`, () => folder.retarget(file))
  const swapTip = `Put this model under the rig and animation of ${actor}, matching joints by name.`
  const swap = action('swapChosen', 'Swap', swapTip, () => folder.reload(file, actor))
  const images = folder.view.contents.files.filter(
    ({ kind, path }) => kind === 'image' && folderOf(path) === folderOf(file.path),
  )
  const allTip = 'Open the images that are beside it too, as the parts of one puppet.'
  const openAll = action('openImages', `Open all ${images.length}`, allTip, () => folder.openImages(images))
  const buttons: Partial<Record<FolderFile['kind'], Button[]>> = {
    project: [openAlone],
    model: [openAlone, add, retarget, swap],
    motion: [retarget, openAlone],
    image: [...(images.length > 1 ? [openAll] : []), openAlone, add],
    layer: [open('Add to layers', 'Add it to your motion layers.')],
    pose: [open('Add to poses', 'Add it to your library of poses.')],
    sound: [open('Add to clip', 'Put the sound on the timeline of this clip.')],
  }
  const size = file.size < 1e6 ? `${Math.ceil(file.size / 1e3)} kB` : `${(file.size / 1e6).toFixed(1)} MB`
  return {
    id: 'chosenFile',
    label: `${baseNameOf(file.path)}, ${size}`,
    isLabelAbove: true,
    items: buttons[file.kind] ?? [],
  }
}

function changedRow(folder: LinkedFolder): Row | undefined {
  const [first] = folder.changed
  if (!first) return undefined
  const { actor, file } = first
  const reload = button({
    id: 'reloadModel',
    label: 'Reload',
    tip: `Put the newer model under the rig and animation of ${actor.name}, matching joints by name.`,
    icon: 'revert',
    run: () => void folder.reload(file, actor.name),
  })
  return { id: 'changedModel', label: `${baseNameOf(file.path)} has changed`, isLabelAbove: true, items: [reload] }
}
