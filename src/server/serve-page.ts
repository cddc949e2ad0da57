import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { Server } from 'node:http'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { serve } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'
import { LINK_LIMITS, LINK_MARK } from '../link/protocol.ts'
import { addressesOf, isLoopback, LOOPBACK } from './addresses.ts'
import { type Certificate, covers } from './certificate.ts'
import { sameOriginOnly } from './guards.ts'
import type { LinkRoutes } from './link-routes.ts'

/** Long enough for the largest project on a slow network. */
const REQUEST_TIMEOUT_MS = 30 * 60_000

interface ServeOptions {
  /** The address to listen on. */
  host?: string
  /** With one, it speaks HTTPS. */
  certificate?: Certificate
  link?: LinkRoutes
}

/** Serves the built page, by default to this machine alone. Port 0 stands for any free one. */
export async function servePage(pageFolder: string, port: number, options: ServeOptions = {}): Promise<Server> {
  const { host = LOOPBACK, certificate, link } = options
  if (!existsSync(join(pageFolder, 'index.html'))) throw new Error('The page is not built. Run "npm run build" first.')
  const { build } = await readPage(pageFolder)
  const server = serve({
    fetch: pageApp(pageFolder, options).fetch,
    hostname: host,
    port,
    websocket: link && { server: link.sockets.server },
    ...(certificate && { createServer, serverOptions: { cert: certificate.cert, key: certificate.key } }),
  }) as Server
  Object.assign(server, { maxConnections: LINK_LIMITS.connections, requestTimeout: REQUEST_TIMEOUT_MS })
  await once(server, 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    if (code === 'EADDRNOTAVAIL') throw new Error(`${host} is not an address of this machine. Check --host.`)
    const cause = code === 'EADDRINUSE' ? 'is in use, perhaps by another studio' : `cannot be used (${code})`
    throw new Error(`Port ${port} ${cause}. Choose another with --port, or any free one with --port 0.`)
  })
  if (link) server.once('close', link.start(build))
  return server
}

/** The page names its script by a hash of all its code, so it differs from one build to the next. */
async function readPage(pageFolder: string): Promise<{ html: string; build: string }> {
  const html = await readFile(join(pageFolder, 'index.html'), 'utf8')
  return { html, build: createHash('sha256').update(html).digest('base64url') }
}

function pageApp(pageFolder: string, { host = LOOPBACK, certificate, link }: ServeOptions): Hono {
  const isOwnName = (name: string): boolean =>
    isLoopback(name) || (certificate !== undefined && covers(certificate, name)) || addressesOf(host).includes(name)
  const app = new Hono()
  app.use(sameOriginOnly(certificate ? 'https' : 'http', isOwnName), async (context, next) => {
    // A headset's browser would otherwise keep showing the page from before a rebuild.
    context.header('Cache-Control', 'no-cache')
    context.header('X-Content-Type-Options', 'nosniff')
    context.header('X-Frame-Options', 'DENY')
    await next()
  })
  if (link) {
    app.route('/link', link.app)
    app.on('GET', ['/', '/index.html'], async (context) => {
      const { html, build } = await readPage(pageFolder)
      return context.html(html.replace('<title>', `<meta name="${LINK_MARK}" content="${build}" /><title>`))
    })
  }
  return app.get('*', serveStatic({ root: pageFolder }))
}
