import { beepsWav, wavOf } from '../support/wav.js'
import { expect, HAND, test } from './support/desk.js'
import { drop } from './support/drop.js'
import { mouseDriver } from './support/rigging-drivers.js'
import { untilReady } from './support/studio.js'

test('a sound is opened, heard from the playhead in a take, and kept when the next file is no sound', async ({
  page,
  desk,
}) => {
  const ui = mouseDriver(page, desk)
  await page.evaluate(() => {
    // A test machine may have no sound card to start.
    Object.defineProperty(AudioContext.prototype, 'state', { value: 'running' })
    window.offsets = []
    AudioBufferSourceNode.prototype.start = (_, offset) => window.offsets.push(offset)
    AudioBufferSourceNode.prototype.stop = () => {}
  })
  const choose = async (name, buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), ui.press('openSound')])
    await chooser.setFiles({ name, buffer, mimeType: 'audio/wav' })
  }
  await ui.open('Takes', 'Sound')
  await choose('Beat.WAV', beepsWav(3))
  await expect(page.getByText('Beat.WAV, 3.00 s')).toBeVisible()
  await ui.type('soundStart', '-1')
  await ui.transport('record')
  await expect.poll(() => page.evaluate(() => window.offsets[0])).toBeCloseTo(1, 0)
  await ui.transport('record')
  await choose('notes.wav', Buffer.from('not a sound'))
  await expect(page.getByText('notes.wav is not a sound that this browser can play')).toBeVisible()
  await expect(page.getByText('Beat.WAV, 3.00 s')).toBeVisible()
  await ui.open('Takes', 'Capture')
  await expect(page.getByText('Body capture needs a headset')).toBeVisible()
})

/** Whatever goes to the speakers is also noted in `heard`, as the first level of each block and its rise a second. */
async function tapSpeakers() {
  const speakers = new AudioContext()
  const code = `registerProcessor('tap', class extends AudioWorkletProcessor {
    process([[levels = [0, 0]]]) {
      this.port.postMessage([levels[0], ((levels.at(-1) - levels[0]) * sampleRate) / 127])
      return true
    }
  })`
  await speakers.audioWorklet.addModule(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })))
  const tap = new AudioWorkletNode(speakers, 'tap')
  tap.connect(speakers.destination)
  window.heard = []
  tap.port.onmessage = ({ data }) => window.heard.push(data)
  window.AudioContext = new Proxy(AudioContext, { construct: () => speakers })
  const { connect } = AudioNode.prototype
  AudioNode.prototype.connect = function (to) {
    return connect.call(this, to === speakers.destination ? tap : to)
  }
  await speakers.resume()
}

test.describe(() => {
  test.use({ bypassCSP: true })

  test('a dropped sound outlasts a reload, and is heard in step with the playhead', async ({ page, desk }) => {
    // Its level tells which of its seconds is being heard.
    await drop(
      page,
      'ramp.wav',
      wavOf(3, (time) => (time + 1) / 4),
    )
    await expect(desk.lane('Sound: ramp.wav')).toBeVisible()
    await desk.run({ do: 'key', control: HAND, time: 2, position: [0.4, 1.5, 0.2] })
    await expect(page.locator('[data-saving=saved]')).toBeVisible()
    await page.reload()
    await untilReady(page)
    await expect(desk.lane('Sound: ramp.wav')).toBeVisible()
    await desk.button('1x').click()
    await page.evaluate(tapSpeakers)
    const blocks = () => page.evaluate(() => window.heard)
    const heard = async () =>
      (await blocks()).flatMap(([level, rise]) => (level > 0.2 ? { second: 4 * level - 1, speed: 4 * rise } : []))

    for (const speed of [1, 0.5]) {
      await desk.button(`${speed}x`).click()
      await desk.type('Time', '1.5')
      await page.evaluate(() => window.heard.splice(0))
      await desk.button('Play').click()
      await expect.poll(async () => (await heard()).some(({ second }) => second < 1)).toBe(true)
      await desk.button('Play').click()
      await expect.poll(async () => (await blocks()).slice(-50).every(([level]) => level === 0)).toBe(true)

      // The output's latency can change between two laps, which then overlap by a few blocks of 3 ms.
      const sounded = await heard()
      const all = sounded.filter(({ second }) => second < 2.9)
      expect(sounded.length - all.length).toBeLessThan(15)
      const lap = all.findIndex(({ second }) => second < 1)
      console.log(
        `At ${speed}x it starts at ${all[0].second}, and loops from ${all[lap - 1].second} to ${all[lap].second}`,
      )
      // It is sent early by the output's latency, and a frame may come late.
      expect(all[0].second).toBeGreaterThan(1.499)
      expect(all[0].second).toBeLessThan(1.75)
      expect(all[lap - 1].second).toBeGreaterThan(1.85)
      expect(all[lap - 1].second).toBeLessThan(2.01)
      expect(all[lap].second).toBeLessThan(0.4)
      expect(all.map((block) => block.speed).sort((a, b) => a - b)[all.length >> 1]).toBeCloseTo(speed, 1)
    }
  })
})
