import { expect, test } from 'vitest'
import { assetsUsedBy } from '../../src/document/assets.ts'
import { Editor } from '../../src/editor/editor.ts'
import { withTakeFinished } from '../../src/editor/recover-take.ts'
import { TakeJournal } from '../../src/editor/take-journal.ts'
import { openFile } from '../../src/project/open.ts'
import { thinVersions } from '../../src/storage/thin-versions.ts'
import { puppetFile } from '../support/puppets.js'

const FRAME_SECONDS = 1 / 30
const FRAMES_A_CHUNK = 7
const loopRange = { from: 0, to: 0.9 }
const punchRange = { from: 0.3, to: 0.8 }

/** The clips, with each sample file's numbers in place of its id. */
function contentsOf(document, assets) {
  const ids = new Set(assetsUsedBy(document).samples)
  return JSON.parse(JSON.stringify(document.clips, (_, value) => (ids.has(value) ? [...assets.samples(value)] : value)))
}

/** The left hand is held throughout and is lost for a while. The right is let go and taken again, and so is the head. */
async function perform(settings, frames, isWriteLost = () => false) {
  const project = await openFile('puppet.glb', puppetFile({ sway: true }).glb())
  const editor = new Editor(project)
  editor.transport.configure(settings)
  editor.transport.record()
  const { take } = editor.transport
  const journal = new TakeJournal(take)
  const hold = (control) => editor.grabs.begin({ actor: 'puppet', control })
  const left = hold('leftArm.target')
  left.raw = structuredClone(left.shown)
  const stored = { chunks: [] }
  let others = []
  for (let frame = 1; frame <= frames; frame++) {
    if (frame % 25 === 5) others = ['rightArm.target', 'head'].map(hold)
    if (frame % 25 === 24) for (const grab of others) editor.grabs.release(grab)
    for (const grab of editor.grabs.all) grab.shown.position[1] = 1.2 + 0.1 * Math.sin(frame / 5)
    left.raw.position[1] = left.shown.position[1] + 0.001 * (frame % 2)
    left.isTracked = frame % 27 < 12 || frame % 27 > 15
    editor.tick(frame * FRAME_SECONDS)
    if (frame % FRAMES_A_CHUNK !== 0) continue
    const write = journal.next(project.history.before(take), project.document)
    if (isWriteLost(frame)) continue
    stored.chunks[write.index] = structuredClone(write.chunk)
    Object.assign(stored, structuredClone(write.describe()))
    write.stored()
  }
  return { project, editor, stored }
}

test.each([
  ['a plain take', {}],
  ['laps', { loopRange }],
  ['a punch', { punchRange }],
  ['slow speed', { recordSpeed: 0.5, clock: 'free' }],
  ['an overdub in punched laps', { loopRange, punchRange, blend: 'add' }],
  ['a take with writes that failed', { loopRange }, (frame) => frame === 14 || frame === 63],
])('%s comes back from its chunks as stopping would have kept it', async (_, settings, isWriteLost) => {
  for (const frames of [21, 70]) {
    const { project, editor, stored } = await perform(settings, frames, isWriteLost)
    const recovered = withTakeFinished(project.document, stored, project.assets)
    editor.transport.stop()
    expect(assetsUsedBy(recovered).samples.length).toBeGreaterThan(2)
    expect(contentsOf(recovered, project.assets)).toEqual(contentsOf(project.document, project.assets))
  }
})

test('a chunk holds only what is new, however long the take', async () => {
  const { stored } = await perform({}, 210)
  const counts = stored.chunks.flatMap(({ spans }) => spans.map(({ times }) => times.length))
  expect(Math.max(...counts)).toBe(FRAMES_A_CHUNK)
})

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000]
const version = (revision, savedAt, assets = {}) => ({ revision, savedAt, assetBytes: new Map(Object.entries(assets)) })

test('versions thin out with age, and their number is bounded', () => {
  let [versions, revision, now] = [[], 0, 0]
  for (let day = 0; day < 280; day++)
    for (now = day * DAY; now < day * DAY + 6 * HOUR; now += 5 * MINUTE)
      versions = thinVersions([...versions, version(++revision, now)], [], now)
  const countAged = (from, to) => versions.filter(({ savedAt }) => now - savedAt > from && now - savedAt <= to).length
  expect(versions.length).toBeLessThanOrEqual(40)
  expect([countAged(0, HOUR), countAged(HOUR, 6 * HOUR), countAged(DAY, 8 * DAY)]).toEqual([12, 5, 7])
  expect(countAged(60 * DAY, Infinity)).toBeGreaterThan(3)
})

test('work that was restored over is not thinned out', () => {
  const versions = Array.from({ length: 9 }, (_, index) => version(index, index))
  versions[1].isBeforeRestore = true
  expect(thinVersions(versions, [], 2 * DAY).map(({ revision }) => revision)).toEqual([8, 7, 6, 5, 4, 1])
})

test('only assets that the project has given up count towards the bound on size, and each once', () => {
  const versions = [{ model: 900e6 }, { older: 60e6 }, { old: 150e6 }, { model: 900e6, old: 150e6 }].map(
    (assets, index) => version(index, index * HOUR, assets),
  )
  expect(thinVersions(versions, ['model'], 4 * HOUR).map(({ revision }) => revision)).toEqual([3, 2, 0])
})
