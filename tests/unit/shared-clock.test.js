import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { Editor } from '../../src/editor/editor.ts'
import { bodyInScene, drawBody } from '../../src/editor/performer-body.ts'
import { SharedClock } from '../../src/editor/shared-clock.ts'
import { Stage } from '../../src/interaction/stage.ts'
import { openFile } from '../../src/project/open.ts'
import { puppetFile } from '../support/puppets.js'

const at = (time, isRunning) => ({ clock: { clip: 'Sway', time, isRunning }, held: [], body: null })

test('a follower takes the clip and time of whoever moves, until it scrubs against a performer', async () => {
  const editor = new Editor(await openFile('hero.glb', puppetFile({ sway: true }).glb()))
  editor.run([{ do: 'newClip', name: 'Mine' }])
  const choice = createStore(() => ({ isFollowing: true }))
  const clock = new SharedClock(editor, choice)
  const shown = () => [editor.state.document.currentClip, editor.transport.time]

  clock.hear(1, at(1, false), undefined)
  expect(shown()).toEqual(['Mine', 0])
  clock.hear(1, at(1.5, false), at(1, false))
  expect([...shown(), clock.own]).toEqual(['Sway', 1.5, null])
  editor.transport.seek(0.5)
  expect(clock.own).toEqual(at(0.5, false).clock)

  clock.hear(1, at(0.1, true), at(1.5, false))
  clock.hear(2, at(1.9, true), undefined)
  expect(shown()).toEqual(['Sway', 0.1])
  editor.transport.seek(1)
  clock.hear(1, at(0.2, true), at(0.1, true))
  expect([...shown(), choice.getState().isFollowing]).toEqual(['Sway', 1, false])
})

test('a performer is drawn where they stand beside the stage, at its scale', () => {
  const stage = new Stage()
  stage.place([0, 1, -0.5], Math.PI / 2, 0.25)
  const hand = { kind: 'hand', isTracked: true, wrist: [0, 1, -0.25], wristRotation: [0, 0, 0, 1] }
  const head = { position: [0, 1.5, 0], rotation: [0, 0, 0, 1] }
  const body = bodyInScene({ stage, head, inputs: [hand, { ...hand, isTracked: false }] })
  const near = (numbers) => numbers.map((number) => expect.closeTo(number))
  expect([body.head, ...body.hands].map(({ position }) => position)).toEqual([near([-2, 2, 0]), near([-1, 0, 0])])
  const reaches = []
  drawBody({ line: (_from, [x]) => reaches.push(x) }, body)
  // The fingers are 15 cm from the wrist, and point at the stage.
  expect(Math.max(...reaches)).toBeCloseTo(-1 + 0.15 * 4)
})
