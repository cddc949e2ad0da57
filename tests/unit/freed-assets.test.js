import { setImmediate } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { assetsUsedBy } from '../../src/document/assets.ts'
import { readProjectFile } from '../../src/formats/project-file.ts'
import { mergeDocuments } from '../../src/link/merge.ts'
import { openFile } from '../../src/project/open.ts'
import { readAssets } from '../../src/project/read-assets.ts'
import { key, puppetFile, take } from '../support/puppets.js'

setFlagsFromString('--expose-gc')
const gc = runInNewContext('gc')
/** What was read through a weak reference stays until the task ends. */
const collect = () => setImmediate().then(gc)

const HAND = 'leftArm.target'
const wave = take('Wave', HAND, [0, 1], (time) => [0.4, 1.1 + 0.2 * time, 0.2])

async function withTake() {
  const project = await openFile('puppet.glb', puppetFile().glb())
  project.run([wave, { do: 'cleanUp', take: 'Wave' }])
  const ids = assetsUsedBy(project.document).samples
  expect(ids.length).toBeGreaterThan(2)
  return { project, ids, kept: () => ids.filter((id) => project.assets.has(id)) }
}

function undoForGood(project) {
  project.undo()
  for (const name of ['One', 'Two']) project.run([{ do: 'newClip', name }])
}

test('a take is kept while it can be redone or brought back by Undo, and freed after that', async () => {
  const { project, ids, kept } = await withTake()
  project.run([{ do: 'deleteTake', name: 'Wave' }])
  await collect()
  expect(kept()).toEqual(ids)
  project.undo()
  project.undo()
  await collect()
  expect(kept()).toEqual(ids)
  project.redo()
  undoForGood(project)
  await collect()
  expect(kept()).toEqual([])
  expect((await project.export('glb')).length).toBeGreaterThan(0)
})

test('an actor that can no longer be redone frees its model', async () => {
  const project = await openFile('puppet.glb', puppetFile().glb())
  await project.add('other.glb', puppetFile().glb())
  const ids = project.document.actors.map(({ model }) => model)
  undoForGood(project)
  await collect()
  expect(ids.map((id) => project.assets.has(id))).toEqual([true, false])
})

test('a player keeps what it plays, whatever becomes of the history', async () => {
  const { project, ids, kept } = await withTake()
  const player = project.player()
  undoForGood(project)
  await collect()
  expect(kept()).toEqual(ids)
  player.evaluate(0.5)
})

test('a version that is being restored keeps what it shares with edits that are gone', async () => {
  const { project, ids, kept } = await withTake()
  const version = readProjectFile('version.bunraku', await project.export('bunraku'))
  await readAssets(version, 'That version', undefined, project.assets)
  undoForGood(project)
  await collect()
  expect(kept()).toEqual(ids)
})

test("a step that goes on across another device's change can still be undone", async () => {
  const { project, ids } = await withTake()
  const reopened = await openFile('again.bunraku', await project.export('bunraku'))
  const other = await openFile('again.bunraku', await project.export('bunraku'))
  reopened.runInGroup([{ do: 'deleteTake', name: 'Wave' }], {})
  other.run([{ do: 'deleteTake', name: 'Wave' }, key('rightArm.target', 0, { position: [-0.4, 1, 0.2] })])
  reopened.takeIn(other.document, { merge: (...three) => mergeDocuments(...three, reopened.assets) })
  await collect()
  reopened.undo()
  expect(assetsUsedBy(reopened.document).samples).toEqual(ids)
  expect(ids.filter((id) => reopened.assets.has(id))).toEqual(ids)
})
