import { expect, onTestFinished, test, vi } from 'vitest'
import { Link } from '../../src/link/link.ts'
import { BEAT_MS } from '../../src/link/protocol.ts'

test('a network that falls silent is given up within ten seconds, and taken up again', async () => {
  let isUp = true
  const sockets = []
  class QuietSocket extends EventTarget {
    readyState = 0
    constructor() {
      super()
      sockets.push(this)
      setTimeout(() => isUp && Object.assign(this, { readyState: 1 }).dispatchEvent(new Event('open')))
    }
    close() {
      this.readyState = 2
    }
  }
  const answer = (_, { signal }) =>
    new Promise((resolve, reject) => {
      if (isUp) resolve({ ok: true, json: async () => ({ folderName: 'Work' }) })
      signal.addEventListener('abort', reject)
    })
  vi.useFakeTimers()
  vi.stubGlobal('WebSocket', QuietSocket).stubGlobal('fetch', answer)
  vi.stubGlobal('localStorage', { getItem: () => 'token' }).stubGlobal('document', { baseURI: 'https://localhost/' })
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals())

  const link = new Link()
  await link.resume()
  const studio = link.openSocket('studio')
  studio.onclose = vi.fn()
  for (let beat = 0; beat < 20; beat++) {
    await vi.advanceTimersByTimeAsync(BEAT_MS)
    sockets[0].dispatchEvent(new MessageEvent('message', { data: '' }))
  }
  expect([link.store.getState().phase, sockets.length]).toEqual(['connected', 2])

  isUp = false
  const save = link.request('file', { method: 'PUT' }).catch(({ message }) => message)
  await vi.advanceTimersByTimeAsync(10_000)
  expect(await save).toBe('The server does not answer.')
  expect(link.store.getState().phase).toBe('lost')
  expect(studio.onclose).toHaveBeenCalled()

  isUp = true
  await vi.advanceTimersByTimeAsync(9000)
  expect([link.store.getState().phase, studio.readyState]).toEqual(['connected', 1])
})
