import { unzipSync, zipSync } from 'fflate'
import { beforeEach, expect, test, vi } from 'vitest'
import { LIMITS } from '../../src/document/limits.ts'
import { currentClipOf } from '../../src/document/queries.ts'
import { Editor } from '../../src/editor/editor.ts'
import { chosenFile } from '../../src/editor/reader.ts'
import { Soundtrack } from '../../src/editor/soundtrack.ts'
import { waveformOf } from '../../src/editor/waveform.ts'
import { openFile } from '../../src/project/open.ts'
import { key, puppetFile } from '../support/puppets.js'

const BYTES = new Uint8Array([1, 2, 3, 4, 5])
/** Ten seconds of stereo, with a click in the left at 2 s and a louder one in the right at 3 s. */
const CHANNELS = [new Float32Array(80_000).with(16_000, 0.25), new Float32Array(80_000).with(24_000, -0.5)]

let [project, editor, soundtrack, clock, voices] = []
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
  project.run([key('hips', 4, { position: [0, 0.9, 0] })])
  editor = new Editor(project)
  ;[clock, voices] = [0, []]
  soundtrack = new Soundtrack(editor, async (bytes) => {
    if (bytes[0] !== 1) throw new Error('is no sound.')
    return { waveform: waveformOf(CHANNELS, 8000), play }
  })
})

function play(position, rate, within) {
  const startedAt = clock
  const voice = {
    rate,
    within,
    startedAt,
    position: () => position + (clock - startedAt) * rate,
    stop: () => (voice.isOver = true),
  }
  voices.push(voice)
  return voice
}

const heard = () =>
  voices
    .filter(({ isOver, position, within }) => !isOver && position() >= within.from)
    .map((voice) => +voice.position().toFixed(6))
const add = (bytes = BYTES) => soundtrack.add(chosenFile(new File([bytes], '太鼓.wav')))
const soundOf = ({ document }) => currentClipOf(document).sound

function wait(seconds) {
  editor.tick(clock)
  for (let i = 0; i < seconds * 8; i++) {
    clock += 1 / 8
    editor.tick(clock)
  }
}

test('a sound is saved byte for byte, undone, and missed when it is gone from the file', async () => {
  await add()
  project.run([{ do: 'moveSound', start: -1.5 }])
  const file = await project.export('bunraku')
  const opened = await openFile('a.bunraku', file)
  expect(soundOf(opened)).toMatchObject({ name: '太鼓.wav', start: -1.5 })
  expect(opened.assets.bytes(soundOf(opened).file)).toEqual(BYTES)
  expect(opened.inspect().clips[0].duration).toBe(4)
  const without = unzipSync(file, { filter: ({ name }) => !name.startsWith('sounds/') })
  await expect(openFile('a.bunraku', zipSync(without))).rejects.toThrow('A sound is missing')
  project.run([{ do: 'removeSound' }])
  expect(soundtrack.store.getState().waveform).toBeNull()
  project.undo()
  await vi.waitFor(() => expect(soundtrack.range).toEqual({ from: 0, to: 8.5 }))
})

test('what is too large or is no sound is refused by name, and the sound that was there stays', async () => {
  await add()
  const { document } = project
  await expect(add(new Uint8Array([9]))).rejects.toThrow('太鼓.wav is no sound.')
  await expect(soundtrack.add({ path: 'big.wav', file: { size: LIMITS.soundBytes + 1 } })).rejects.toThrow('128 MB')
  expect(() => project.run([{ do: 'addSound', name: 'a', bytes: [1] }])).toThrow('Uint8Array')
  expect(project.document).toBe(document)
})

test('the waveform has each click at its time in the clip', async () => {
  await add()
  project.run([{ do: 'moveSound', start: 1 }])
  const peaks = [0, 2.9, 2.98, 3.98, 12].map((from) => soundtrack.peakBetween(from, from + 0.04))
  expect(peaks).toEqual([0, 0, 0.5, 1, 0])
})

test('it keeps step with playing, a change of speed, the loop and a seek', async () => {
  await add()
  project.run([{ do: 'moveSound', start: 0.5 }])
  editor.transport.play()
  wait(2)
  expect([heard(), voices.length]).toEqual([[1.5], 2])
  editor.session.setState({ speed: 2 })
  wait(1.5)
  expect([editor.transport.time, heard()]).toEqual([1, [0.5]])
  editor.transport.seek(3)
  expect(heard()).toEqual([])
  editor.transport.play()
  expect(heard()).toEqual([2.5])
  soundtrack.store.setState({ isMuted: true })
  expect(heard()).toEqual([])
})

test('each lap of a loop is started a lap ahead, and is cut where the loop ends', async () => {
  await add()
  editor.transport.configure({ loopRange: { from: 1, to: 2 } })
  editor.transport.play()
  wait(3.25)
  const [voice, next, ...others] = voices.filter(({ isOver }) => !isOver)
  expect([voice.position(), voice.startedAt, voice.within]).toEqual([1.25, 2, { from: 1, to: 2 }])
  expect([next.position(), others]).toEqual([0.25, []])
})

test('it makes the clock free, waits for the count-in, slows with the take and stops for an interruption', async () => {
  expect(editor.transport.clock).toBe('grab')
  await add()
  expect(editor.transport.clock).toBe('free')
  editor.transport.configure({ countInSeconds: 1, recordSpeed: 0.5 })
  editor.transport.record()
  wait(0.5)
  expect(voices).toEqual([])
  wait(2.5)
  expect([editor.transport.time, heard()]).toEqual([1, [1]])
  editor.interrupt()
  expect(heard()).toEqual([])
})
