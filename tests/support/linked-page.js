// The page's sharing, with no browser, on a real link on loopback. A shelf of one record stands in for IndexedDB.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { WebSocket } from 'ws'
import { createStore } from 'zustand/vanilla'
import { Editor } from '../../src/editor/editor.ts'
import { Sharing } from '../../src/editor/sharing.ts'
import { readModel } from '../../src/formats/gltf/read-model.ts'
import { Link } from '../../src/link/link.ts'
import { openFile, openStored } from '../../src/project/open.ts'
import { openFolder } from '../../src/server/folder.ts'
import { linkRoutes } from '../../src/server/link-routes.ts'
import { Pairings } from '../../src/server/pairings.ts'
import { servePage } from '../../src/server/serve-page.ts'
import { linkFolders } from './link.js'
import { tinyModel } from './shared-studio.js'

export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 })

/** A server, and one browser whose tabs share their storage. */
export async function linkedBrowser() {
  const folders = linkFolders()
  const pairings = new Pairings(folders.config)
  const routes = linkRoutes({ pairings, folder: await openFolder(folders.served), tell() {} })
  const server = await servePage(folders.page, 0, { host: '127.0.0.1', link: routes })
  const baseURI = `http://127.0.0.1:${server.address().port}/`
  const items = new Map()
  vi.stubGlobal('WebSocket', WebSocket)
  vi.stubGlobal('document', { baseURI })
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  })
  const links = []
  onTestFinished(async () => {
    for (const link of links) link.forget()
    for (const socket of routes.sockets.server.clients) socket.terminate()
    await once(server.close(), 'close')
    folders.remove()
  })
  const stored = { project: await openFile('Play.glb', tinyModel()), revision: 1 }

  async function read() {
    const { project, revision } = stored
    const bytesOf = (id) => project.assets.bytes(id)
    return { project: await openStored({ document: project.document, bytesOf }, 'Play'), revision }
  }

  async function openTab(first) {
    const [, build] = /content="(.*?)"/.exec(await (await fetch(baseURI)).text())
    const editor = new Editor(first.project)
    const shelf = { store: createStore(() => ({ openId: folders.top, saving: 'saved' })), settle() {} }
    const keep = ({ project, revision }) => {
      shelf.autosave = { revision }
      project.subscribe(() => {
        if (shelf.autosave.revision !== stored.revision) shelf.store.setState({ openId: 'copy' })
        else Object.assign(stored, { project, revision: ++shelf.autosave.revision })
      })
    }
    keep(first)
    const files = { jobs: { quietReader: () => ({ readModel, stop() {} }) } }
    const projectFiles = {
      async openShelved() {
        const shelved = await read()
        editor.setProject(shelved.project)
        keep(shelved)
      },
    }
    const capture = { store: createStore(() => ({})), state: {} }
    const link = new Link(build)
    const sharing = new Sharing({ editor, shelf, files, projectFiles, capture, sheet: { state: {} } }, link)
    await link.pair(pairings.code)
    links.push(link)
    return { editor, sharing, link, disk: () => sharing.store.getState().disk }
  }

  const onDisk = (path) => openFile(path, readFileSync(join(folders.served, path)))
  return { ...folders, pairings, read, openTab, onDisk }
}
