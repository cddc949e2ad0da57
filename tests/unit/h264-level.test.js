import { expect, test } from 'vitest'
import { h264CodecOf } from '../../src/editor/h264-level.ts'

test.each([
  [720, 576, 25, 3],
  [1280, 720, 30, 3.1],
  [1280, 720, 60, 3.2],
  [1920, 1080, 30, 4],
  [1920, 1080, 60, 4.2],
  [1080, 1920, 60, 4.2],
  [1920, 1080, 120, 5.1],
  [3840, 2160, 30, 5.1],
  [3840, 2160, 60, 5.2],
  [4096, 4096, 120, 6.1],
  // Few blocks, but too long a side for a lower level.
  [4096, 16, 30, 4],
])('%i x %i at %i frames a second is H.264 level %f', (width, height, fps, level) => {
  const [, hex] = h264CodecOf({ width, height, fps }, 'Google Inc.').match(/^avc1\.6400([\da-f]{2})$/)
  expect(Number.parseInt(hex, 16) / 10).toBe(level)
})

test('Safari is asked for Constrained Baseline', () => {
  expect(h264CodecOf({ width: 1920, height: 1080, fps: 60 }, 'Apple Computer, Inc.')).toBe('avc1.42402a')
})
