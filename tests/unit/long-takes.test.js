import { afterEach, expect, test, vi } from 'vitest'
import { assetsUsedBy } from '../../src/document/assets.ts'
import { Editor } from '../../src/editor/editor.ts'
import { Finishing } from '../../src/editor/finishing.ts'
import { LayerChoice } from '../../src/editor/layer-choice.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { expectNear, steps } from '../support/puppets.js'
import { HAND } from '../support/scenes.js'

afterEach(() => vi.useRealTimers())

function performed(seconds) {
  const times = steps(0, seconds, seconds * 72)
  const samples = { position: times.flatMap((time) => [0.3, 1.2 + 0.05 * Math.sign(Math.sin(time)), 0.3]) }
  return editedPuppet([{ do: 'record', take: 'Long', control: HAND, times, samples, raw: samples }])
}

test('a take costs 28 bytes a position however long it is, and its document does not grow', async () => {
  const sizes = []
  for (const seconds of [10, 100]) {
    const { document, assets } = await performed(seconds)
    const bytes = assetsUsedBy(document).samples.reduce((sum, id) => sum + assets.bytes(id).buffer.byteLength, 0)
    // A time, a raw position and a played one, in single precision.
    expect(bytes).toBe((seconds * 72 + 1) * 4 * (1 + 3 + 3))
    sizes.push(JSON.stringify(document).length)
  }
  expect(sizes[1] - sizes[0]).toBeLessThan(10)
})

test('a long take is cleaned up between frames, and only the last change asked for is a step', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const [project, direct] = [await performed(150), await performed(150)]
  const editor = new Editor(project)
  const finishing = new Finishing(editor, new LayerChoice(editor))
  const before = project.document
  finishing.cleanUp({ softenSeconds: 0.05 })
  finishing.cleanUp({ softenSeconds: 0.2 })
  expect(project.document).toBe(before)

  const prepared = vi.spyOn(project.assets, 'preparing')
  finishing.cleanUp({ softenSeconds: 0.1 })
  vi.runAllTimers()
  const [{ tracks }] = project.document.clips[0].parts[0].layers[0].spans
  expect(prepared).toHaveBeenCalledWith([tracks[0].played])
  expect(finishing.store.getState().pending).toBeNull()
  direct.run([{ do: 'cleanUp', softenSeconds: 0.1 }])
  expectNear(project.pose(3.2).controls[HAND].position, direct.pose(3.2).controls[HAND].position, 1e-9)
  project.undo()
  expect(project.document).toBe(before)
})
