import { beepsWav } from '../support/wav.js'
import { apart, deskOf, expect, HAND, test } from './support/desk.js'
import { isRed, markerGlb, middleOfRed, projected, readPng, readVideo, saved } from './support/footage.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { untilReady } from './support/studio.js'

test.describe(() => {
  test.use({ isDrawn: true, deviceScaleFactor: 0.5 })

  test('a video and a picture show what a moving camera sees, with the sound in step', async ({ page, studioUrl }) => {
    await page.goto(studioUrl)
    await untilReady(page)
    const desk = deskOf(page)
    const ui = mouseDriver(page, desk)
    const open = (name, bytes) =>
      page.evaluate(([name, bytes]) => window.bunraku.open(name, new Uint8Array(bytes)), [name, [...bytes]])
    await open('marker.glb', markerGlb())
    await open('beeps.wav', beepsWav(1))
    const [size, fovDegrees] = [{ width: 160, height: 96 }, 40]
    const cameraAt = (time) => [0.8 * time - 0.4, 0.7, 1.5]
    const markerAt = (time) => [0, 0.5 + 0.4 * time, 0]
    const keyAt = (time) => ({
      do: 'key',
      actor: 'Dolly',
      control: 'root',
      time,
      position: cameraAt(time),
      tween: 'linear',
    })
    await desk.run(
      { do: 'addCamera', name: 'Dolly', position: cameraAt(0), fovDegrees },
      { do: 'addCamera', name: 'In the way', position: [0.3, 0.8, 0] },
      ...[0, 1].map(keyAt),
      { do: 'moveSound', start: 0.2 },
    )
    await ui.open('Review', 'Video')
    for (const [id, value] of Object.entries({ videoWidth: size.width, videoHeight: size.height, videoFps: 10 }))
      await ui.type(id, String(value))

    const video = await saved(page, () => ui.press('saveVideo'))
    const aac = { codec: 'mp4a.40.2', sampleRate: 48_000, numberOfChannels: 2 }
    const { supported } = await page.evaluate((aac) => AudioEncoder.isConfigSupported(aac), aac)
    expect(video.name).toBe(`Rise Dolly.${supported ? 'mp4' : 'webm'}`)
    const times = [0, 0.4, 0.9]
    const { duration, frames, samples } = await readVideo(
      page,
      video.bytes,
      times.map((time) => time + 0.05),
    )
    expect(duration).toBeCloseTo(1, 1)
    for (const [i, time] of times.entries())
      expect(apart(middleOfRed(frames[i]), projected(markerAt(time), cameraAt(time), fovDegrees, size))).toBeLessThan(
        1.2,
      )
    const beepAfter = (time) => samples.findIndex((sample, i) => i > time * 8000 && Math.abs(sample) > 0.3) / 8000
    expect([beepAfter(0), beepAfter(0.6)]).toEqual([expect.closeTo(0.2, 1), expect.closeTo(0.7, 1)])

    await ui.seek(0.4)
    const picture = readPng((await saved(page, () => ui.press('savePicture'))).bytes)
    const [x, y] = projected(markerAt(0.4), cameraAt(0.4), fovDegrees, size)
    expect(apart(middleOfRed(picture), [x, y])).toBeLessThan(0.6)
    // Handles and cameras are pale, and all else here is red or dark.
    expect(picture.pixels.filter((pixel) => !isRed(pixel) && pixel[2] > 90)).toEqual([])
    await desk.button('Look through').click()
    const frame = await page.locator('.camera-frame figure').boundingBox()
    const inFrame = [frame.x + (x / size.width) * frame.width, frame.y + (y / size.height) * frame.height]
    await expect
      .poll(async () => apart(await desk.locateOnScreen({ position: markerAt(0.4) }), inFrame))
      .toBeLessThan(1)
    const [left, top] = await desk.locateOnScreen({ position: [0.06, 0.72, 0] })
    const [onScreen] = readPng(await page.screenshot({ clip: { x: left, y: top, width: 2, height: 2 } })).pixels
    const middle = Math.floor(y) * size.width + Math.floor(x)
    expect(apart(picture.pixels[middle], onScreen)).toBeLessThan(2)
    expect(apart(frames[1].pixels[middle], onScreen)).toBeLessThan(12)

    await desk.run(keyAt(500))
    await ui.press('saveVideo')
    await expect(page.getByText(/Filming frame \d\d/)).toBeVisible()
    await ui.press('cancelTask')
    await expect(desk.button('Save video')).toBeEnabled()
    await expect(page.getByRole('alert')).toBeHidden()
  })
})

test('the front view has no perspective, and a camera is moved from behind its lens', async ({ page, desk }) => {
  const ui = mouseDriver(page, desk)
  const pixelOf = (position) => desk.locateOnScreen({ position })
  const depthShows = async () => apart(await pixelOf([0.5, 1, 0]), await pixelOf([0.5, 1, -1])) > 0.01
  await page.keyboard.press('1')
  await expect.poll(depthShows).toBe(false)
  const [before, pixel] = [await desk.positionAt(HAND, 0), await desk.pixelOf(HAND)]
  await desk.drag(pixel, [-20, -10])
  expect(apart(await desk.pixelOf(HAND), [pixel[0] - 20, pixel[1] - 10])).toBeLessThan(1)
  expect((await desk.positionAt(HAND, 0))[2]).toBeCloseTo(before[2], 4)
  const { x, y, width, height } = await page.getByRole('main').boundingBox()
  const backdrop = [x + 0.8 * width, y + 0.7 * height]
  await desk.drag(backdrop, [-15, 0])
  await expect.poll(depthShows).toBe(true)

  await ui.open('Review', 'Cameras')
  const orbited = await pixelOf([0.3, 1, 0])
  await ui.press('addCameraAtView')
  await expect(page.getByText('Camera · 1280 × 720')).toBeVisible()
  await desk.type('Time', '1')
  const framed = await pixelOf([0, 1, 1])
  await desk.drag(backdrop, [-60, 0])
  await expect(desk.lane('Camera: 1 key')).toBeVisible()
  expect(apart(await pixelOf([0, 1, 1]), framed)).toBeGreaterThan(10)
  await page.keyboard.press('ControlOrMeta+z')
  await expect.poll(async () => apart(await pixelOf([0, 1, 1]), framed)).toBeLessThan(0.1)
  const [near, far] = [
    [0, 1, 1],
    [0, 1, -1],
  ]
  const gap = async () => apart(await pixelOf(near), await pixelOf(far))
  const gapBefore = await gap()
  await page.keyboard.down('Alt')
  await desk.drag(backdrop, [-6, 0])
  await page.keyboard.up('Alt')
  // A turn on the spot moves the picture with next to no parallax.
  expect(apart(await pixelOf(near), framed)).toBeGreaterThan(10)
  expect(Math.abs((await gap()) - gapBefore)).toBeLessThan(2)
  await page.keyboard.press('ControlOrMeta+z')
  await expect(desk.lane('Camera: 1 key')).toBeHidden()
  for (const notch of [-100, -100]) await page.mouse.wheel(0, notch)
  await expect(desk.lane('Camera: 1 key')).toBeVisible()
  await page.keyboard.press('r')
  await desk.pull(backdrop, [-40, 0])
  await expect.poll(desk.time).toBeGreaterThan(1.2)
  await page.mouse.up()
  await page.keyboard.press('r')
  expect(await desk.duration()).toBeGreaterThan(1.2)
  await page.keyboard.press('0')
  await expect.poll(async () => apart(await pixelOf([0.3, 1, 0]), orbited)).toBeLessThan(0.1)

  await desk.run({ do: 'newClip', name: 'Other' })
  await page.keyboard.press('2')
  await expect(page.locator('.compared p').first()).toHaveText('Other')
  expect(await desk.pixelOf(HAND)).toBeNull()
  await page.keyboard.press('2')
  await expect.poll(() => desk.pixelOf(HAND)).not.toBeNull()
})
