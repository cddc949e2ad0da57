// The browser's database, read and written without the page's own code.
import { expect } from './studio.js'

export const untilSaved = (page) => expect(page.locator('[data-saving=saved]')).toBeVisible()

/** The keys, or with `getAll` the values. */
export function readStore(page, store, method = 'getAllKeys') {
  return page.evaluate(
    async ([store, method]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
      const database = await done(indexedDB.open('bunraku'))
      return done(database.transaction(store).objectStore(store)[method]()).finally(() => database.close())
    },
    [store, method],
  )
}

/** Opens the database at a version, and puts `[store, key, value]`s in it. A value of `{ bytes }` is stored as bytes. */
export function writeDatabase(page, version, records) {
  return page.evaluate(
    async ([version, records]) => {
      const request = indexedDB.open('bunraku', version)
      request.onupgradeneeded = ({ oldVersion }) => {
        const stores = ['summaries', 'documents', 'assets', 'motionLayers', 'poses', 'preferences']
        if (oldVersion === 0) for (const store of stores) request.result.createObjectStore(store)
      }
      await new Promise((resolve) => (request.onsuccess = resolve))
      const transaction = request.result.transaction(request.result.objectStoreNames, 'readwrite')
      for (const [store, key, value] of records)
        transaction.objectStore(store).put(value.bytes ? new Uint8Array(value.bytes) : value, key)
      await new Promise((resolve) => (transaction.oncomplete = resolve))
      request.result.close()
    },
    [version, records],
  )
}
