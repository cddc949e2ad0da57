// The second table of docs/performance.md. It measures the built page, with the fixtures of the browser tests.
import { expect, test } from '../tests/browser/support/headset.js'
import { countsFromAfar, openHeavy } from '../tests/browser/support/heavy.js'
import { scriptBytesUntilPosed } from '../tests/browser/support/loading.js'
import { performFrames, startPerforming } from '../tests/browser/support/performing.js'
import { heavyFigure } from '../tests/support/heavy-figure.js'
import { clipCommands, figureGlb, range, takeCommands } from './figure.js'
import { growthRow, limitRow, printTable } from './table.js'

const FRAMES_A_ROUND = 15
const USUAL_CLIPS = 3
const HEAVY = {
  triangles: 1_200_000,
  meshes: 120,
  materials: 40,
  textureSizes: [8192, 4096, 4096, 4096],
  morphs: 52,
  joints: 220,
  hasGlass: true,
}
const TOON = { triangles: 300_000, meshes: 110, materials: 12, morphs: 52, isToon: true }
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0)
const rows = []

/** The mean of the fastest round, as the page's clock is too coarse for one frame. */
function scriptMilliseconds(frames) {
  const rounds = range(frames.length / FRAMES_A_ROUND).map((i) =>
    frames.slice(i * FRAMES_A_ROUND).slice(0, FRAMES_A_ROUND),
  )
  return Math.min(...rounds.map((round) => sum(round.map(({ script }) => script)) / FRAMES_A_ROUND))
}

test.afterAll(() => printTable('in the page', rows))

test('two controls are recorded', async ({ headset }) => {
  const { left, right } = await startPerforming(headset)
  const frames = await performFrames(headset.page, [left, right], 300)
  rows.push(
    limitRow('script a frame, while two controls are recorded', scriptMilliseconds(frames), 'ms', 2),
    limitRow('React renders in those 300 frames', sum(frames.map(({ renders }) => renders)), '', 0),
    limitRow('draw calls an eye in one of them', (await countsFromAfar(headset)).drawCallsAnEye, '', 80),
  )
})

test('ten characters play', async ({ headset }) => {
  const { page } = headset
  await page.evaluate(async (glb) => {
    await window.bunraku.open('figure.glb', glb)
    const { project } = window.bunraku
    for (let i = 1; i < 10; i++) await project.add('figure.glb', glb, {}, { as: 'actor' })
  }, figureGlb(10))
  const { actors } = await headset.inspect()
  await headset.run({ do: 'newClip', name: 'All' })
  for (const [i, { name: actor }] of actors.entries()) {
    const rest = (await headset.poseAt(0)).controls
    const shifted = Object.fromEntries(
      Object.entries(rest).map(([name, { position }]) => [name, { position: position.with(0, position[0] + 1.5 * i) }]),
    )
    await headset.run(...takeCommands(shifted, 10).map((command) => ({ ...command, actor })))
  }
  const { right } = await headset.hands()
  await right.open('Takes')
  await right.poke('play')
  await right.rest()
  await performFrames(page, [], 90)
  const before = await headset.shown()
  const frames = await performFrames(page, [], 300)
  expect(await headset.shown()).not.toEqual(before)
  rows.push(
    limitRow('script a frame, while ten characters play takes on six controls', scriptMilliseconds(frames), 'ms', 2),
  )
})

test('a heavy character is posed', async ({ headset }) => {
  const { page } = headset
  // Controllers cost more to draw than hands.
  await headset.hands('squeeze')
  await openHeavy(page, heavyFigure(HEAVY))
  // Before the emulator's slow frames can make it step down.
  const { drawCallsAnEye, trianglesAnEye, textureBytes } = await countsFromAfar(headset)
  const { left, right } = await startPerforming(headset)
  const frames = await performFrames(page, [left, right], 300)
  rows.push(
    limitRow(
      'script a frame, while two controls of a heavy character are recorded',
      scriptMilliseconds(frames),
      'ms',
      2,
    ),
    limitRow('its draw calls an eye', drawCallsAnEye, '', 80),
    limitRow('its triangles an eye', trianglesAnEye, '', 750_000),
    limitRow("its textures and morph targets, with the panels' and controllers'", textureBytes / 1e6, 'MB', 400),
  )
})

test('a toon with outlines is shown', async ({ headset }) => {
  await headset.hands('squeeze')
  await openHeavy(headset.page, heavyFigure(TOON))
  const { drawCallsAnEye } = await countsFromAfar(headset)
  rows.push(limitRow('draw calls an eye for a toon with outlines', drawCallsAnEye, '', 80))
})

test('an edit is made, undone and saved', async ({ headset }) => {
  const { page } = headset
  await headset.leave()
  const rest = (await headset.poseAt(0)).controls
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const spent = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value
  const editAndUndo = async (position) => {
    const { project } = window.bunraku
    const untilSaved = async () => {
      const changed = () =>
        new Promise((resolve) =>
          new MutationObserver((_, self) => resolve(self.disconnect())).observe(document.body, {
            subtree: true,
            attributeFilter: ['data-saving'],
          }),
        )
      do await changed()
      while (!document.querySelector('[data-saving=saved]'))
    }
    project.run([{ do: 'key', control: 'leftArm.target', time: 1.2, position }])
    await untilSaved()
    project.undo()
    await untilSaved()
  }
  const commands = JSON.stringify(clipCommands(rest))
  let clips = 0
  const costWith = async (count) => {
    const addClip = ([name, json]) => window.bunraku.project.run([{ do: 'newClip', name }, ...JSON.parse(json)])
    for (; clips < count; clips++) await page.evaluate(addClip, [`Clip ${clips}`, commands])
    await expect(page.locator('[data-saving=saved]')).toBeAttached()
    const costs = []
    for (const _ of range(8)) {
      const before = await spent()
      await page.evaluate(editAndUndo, [0.3, 1.2, 0.2])
      costs.push((await spent()) - before)
    }
    return Math.min(...costs)
  }
  await costWith(USUAL_CLIPS)
  const usual = await costWith(USUAL_CLIPS)
  const work = `an edit and its undo, each autosaved, among ${10 * USUAL_CLIPS} clips beside ${USUAL_CLIPS}`
  rows.push(growthRow(work, [await costWith(10 * USUAL_CLIPS), usual], 'ms', 2))
})

test('the page loads', async ({ browser, studioUrl }) => {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, serviceWorkers: 'block' })
  const bytes = await scriptBytesUntilPosed(page, studioUrl, 'leftArm.target')
  rows.push(limitRow('gzipped script loaded before the mannequin is posed', bytes / 1000, 'kB', 700))
  await page.close()
})
