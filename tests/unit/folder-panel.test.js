import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { FolderView } from '../../src/editor/folder-view.ts'
import { folderPanel } from '../../src/panels/folder-panel.ts'
import { pagesWithin } from '../../src/xr/ui/paging.ts'

const BOARD_MILLIMETRES = 350

test('a full folder is shown a page at a time, and a file is found by words of its path', () => {
  const link = {
    store: createStore(() => ({ phase: 'connected', folderName: 'work' })),
    request: () => new Promise(() => {}),
  }
  const view = new FolderView(link)
  const paths = [...Array.from({ length: 20 }, (_, i) => `take ${i}.bvh`), 'Cafe\u0301/Walk.bvh', 'street/walk.bvh']
  view.store.setState({ files: paths.map((path) => ({ path, kind: 'motion', size: 1, version: '1' })) })
  const studio = {
    link,
    folder: { view, store: view.store, changed: [] },
    editor: { state: {} },
    retargeter: { performer: {} },
  }
  const itemsIn = (place) => folderPanel(studio, place).rows.flatMap(({ items }) => items)
  const tilesIn = (place) => itemsIn(place).flatMap(({ kind, id }) => (kind === 'thumbnail' ? id : []))
  const find = (words) =>
    itemsIn('headset')
      .find(({ id }) => id === 'findFile')
      .set(words)
  expect(['desktop', 'headset'].map((place) => tilesIn(place).length)).toEqual([12, 8])
  find(' WALK caf\u00e9')
  expect(tilesIn('headset')).toEqual(['file Cafe\u0301/Walk.bvh'])
  find('run')
  expect(tilesIn('headset')).toEqual([])
  find('')
  expect(tilesIn('headset')).toHaveLength(8)
  // A finger that has just pressed a file's button may press again where that was.
  expect(itemsIn('headset').filter(({ confirmation }) => confirmation)).toEqual([])
  for (const chosen of [null, 'take 1.bvh']) {
    view.store.setState({ chosen, isCutShort: true })
    expect(pagesWithin(folderPanel(studio, 'headset'), 'Folder', BOARD_MILLIMETRES)).toHaveLength(1)
  }
})
