import { expect, test } from 'vitest'
import { FrameMeter } from '../../src/viewport/frame-meter.ts'

test('a second of frames is averaged, with every pass of the renderer, and the next starts afresh', () => {
  const meter = new FrameMeter()
  const play = (from, gaps, eyes) =>
    gaps.reduce((now, gap) => {
      meter.begin(now, eyes)
      meter.drew(2, { calls: 50, triangles: 30_000 })
      meter.drew(1, { calls: 10, triangles: 2000 })
      meter.end(now + 4.5)
      return now + gap
    }, from)
  const now = play(0, [...Array(96).fill(10), 40, 20], 2)
  expect(meter.lines).toEqual([
    '97 frames a second, longest 40 ms',
    'Script 1.5 ms, renderer 3.0 ms',
    '30 draw calls, 16,000 triangles an eye',
  ])
  play(now, Array(50).fill(20), 1)
  expect(meter.lines[0]).toBe('50 frames a second, longest 20 ms')
  expect(meter.lines[2]).toBe('60 draw calls, 32,000 triangles')
})
