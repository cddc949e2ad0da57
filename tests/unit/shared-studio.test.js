import { expect, test } from 'vitest'
import { framesOf } from '../../src/link/parcels.ts'
import { patchBetween } from '../../src/link/patch.ts'
import { SharedStudio } from '../support/shared-studio.js'
import { seededRandom } from '../support/skeletons.js'

const key = (time, x = time) => ({ do: 'key', control: 'root', time, position: [x, 0, 0] })
const take = (name, x) => ({
  do: 'record',
  control: 'root',
  take: name,
  times: [0, 0.5, 1],
  samples: { position: [0, 0, 0, x, 0, 0, x, 1, 0] },
})
const layersOf = ({ document }) => document.clips.flatMap(({ parts }) => parts.flatMap(({ layers }) => layers))
const keysOf = (project) =>
  layersOf(project).flatMap(({ tracks = [] }) => tracks.flatMap(({ keys }) => keys.map(({ time }) => time)))
const workOf = ({ document }) => JSON.parse(JSON.stringify({ ...document, currentClip: '' }))
/** Each edit of the random sessions leaves something that no other leaves. */
const tracesOf = (project) => [
  ...keysOf(project).map((time) => `key ${time}`),
  ...[...layersOf(project), ...project.document.clips, ...project.document.actors].map(({ name }) => name),
]

async function randomSession(seed, hasDrops) {
  const random = seededRandom(seed)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const studio = new SharedStudio()
  const devices = await studio.start(3)
  const owners = new Map()
  const undone = new Set()
  const edit = (device, step) => {
    const [trace, command] = pick([
      [`key ${step}`, key(step)],
      [`key ${step}`, key(step)],
      [`Take ${step}`, take(`Take ${step}`, step)],
      [`Clip ${step}`, { do: 'newClip', name: `Clip ${step}` }],
      [`Box ${step}`, { do: 'addProp', shape: 'box', position: [step, 0, 0], name: `Box ${step}` }],
    ])
    device.project.run([command])
    owners.set(trace, device)
  }
  const turnBack = (device) => {
    const before = tracesOf(device.project)
    device.project[pick(['undo', 'undo', 'redo'])]()
    const after = tracesOf(device.project)
    for (const trace of before.filter((trace) => owners.has(trace) && !after.includes(trace))) {
      expect(owners.get(trace) === device, `seed ${seed}: undo took another's ${trace}`).toBe(true)
      undone.add(trace)
    }
    for (const trace of after.filter((trace) => !before.includes(trace))) undone.delete(trace)
  }
  const send = (device) => device.replica.push() ?? device.deliverUp(pick([1, 2, 9]))
  const receive = (device) => device.deliverDown(pick([1, 3, 9]))
  const usual = [edit, edit, turnBack, send, send, send, send, receive, receive, receive, receive, () => studio.write()]
  const mishaps = [(device) => device.drop(), (device) => device.reload(), () => studio.restart()]
  for (let step = 1; step <= 90; step++) {
    const device = pick(devices)
    if (random() < 0.4) device.connect()
    await pick(hasDrops && random() < 0.06 ? mishaps : usual)(device, step)
  }
  await studio.settle()
  return { studio, devices, kept: [...owners.keys()].filter((trace) => !undone.has(trace)), undone }
}

test.each([false, true])(
  'random edits, undo and delays never diverge or lose work (drops: %s)',
  async (hasDrops) => {
    const seeds = Number(process.env.SEEDS ?? 10)
    let together = 0
    for (let seed = 1; seed <= seeds; seed++) {
      const { studio, devices, kept, undone } = await randomSession(seed, hasDrops)
      for (const { project, path, replica, events, wasCutOff } of devices) {
        const saved = await studio.onDisk(path)
        expect([replica.phase, replica.isOnDisk, wasCutOff], `seed ${seed}`).toEqual(['live', true, false])
        expect(workOf(saved), `seed ${seed}`).toEqual(workOf(project))
        saved.showClip(project.document.currentClip)
        expect(saved.pose(0.7)).toEqual(project.pose(0.7))
        expect(events.some(({ type }) => type === 'keptApart')).toBe(path !== 'Play.bunraku')
      }
      const onDisk = (await Promise.all([...studio.files.keys()].map((path) => studio.onDisk(path)))).flatMap(tracesOf)
      expect(onDisk, `seed ${seed}`).toEqual(expect.arrayContaining(kept))
      if (studio.files.size > 1) continue
      expect(
        onDisk.filter((trace) => undone.has(trace)),
        `seed ${seed}`,
      ).toEqual([])
      together++
    }
    // Otherwise a design that always made copies would pass.
    if (!hasDrops) expect(together).toBe(seeds)
  },
  600_000,
)

test('steps that cross are merged, and undo takes back only one’s own', async () => {
  const studio = new SharedStudio()
  const [a, b] = await studio.start(2)
  a.project.run([key(2)])
  b.project.run([key(1)])
  await studio.settle()
  expect([keysOf(a.project), keysOf(b.project)]).toEqual([
    [1, 2],
    [1, 2],
  ])
  a.project.undo()
  await studio.settle()
  expect(keysOf(b.project)).toEqual([1])
  a.project.redo()
  await studio.settle()
  b.project.run([key(2, 7)])
  await studio.settle()
  a.project.undo()
  expect(a.events).toEqual([{ type: 'undoRefused' }])
  expect(a.project.pose(2).controls.root.position[0]).toBeCloseTo(7)
})

test('a take stays one undo step round another’s change, and each keeps its own clip', async () => {
  const studio = new SharedStudio()
  const [a, b] = await studio.start(2)
  const group = {}
  a.project.runInGroup([take('Take', 1)], group)
  b.project.run([{ do: 'newClip', name: 'Other' }])
  await studio.settle()
  a.project.runInGroup([take('Pass', 2)], group)
  a.project.undo()
  await studio.settle()
  expect([a, b].map(({ project }) => project.document.currentClip)).toEqual(['Clip', 'Other'])
  expect(tracesOf(b.project)).toEqual(['Clip', 'Other', 'Play'])
})

test.each(['online', 'offline'])('a clash %s keeps both versions, and says so', async (how) => {
  const studio = new SharedStudio()
  const [a, b] = await studio.start(2, [key(1, 0)])
  if (how === 'offline') b.drop()
  a.project.run([key(1, 1)])
  b.project.run([key(1, 2)])
  if (how === 'offline') await studio.settle(b)
  await studio.settle()
  expect([a.events, b.events]).toEqual([[], [{ type: 'keptApart', from: 'Play.bunraku', problem: null }]])
  for (const [path, x] of [
    ['Play.bunraku', 1],
    ['Play (2).bunraku', 2],
  ])
    expect((await studio.onDisk(path)).pose(1).controls.root.position[0]).toBeCloseTo(x)
})

test('what a full disk and then a kill have lost is brought back, with no copy', async () => {
  const studio = new SharedStudio()
  const [a, b] = await studio.start(2)
  studio.isDiskFull = true
  a.project.run([key(1)])
  await studio.settle()
  expect([b.replica.problem, b.replica.isOnDisk]).toEqual(['The disk has no room.', false])
  studio.restart()
  studio.isDiskFull = false
  b.project.run([take('Later', 1)])
  await b.reload()
  await studio.settle()
  expect([...studio.files.keys()]).toEqual(['Play.bunraku'])
  expect(tracesOf(await studio.onDisk('Play.bunraku'))).toEqual(expect.arrayContaining(['key 1', 'Later']))
  expect([workOf(a.project), a.replica.problem]).toEqual([workOf(b.project), null])
})

test('a file that something else has written is never overwritten', async () => {
  const studio = new SharedStudio()
  const [a, b] = await studio.start(2)
  const edited = await studio.onDisk('Play.bunraku')
  edited.run([key(5)])
  studio.restart()
  studio.files.set('Play.bunraku', { bytes: await edited.export('bunraku'), version: 'other' })
  b.project.run([key(1)])
  await studio.settle()
  expect([a, b].map(({ events }) => events[0].type)).toEqual(['replaced', 'keptApart'])
  expect(keysOf(await studio.onDisk('Play.bunraku'))).toEqual([5])
  expect(keysOf(await studio.onDisk(b.path))).toEqual([1])

  const { path } = b
  studio.files.set(path, studio.files.get('Play.bunraku'))
  b.project.run([key(2)])
  await studio.settle()
  expect(b.events[1]).toMatchObject({ type: 'keptApart', from: path })
  expect([keysOf(await studio.onDisk(path)), keysOf(await studio.onDisk(b.path))]).toEqual([[5], [1, 2]])
})

test('a bad step is refused or cut off, and reaches neither the others nor the disk', async () => {
  const studio = new SharedStudio()
  const [a, b] = await studio.start(2, [take('Take', 1)])
  const { document } = a.project
  const [before, { times }] = [workOf(b.project), layersOf(a.project)[0].spans[0]]
  const edited = (from, to) => patchBetween(document, JSON.parse(JSON.stringify(document).replaceAll(from, to)))
  const send = async (patch, assets) => {
    a.up.push(...framesOf({ type: 'step', base: a.replica.lineage.marks.at(-1), marks: ['bad'], patch }, assets))
    await studio.settle()
    return a.replica.problem
  }
  expect(await send({ head: 9, items: [], tail: 0 })).toMatch('does not fit')
  expect(await send({ fields: [['clips', { is: [] }]] })).toMatch('malformed')
  expect(await send(edited('"isMuted":false,', ''))).toMatch('a field is missing')
  expect(await send(edited(times, 'absent'))).toMatch('missing')
  expect(await send(edited(times, '../up'))).toMatch('misnamed')
  expect(await send(edited(times, 'short'), new Map([['short', new Uint8Array(4)]]))).toMatch('A take of root')
  expect(a.wasCutOff).toBe(false)
  await send(null, new Map([['../up', new Uint8Array(4)]]))
  expect(a.wasCutOff).toBe(true)
  expect([workOf(b.project), studio.writes]).toEqual([before, 1])
})
