import { expect, test } from 'vitest'
import { startStudio } from '../../src/editor/studio.ts'
import { canRun, entriesOfPanels, entriesOfRows, findEntries } from '../../src/panels/catalogue.ts'
import { hintOf } from '../../src/panels/hints.ts'
import { button } from '../../src/panels/items.ts'
import { playbackPanel } from '../../src/panels/playback-panel.ts'
import { projectPanel } from '../../src/panels/project-panel.ts'
import { panelsIn, SIDE_PANELS } from '../../src/panels/side-panels.ts'
import { transportPanel } from '../../src/panels/transport-panel.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { key, take } from '../support/puppets.js'
import { FOOT, HAND, pin, prop } from '../support/scenes.js'

const waving = (time) => [0.3, 1 + 0.1 * Math.sin(time), 0.3]
const WORK = [
  take('First', HAND, [0, 1], waving),
  take('Second', HAND, [0, 1], waving),
  key(FOOT, 0, { position: [0.1, 0.2, 0] }),
  pin(FOOT, 0.2, 0.6),
  prop('Box', [0.5, 0, 0]),
]

async function studioWith(commands) {
  const studio = await startStudio({ openSample: () => editedPuppet(commands) })
  studio.editor.session.setState({ notice: null })
  return studio
}

const press = (studio, id) =>
  entriesOfPanels(studio, SIDE_PANELS)
    .find(({ button }) => button?.id === id)
    .button.run()

/** Each state builds on the one before. */
function* statesOf(studio) {
  const { editor, weighting, rigging, sheet, comparison } = studio
  const [{ name: actor }] = editor.state.document.actors
  yield 'at first'
  for (const { name: control } of editor.evaluators[0].controls.listed) {
    editor.select({ actor, control })
    yield `with ${control} selected`
  }
  editor.select({ actor, control: FOOT })
  for (const view of ['sheet', 'curves']) {
    sheet.store.setState({ view })
    yield `with the ${view} open`
  }
  for (const id of ['checkClip', 'addCamera', 'compare']) {
    press(studio, id)
    yield `after ${id}`
  }
  comparison.stop()
  editor.select({ actor: 'Box', control: 'root' })
  yield 'with a prop selected'
  editor.transport.record()
  yield 'in a take'
  editor.transport.stop()
  weighting.setMode('rest')
  yield 'in Rest mode'
  rigging.selectJoint(actor, editor.evaluators[0].pose.skeleton.names[editor.evaluators[0].actor.rig.hips])
  for (const tool of ['select', 'bone', 'paint', 'vertex']) {
    rigging.setTool(tool)
    yield `with the ${tool} tool`
  }
}

const itemsOf = ({ rows }) =>
  rows
    .flatMap(({ items }) => items)
    .flatMap((item) => (item.kind === 'list' ? item.entries.flatMap(Object.values).filter(Boolean) : item))
    .filter(({ kind }) => kind !== 'note' && kind !== 'curve')

test('in every state, each button has a label and a tip, an id of its own, and a place in the catalogue', async () => {
  const studio = await studioWith(WORK)
  const [faults, seen] = [new Set(), new Set()]
  for (const state of statesOf(studio)) {
    const sources = panelsIn(studio.editor.state.mode, SIDE_PANELS).map(({ source }) => source)
    const always = [transportPanel, playbackPanel, projectPanel].flatMap((source) => itemsOf(source(studio)))
    const listed = new Set(entriesOfPanels(studio, SIDE_PANELS).map(({ button, field }) => (button ?? field)?.id))
    for (const source of sources) {
      const own = itemsOf(source(studio))
      const ids = new Set()
      for (const { kind, id, label, tip } of [...always, ...own]) {
        if (!label?.trim()) faults.add(`${id} has no label`)
        if (kind === 'button' && !/^\S.*[.?]$/.test(tip)) faults.add(`${id} has no sentence for a tip: "${tip}"`)
        if (ids.has(id)) faults.add(`${id} is there twice beside ${source.name}`)
        ids.add(id)
        seen.add(id)
      }
      expect(
        own.filter(({ id }) => !listed.has(id)),
        state,
      ).toEqual([])
    }
  }
  expect([...faults]).toEqual([])
  expect(seen.size).toBeGreaterThan(200)
})

test('a field that is alone in its row is called by the words beside it, for those who speak to the page', async () => {
  const studio = await studioWith(WORK)
  const faults = new Set()
  for (const _ of statesOf(studio)) {
    const rows = panelsIn(studio.editor.state.mode, SIDE_PANELS).flatMap(({ source }) => source(studio).rows)
    for (const { label, items } of rows) {
      if (!label || items.length !== 1 || !['number', 'text'].includes(items[0].kind)) continue
      if (!items[0].label.toLowerCase().includes(label.toLowerCase())) faults.add(`${label}: ${items[0].label}`)
    }
  }
  expect([...faults]).toEqual([])
})

test('a search goes by name first, then by place and tip, with its words in any order', async () => {
  const studio = await studioWith(WORK)
  studio.editor.select({ actor: studio.editor.state.document.actors[0].name, control: HAND })
  const entries = entriesOfPanels(studio, SIDE_PANELS)
  const best = (query) => findEntries(entries, query)[0]
  for (const query of ['find faults', '  FAULTS  find', 'fínd fau']) expect(best(query).button.id).toBe('checkClip')
  expect(best('find faults').place).toBe('Check')
  expect(best('position y')).toMatchObject({ field: { id: 'positionY' }, place: 'Control > Values' })
  expect(best('tween step').name).toBe('Tween: Step')
  expect(best('penetration').button.id).toBe('checkClip')
  expect(best('build')).toMatchObject({ name: 'Build', place: 'Panel in Rest mode' })
  expect(findEntries(entries, '(.*[')).toEqual([])
})

test('what is disabled, or asks a question first, is not run from a search', () => {
  const items = [{}, { isDisabled: true }, { confirmation: 'Sure?' }].map((more) => button({ label: 'Go', ...more }))
  expect(entriesOfRows([{ id: 'row', items }], 'Here').map(canRun)).toEqual([true, false, false])
})

test('nothing hints at a handle while takes are compared, as they have none', async () => {
  const studio = await studioWith(WORK)
  expect(hintOf(studio, 'headset')).toContain('handle')
  studio.comparison.start()
  expect(hintOf(studio, 'headset')).toBeNull()
})
