import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import type { WebSocket } from 'ws'
import { BEAT_MS, type LinkStatus, REFUSED_CODE } from '../link/protocol.ts'
import type { Folder } from './folder.ts'
import { folderRoutes, type SketchFile } from './folder-routes.ts'
import { addressOf, type LinkEnv, limitRequests, pairedOnly } from './guards.ts'
import type { Pairings } from './pairings.ts'
import { causeOf } from './refusal.ts'
import { Sequencer } from './sequencer.ts'
import { Sockets } from './sockets.ts'
import { joinStudio } from './studio-socket.ts'

const MOST_CODE_BYTES = 64
/** The reason for closing a socket holds 123 bytes. */
const OTHER_BUILD = 'Bunraku has been updated. Reload this page, and restart the server if that does not help.'

export interface LinkOptions {
  pairings: Pairings
  folder: Folder
  sketchFile: SketchFile
  /** Says something in the terminal. */
  tell(line: string): void
}

export interface LinkRoutes {
  app: Hono<LinkEnv>
  sockets: Sockets
  /** Begins the work that needs no request, and returns what ends it. `build` is of the page that goes with it. */
  start(build: string): () => void
}

/** All that lies under `/link`. */
export function linkRoutes({ pairings, folder, sketchFile, tell }: LinkOptions): LinkRoutes {
  const app = new Hono<LinkEnv>()
  const sockets = new Sockets(pairings)
  const watchers = new Set<WebSocket>()
  let ownBuild: string | undefined

  app.use(limitRequests(), async (context, next) => {
    context.header('Cache-Control', 'no-store')
    context.header('Content-Security-Policy', "sandbox; default-src 'none'")
    await next()
    if (context.error && context.res.status >= 500) tell(context.error.message)
  })
  app.post('/pair', bodyLimit({ maxSize: MOST_CODE_BYTES }), async (context) => {
    const token = await pairings.pair(await context.req.text(), addressOf(context))
    tell(`Paired with a device at ${addressOf(context)}.`)
    return context.text(token)
  })

  // Every route below this line is for paired devices alone.
  app.use(pairedOnly(pairings))
  app.get('/status', (context) => context.json({ folderName: folder.name } satisfies LinkStatus))
  app.delete('/pairing', async (context) => {
    await pairings.forget(context.get('device'))
    sockets.dropUnpaired()
    return context.body(null, 204)
  })
  app.get(
    '/changes',
    sockets.route((socket) => watchers.add(socket.on('close', () => watchers.delete(socket)))),
  )
  const sequencer = new Sequencer(folder)
  app.get(
    '/studio',
    sockets.route((socket, request) => {
      // Another build may mean something else by the same document, and would store it as its own.
      if (request.query('build') === ownBuild) joinStudio(sequencer, socket)
      else socket.close(REFUSED_CODE, OTHER_BUILD)
    }),
  )
  app.route('/', folderRoutes(folder, sketchFile))

  const announce = (news: string): void => {
    for (const socket of watchers) socket.send(news)
  }
  const start = (build: string): (() => void) => {
    ownBuild = build
    const beats = setInterval(announce, BEAT_MS, '')
    const stopWatching = folder.watch(
      () => announce('changed'),
      (error) => tell(`Some changes to the folder will be missed: ${causeOf(error)}.`),
    )
    return () => {
      clearInterval(beats)
      stopWatching()
    }
  }
  return { app, sockets, start }
}
