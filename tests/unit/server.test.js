import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { servePage } from '../../src/server/serve-page.ts'

const folder = mkdtempSync(join(tmpdir(), 'bunraku-server-'))
const page = join(folder, 'page')
mkdirSync(page)
writeFileSync(join(page, 'index.html'), '<title>Studio</title>')
writeFileSync(join(page, 'main.js'), 'export {}')
writeFileSync(join(folder, 'private.txt'), 'private')
const server = await servePage(page, 0)
const { address, port } = server.address()
const get = (path) => fetch(`http://localhost:${port}${path}`)

afterAll(() => {
  server.close()
  rmSync(folder, { recursive: true })
})

test('the page is served on loopback alone, with its types, and is never stale', async () => {
  expect(address).toBe('127.0.0.1')
  expect(await (await get('/')).text()).toContain('Studio')
  const { headers } = await get('/main.js')
  expect(headers.get('content-type')).toMatch(/javascript/)
  expect(headers.get('cache-control')).toBe('no-cache')
})

test.each(['/absent.js', '/..%2fprivate.txt', '/..%5cprivate.txt', '/%'])('%s is not found', async (path) => {
  expect((await get(path)).status).toBe(404)
})

test('a port in use and an unbuilt page each say what to do', async () => {
  await expect(servePage(page, port)).rejects.toThrow(/in use.*--port/)
  await expect(servePage(folder, 0)).rejects.toThrow(/npm run build/)
})
