import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type ServerType, serve } from '@hono/node-server'
import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono'

const LOOPBACK = '127.0.0.1'

/** Serves the built page to this machine alone. Port 0 stands for any free one. */
export async function servePage(pageFolder: string, port: number): Promise<ServerType> {
  if (!existsSync(join(pageFolder, 'index.html'))) throw new Error('The page is not built. Run "npm run build" first.')
  const app = new Hono()
  app.use(async (context, next) => {
    // A headset's browser would otherwise keep showing the page from before a rebuild.
    context.header('Cache-Control', 'no-cache')
    await next()
  })
  app.get('*', serveStatic({ root: pageFolder }))

  const server = serve({ fetch: app.fetch, hostname: LOOPBACK, port })
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE' ? 'is in use, perhaps by another studio' : `cannot be used (${error.code})`
    throw new Error(`Port ${port} ${cause}. Choose another with --port, or any free one with --port 0.`)
  })
  return server
}
