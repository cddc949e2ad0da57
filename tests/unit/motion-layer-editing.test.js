import { afterAll, beforeEach, expect, test, vi } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { Motion } from '../../src/editor/motion.ts'
import { addKey, changeKey, deleteKey } from '../../src/editor/motion-keys.ts'
import { readPose } from '../../src/evaluate/pose.ts'
import { openFile } from '../../src/project/open.ts'
import * as libraryStore from '../../src/storage/library-store.ts'
import { expectNear, expectSamePose, key, plus, puppetFile } from '../support/puppets.js'

const writeLibrary = vi.spyOn(libraryStore, 'writeLibrary').mockResolvedValue()
afterAll(() => writeLibrary.mockRestore())

const HAND = 'rightArm.target'
const AIM = [-0.25, 1.3, 0.35]

let [project, editor, motion] = []
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
  project.run([key(HAND, 0, { position: AIM })])
  editor = new Editor(project)
  motion = new Motion(editor)
})

const shown = () => readPose(editor.evaluators[0])
const times = () => motion.layer.translation.y.map(({ time }) => time)

test('the preview follows each edit, and touches neither the clip nor its history', () => {
  const { document } = project
  motion.startEditing()
  motion.edit({ translation: { y: [{ time: 0.5, value: 0.1 }] }, rotation: {} })
  motion.store.setState({ preview: 'key' })
  expectNear(shown().joints['hand.R'].position, plus(AIM, [0, 0.1, 0]), 1e-5)
  motion.edit({ bone: 'head' })
  expectNear(shown().joints['hand.R'].position, AIM, 1e-5)
  editor.transport.record()
  expectSamePose(shown(), project.pose(0))
  editor.transport.stop()
  motion.goTo('home')
  expectSamePose(shown(), project.pose(0))
  expect(project.document).toBe(document)
})

test('a key stays chosen as it passes another, and never swallows one', () => {
  motion.startEditing()
  addKey(motion)
  expect(times()).toEqual([0, 0.04, 0.08, 0.26, 0.42])
  changeKey(motion, { time: 0.3 })
  changeKey(motion, { time: 0.42 })
  expect([times(), motion.keyIndex]).toEqual([[0, 0.08, 0.26, 0.3, 0.42], 3])
  changeKey(motion, { time: -1 })
  expect([editor.state.notice.text, motion.keyIndex]).toEqual([expect.stringMatching(/from 0 to/), 3])
  deleteKey(motion)
  expect(times()).toEqual([0, 0.08, 0.26, 0.42])
})

test('undoing a layer away closes it, and leaves the one that ships as it was', () => {
  motion.startEditing()
  motion.edit({ playRate: 2 })
  expect(motion.layer.name).toBe('Recoil 2')
  for (const _ of [1, 2]) motion.library.undo()
  expect([motion.state.page, motion.layer.playRate, editor.state.preview]).toEqual(['home', 1, null])
})

test("a link's copy is edited in the project, and closes when it is undone away", () => {
  motion.linkNow()
  motion.goTo('link', { actor: 'puppet', index: 0 })
  motion.startEditing()
  motion.edit({ playRate: 2 })
  expect([motion.openLink.layer.playRate, motion.chosen.layer.playRate]).toEqual([2, 1])
  for (const _ of [1, 2]) editor.undo()
  expect([motion.state.page, editor.state.preview]).toEqual(['links', null])
})

test('a write that fails is reported, and tried again with the next', async () => {
  writeLibrary.mockRejectedValueOnce(new Error('full'))
  motion.startEditing()
  await vi.waitFor(() => expect(editor.state.notice.text).toMatch(/could not keep your motion layer \(full\)/))
  motion.adopt(motion.layer)
  expect(writeLibrary.mock.lastCall.slice(1).map(({ size }) => size)).toEqual([0, 2])
})

test('the open link stays open as others come before it', () => {
  editor.transport.seek(2)
  motion.linkNow()
  motion.goTo('link', { actor: 'puppet', index: 0 })
  editor.transport.seek(1)
  motion.linkNow()
  expect(motion.openLink.time).toBe(2)
  editor.run([{ do: 'setLink', ...motion.state.link, time: 0 }])
  expect([motion.state.link.index, motion.openLink.time]).toEqual([0, 0])
  editor.undo()
  expect(motion.openLink.time).toBe(2)
})
