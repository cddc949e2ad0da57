import { expect, test, vi } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { Finishing } from '../../src/editor/finishing.ts'
import { LayerChoice } from '../../src/editor/layer-choice.ts'
import { cleanUpRows } from '../../src/panels/clean-up-rows.ts'
import { reduceRows } from '../../src/panels/reduce-rows.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { take } from '../support/puppets.js'
import { FOOT, HAND } from '../support/scenes.js'

const swaying = (time) => [0.3, 1 + 0.1 * Math.sin(time / 4), 0.3]

async function studioWith(commands) {
  const editor = new Editor(await editedPuppet(commands))
  const layers = new LayerChoice(editor)
  const studio = { editor, layers, finishing: new Finishing(editor, layers) }
  const items = () => [...cleanUpRows(studio), ...reduceRows(studio)].flatMap((row) => row.items)
  return {
    ...studio,
    items,
    item: (id) => items().find((item) => item.id === id),
    stack: () => editor.state.document.clips[0].parts[0].layers,
  }
}

test('the pages act on the latest take that is heard, on one that is chosen, or on all', async () => {
  const takes = [
    take('One', HAND, [0, 2], swaying),
    take('Two', FOOT, [0, 2], swaying),
    take('Three', HAND, [0, 2], swaying),
  ]
  const { item, items, stack, layers } = await studioWith([...takes, { do: 'setLayer', layer: 'Three', isMuted: true }])
  expect(new Set(items().map(({ id }) => id)).size).toBe(items().length)
  item('cleanUpSoften').set(0.1)
  layers.choose(layers.all[0].actor, 0)
  item('cleanUpSoften').set(0.2)
  expect(stack().map(({ spans }) => spans[0].cleanUp?.softenSeconds)).toEqual([0.2, 0.1, undefined])
  item('reduceAllTakes').run()
  item('turnIntoKeys').run()
  await vi.waitFor(() => expect(stack().map(({ kind }) => kind)).toEqual(['keys', 'keys', 'take']), 20_000)
})

test('a long take is cleaned up when the slider is let go, and counted only when that is asked for', async () => {
  const { item, stack } = await studioWith([take('One', HAND, [0, 510], swaying)])
  const drag = item('cleanUpSteady').begin()
  drag.move(2)
  expect([item('cleanUpSteady').read(), stack()[0].spans[0].cleanUp]).toEqual([2, undefined])
  drag.finish()
  expect(item('cleanUpSteady').read()).toBe(2)
  await vi.waitFor(() => expect(stack()[0].spans[0].cleanUp?.strength).toBe(2), 20_000)
  expect(item('reduceCount').text).toMatch('Move the slider')
  item('reduceTolerance').set(10)
  await vi.waitFor(() => expect(item('reduceCount').text).toMatch(/^10201 samples become \d\d keys\.$/), 20_000)
})
