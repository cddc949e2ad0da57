import { ProjectBrowser } from '../editor/project-browser.ts'
import { ProjectSketches } from '../editor/project-sketches.ts'
import type { Studio } from '../editor/studio.ts'
import { DAYS_IN_BIN, type Listed } from '../storage/catalogue.ts'
import { FILE_PICTURES } from './file-pictures.ts'
import { type Button, button, headedListRow, noteRow, onPage, type Row, type Thumbnail } from './items.ts'
import { paged } from './paged.ts'
import { counted } from './wording.ts'

const TILES_A_ROW = 3

const timeFormat = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
})
const dayFormat = new Intl.DateTimeFormat('en', { dateStyle: 'medium' })
const whenText = (time: number): string =>
  (new Date(time).getFullYear() === new Date().getFullYear() ? timeFormat : dayFormat).format(time)
const bytesText = (bytes: number): string =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`
export function startProjectsRows(studio: Studio): () => Row[] {
  const browser = new ProjectBrowser(studio)
  const sketches = new ProjectSketches(studio, () => browser.update({}))
  return () => {
    const { problem } = browser.look()
    if (problem) return [noteRow('projectsProblem', problem, 'warning')]
    if (!studio.shelf.store.getState().browser) return []
    return [
      ...onPage('Projects', projectRows(studio, browser, sketches)),
      ...onPage('Versions', versionRows(studio, browser)),
      ...onPage('Bin', binRows(studio, browser)),
    ]
  }
}

function projectRows(studio: Studio, browser: ProjectBrowser, sketches: ProjectSketches): Row[] {
  const { projects, page, chosenId } = browser.state
  const kept = projects.filter(({ binnedAt }) => !binnedAt)
  if (kept.length === 0)
    return [noteRow('noProjects', 'A project appears here once you open a file or change a sample.')]
  const { shown, turner } = paged('projects', kept, 2 * TILES_A_ROW, page, (page) => browser.update({ page }))
  const tiles = sketches.of(shown).map((sketch, index): Thumbnail => {
    const { id, name } = shown[index]
    return {
      kind: 'thumbnail',
      id: `project ${id}`,
      label: name,
      sketch: sketch?.length ? sketch : FILE_PICTURES.other,
      isOn: id === chosenId,
      run: () => browser.update({ chosenId: id === chosenId ? null : id }),
    }
  })
  const rows = [0, TILES_A_ROW].map((from) => ({ id: `tiles ${from}`, items: tiles.slice(from, from + TILES_A_ROW) }))
  const chosen = kept.find(({ id }) => id === chosenId)
  return [
    ...rows.filter(({ items }) => items.length > 0),
    ...turner,
    ...(chosen ? chosenRows(studio, browser, chosen) : [spaceRow(studio, browser, 'space')]),
  ]
}

function chosenRows({ projectFiles, shelf }: Studio, browser: ProjectBrowser, project: Listed): Row[] {
  const { id, name, savedAt } = project
  const { openId, isFull } = shelf.store.getState()
  const open = button({
    id: 'openProject',
    label: 'Open',
    tip: 'Open it in place of this project, which stays here.',
    isDisabled: id === openId,
    run: () => void projectFiles.openShelved(id),
  })
  const duplicate = button({
    id: 'duplicateProject',
    label: 'Duplicate',
    tip: 'Make a copy to try something on.',
    run: () => void browser.duplicate(project),
  })
  const bin = button({
    id: 'binProject',
    label: 'To bin',
    tip: 'Put it in the bin, from where it can be restored.',
    run: () => void browser.bin(project),
  })
  // Full storage takes no write at all, and so nothing can be put in the bin.
  const remove = isFull && id !== openId ? { ...eraseButton(browser, project), label: 'Erase', icon: undefined } : bin
  return [
    {
      id: `name ${id}`,
      items: [
        {
          kind: 'text',
          id: 'projectName',
          label: 'Project name',
          value: name,
          set: (typed) => void browser.rename(id, typed),
        },
        { kind: 'note', id: 'savedAt', text: id === openId ? 'Open now' : whenText(savedAt) },
      ],
    },
    { id: 'chosenProject', items: [open, duplicate, remove] },
  ]
}

function versionRows({ editor, shelf }: Studio, browser: ProjectBrowser): Row[] {
  const [{ openId }, { versions }] = [shelf.store.getState(), browser.state]
  if (!openId || versions.length === 0)
    return [noteRow('noVersions', 'Earlier versions of the open project appear here as you work.')]
  const entries = versions.map(({ revision, savedAt, clipCount, takeCount }) => ({
    choose: button({
      id: `version ${revision}`,
      label: whenText(savedAt),
      detail: `${counted(clipCount, 'clip')}, ${counted(takeCount, 'take')}`,
      tip: 'Go back to this version. Your present work is kept as a version too.',
      run: () => void browser.restore(openId, revision),
    }),
  }))
  const erase = button({
    id: 'eraseVersions',
    label: 'Erase all versions',
    tip: 'Make room. The project itself stays as it is.',
    confirmation: 'Erase them for good?',
    run: () => void browser.eraseVersions(openId),
  })
  return [
    headedListRow('versions', `Restore ${editor.state.document.name} to`, entries),
    { id: 'eraseVersions', items: [erase] },
  ]
}

function binRows(studio: Studio, browser: ProjectBrowser): Row[] {
  const binned = browser.state.projects.filter(({ binnedAt }) => binnedAt)
  const space = spaceRow(studio, browser, 'binSpace')
  if (binned.length === 0)
    return [noteRow('emptyBin', `The bin is empty. It keeps a project for ${DAYS_IN_BIN} days.`), space]
  const entries = binned.map((project) => ({
    choose: button({
      id: `unbin ${project.id}`,
      label: project.name,
      detail: whenText(project.savedAt),
      tip: 'Take it out of the bin.',
      run: () => void browser.unbin(project.id),
    }),
    remove: eraseButton(browser, project),
  }))
  const empty = button({
    id: 'emptyBin',
    label: 'Empty the bin',
    tip: 'Erase these projects, with their versions.',
    confirmation: 'Erase them for good?',
    run: () => void browser.emptyBin(),
  })
  return [
    headedListRow('bin', `Restore within ${DAYS_IN_BIN} days`, entries),
    { id: 'emptyBin', items: [empty] },
    space,
  ]
}

function eraseButton(browser: ProjectBrowser, { id, name }: Listed): Button {
  return button({
    id: `erase ${id}`,
    label: `Erase ${name}`,
    tip: 'Erase this project from the browser, with its versions.',
    icon: 'delete',
    confirmation: 'Erase it for good?',
    run: () => void browser.erase(id),
  })
}

function spaceRow({ shelf }: Studio, browser: ProjectBrowser, id: string): Row {
  const { usage, quota } = browser.state.space
  const used = usage === undefined || !quota ? '' : `${bytesText(usage)} used of the ${bytesText(quota)} allowed.`
  return shelf.store.getState().isFull ? noteRow(id, `Storage is full. ${used}`, 'warning') : noteRow(id, used)
}
