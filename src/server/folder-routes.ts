import { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { Hono } from 'hono'
import type { Stroke } from '../document/saved-pose.ts'
import { checkSize, type Folder } from './folder.ts'
import type { LinkEnv } from './guards.ts'
import { refusal } from './refusal.ts'

/** Draws the thumbnail of a file of the folder. It is empty where the file cannot be read. */
export type SketchFile = (path: string, version: string) => Promise<Stroke[]>

export function folderRoutes(folder: Folder, sketchFile: SketchFile): Hono<LinkEnv> {
  const app = new Hono<LinkEnv>()

  app.get('/files', async (context) => context.json(await folder.list()))

  app.get('/sketch', async (context) => {
    const { path = '' } = context.req.query()
    return context.json(await sketchFile(path, (await folder.find(path)).version))
  })

  app.get('/file', async (context) => {
    // Hono would run this for a HEAD too, and leave the file open.
    if (context.req.method !== 'GET') throw refusal(405, 'A file is read with GET.')
    const { file, size, version } = await folder.read(context.req.query('path') ?? '')
    return context.body(Readable.toWeb(file.createReadStream()) as ReadableStream, 200, {
      'Content-Type': 'application/octet-stream',
      'Content-Disposition': 'attachment',
      'Content-Length': String(size),
      ETag: version,
    })
  })

  app.put('/file', async (context) => {
    const { path = '', replacing } = context.req.query()
    const { incoming } = context.env
    const size = context.req.header('Content-Length')
    if (size === undefined) throw refusal(411, 'A file must state its length.')
    checkSize(path, Number(size))
    try {
      return context.json(await folder.write(path, incoming.iterator({ destroyOnReturn: false }), replacing))
    } finally {
      // A browser that is cut off while it sends never reads why.
      await finished(incoming.resume()).catch(() => {})
    }
  })

  return app
}
