import { beepsWav } from '../support/wav.js'
import { expect, test } from './support/desk.js'
import { mouseDriver } from './support/rigging-drivers.js'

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
