import { once } from 'node:events'
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { LINK_LIMITS, REFUSED_CODE } from '../../src/link/protocol.ts'
import { ownCertificate, readCertificate, withTrustedFirst } from '../../src/server/certificate.ts'
import { openFolder } from '../../src/server/folder.ts'
import { linkRoutes } from '../../src/server/link-routes.ts'
import { Pairings } from '../../src/server/pairings.ts'
import { servePage } from '../../src/server/serve-page.ts'
import { linkClient, linkFolders } from '../support/link.js'

async function start(files, { isSecure = false, isPaired = true } = {}) {
  const folders = linkFolders(files)
  const pairings = new Pairings(folders.config)
  const link = linkRoutes({ pairings, folder: await openFolder(folders.served), sketchFile: async () => [], tell() {} })
  const certificate = isSecure ? await ownCertificate(folders.config, ['127.0.0.1', 'desk.local']) : undefined
  const server = await servePage(folders.page, 0, { host: '127.0.0.1', certificate, link })
  onTestFinished(async () => {
    for (const socket of link.sockets.server.clients) socket.terminate()
    await once(server.close(), 'close')
    folders.remove()
  })
  const { port } = server.address()
  const client = linkClient(port, certificate?.cert)
  if (isPaired) await client.pair(pairings.code)
  return { ...folders, pairings, client, port, onDisk: (path) => readFileSync(join(folders.served, path), 'utf8') }
}

const wrongCode = ({ code }) => (code === '000000' ? '000001' : '000000')

test('a device that is not paired gets the marked page and nothing of the folder', async () => {
  const { client, pairings, served } = await start({ 'Fox.glb': 'fox' }, { isSecure: true, isPaired: false })
  expect((await client.ask('GET', '/')).text).toContain('<meta name="bunraku-link"')
  for (const token of ['', 'guess', pairings.code]) {
    client.token = token
    for (const route of ['status', 'files', 'file?path=Fox.glb', 'sketch?path=Fox.glb'])
      expect((await client.ask('GET', `/link/${route}`)).status).toBe(401)
    expect((await client.write('New.glb', 'new')).status).toBe(401)
    for (const route of ['changes', 'studio']) await expect(client.socket(route)).rejects.toThrow('401')
  }
  expect((await client.ask('GET', '/Fox.glb')).status).toBe(404)
  expect(readdirSync(served)).toEqual(['Fox.glb'])

  expect((await client.pair(wrongCode(pairings))).status).toBe(403)
  expect((await client.pair('1'.repeat(1000))).status).toBe(413)
  await client.pair(pairings.code)
  expect((await client.read('Fox.glb')).text).toBe('fox')
  const closed = once(await client.socket('changes'), 'close')
  await client.ask('DELETE', '/link/pairing')
  await closed
  expect((await client.read('Fox.glb')).status).toBe(401)
})

test('wrong codes are limited for each address and in all, even when they come at once', async () => {
  const { pairings, config } = await start()
  const statusOf = (code, address) => pairings.pair(code, address).catch(({ status }) => status)
  const countWrong = async (addresses) =>
    (await Promise.all(addresses.map((address) => statusOf(wrongCode(pairings), address)))).filter((s) => s === 403)
  expect(await countWrong(Array(100).fill('one'))).toHaveLength(5)
  expect(await statusOf(pairings.code, 'one')).toBe(429)
  const token = await statusOf(pairings.code, 'two')
  expect(await countWrong(Array.from({ length: 100 }, (_, index) => `many ${index}`))).toHaveLength(25)
  expect(await statusOf(pairings.code, 'three')).toBe(429)

  const later = new Pairings(config)
  expect(later.deviceOf(token)).toBeDefined()
  expect(statSync(join(config, 'paired')).mode & 0o777).toBe(0o700)
  expect(readdirSync(join(config, 'paired')).join()).not.toContain(token)
  expect(await later.forgetAll()).toBe(2)
  expect(pairings.deviceOf(token)).toBeUndefined()
})

test('another origin or host name is refused, paired or not', async () => {
  const { client, port } = await start({ 'Fox.glb': 'fox' })
  const statusWith = async (headers, path = '/link/files') => (await client.ask('GET', path, { headers })).status
  expect(await statusWith({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).toBe(200)
  for (const Host of ['other.example', `127.0.0.1.example:${port}`, 'localhost.example'])
    expect([await statusWith({ Host }), await statusWith({ Host }, '/')]).toEqual([403, 403])
  for (const Origin of ['null', 'http://other.example', `http://127.0.0.1:${port + 1}`, `https://127.0.0.1:${port}`]) {
    expect(await statusWith({ Origin })).toBe(403)
    await expect(client.socket('changes', { origin: Origin })).rejects.toThrow('403')
  }
  expect(await statusWith({ 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'iframe' }, '/')).toBe(403)
  expect(await statusWith({ 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'document' }, '/')).toBe(200)
})

test('only our types are listed, read or written, and no path or link leads out', async () => {
  const ours = ['Fox.GLB', 'Wave.pose.json', 'キャラ/50% #1 & more.fbx']
  const others = ['index.html', 'secrets.json', '.hidden.glb', '.git/a.glb', 'node_modules/a.glb', 'key.pem']
  const { client, top, served } = await start(Object.fromEntries([...ours, ...others].map((path) => [path, path])))
  writeFileSync(join(top, 'outside.glb'), 'outside')
  symlinkSync(join(top, 'outside.glb'), join(served, 'linked.glb'))
  symlinkSync(top, join(served, 'up'))
  expect((await client.list()).files.map(({ path }) => path).sort()).toEqual(ours)
  for (const path of ours) expect((await client.read(path)).text).toBe(path)
  expect((await client.read('Fox.GLB')).headers).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment',
    'x-content-type-options': 'nosniff',
    'content-security-policy': "sandbox; default-src 'none'",
  })
  const ways = ['../outside.glb', '..\\outside.glb', join(top, 'outside.glb'), 'up/outside.glb', 'a\0.glb', '']
  for (const path of [...others, ...ways]) {
    expect([403, 404], path).toContain((await client.read(path)).status)
    expect([403, 404], path).toContain((await client.write(path, 'written')).status)
  }
  expect((await client.read('linked.glb')).status).toBe(404)
  expect(JSON.parse((await client.write('linked.glb', 'written')).text).path).toBe('linked (2).glb')
  expect(readFileSync(join(top, 'outside.glb'), 'utf8')).toBe('outside')
})

test('a write replaces only what its writer last saw, and never a source', async () => {
  const { client, put, onDisk } = await start({ 'Fox.glb': 'source' })
  const write = async (...given) => JSON.parse((await client.write(...given)).text)
  const first = await write('Walk.bunraku', 'first')
  const second = await write('Walk.bunraku', 'second', first.version)
  expect(second.path).toBe('Walk.bunraku')
  const rivals = await Promise.all(['a', 'b'].map((body) => write('Walk.bunraku', body, second.version)))
  expect(rivals.map(({ path }) => path).sort()).toEqual(['Walk (2).bunraku', 'Walk.bunraku'])
  expect(rivals.map(({ path }) => onDisk(path))).toEqual(['a', 'b'])

  const pose = await write('Wave.pose.json', 'mine')
  put('Wave.pose.json', 'somebody else')
  expect((await write('Wave.pose.json', 'again', pose.version)).path).toBe('Wave (2).pose.json')
  expect(onDisk('Wave.pose.json')).toBe('somebody else')

  const exported = await write('Fox.glb', 'export', (await client.read('Fox.glb')).headers.etag)
  const again = await write(exported.path, 'export again', exported.version)
  expect([onDisk('Fox.glb'), again.path]).toEqual(['source', 'Fox (2).glb'])
  await client.read(again.path)
  await write(again.path, 'once it has been opened', again.version)
  expect(onDisk('Fox (2).glb')).toBe('export again')
})

test('a private file stays private, and clearing up spares a save that is going on', async () => {
  const { client, served, onDisk } = await start({ 'Walk.bunraku': 'first' })
  const path = join(served, 'Walk.bunraku')
  chmodSync(path, 0o600)
  const [folder, { etag }] = [await openFolder(served), (await client.read('Walk.bunraku')).headers]
  // A file's time is coarser than the clock's.
  await new Promise((resolve) => setTimeout(resolve, 30))
  async function* content() {
    yield Buffer.from('second')
    expect(await folder.removeDrafts()).toBe(0)
  }
  await folder.write('Walk.bunraku', content(), etag)
  expect([onDisk('Walk.bunraku'), statSync(path).mode & 0o777]).toEqual(['second', 0o600])
})

test('whatever a paired device sends or breaks off, the server goes on', async () => {
  const { client } = await start({ 'Big.glb': new Uint8Array(2 ** 22) })
  const [, build] = /content="(.*?)"/.exec((await client.ask('GET', '/')).text)
  const parcel = (message, sizes = '[]') => `{"message":${message},"sizes":${sizes}}`
  const deep = `${'{"fields":[["a",'.repeat(20_000)}null${']]}'.repeat(20_000)}`
  for (const frame of [
    '',
    'null',
    parcel('{"type":"other"}'),
    parcel('{"type":"save"}', '[["id",9]]'),
    parcel(`{"type":"step","base":"a","marks":["b"],"patch":${deep}}`),
    Buffer.from([0xff]),
  ]) {
    const socket = await client.socket(`studio?build=${build}`)
    socket.send(frame, { binary: false })
    expect((await once(socket, 'close'))[0]).not.toBe(REFUSED_CODE)
  }
  const download = client.begin('GET', '/link/file?path=Big.glb').end()
  await once(download, 'response')
  download.destroy()

  const socket = await client.socket(`studio?build=${build}`)
  for (const path of ['Big.glb', 'Empty.bunraku']) {
    socket.send(parcel(JSON.stringify({ type: 'start', visit: 'a', path, isNew: true, marks: ['a'], document: null })))
    const answer = await new Promise((resolve) =>
      socket.on('message', (text) => text.includes('visit') && resolve(text)),
    )
    expect(JSON.parse(answer).message).toMatchObject({ type: 'absent', problem: expect.any(String) })
  }
  socket.send(parcel('{"type":"fetch","visit":"a","path":"../out.bunraku"}'))
  expect(String((await once(socket, 'message'))[0])).toContain('not a path in the folder')
  expect((await client.list()).files).toHaveLength(1)
})

test('a change on the disk is announced, and what passes a limit is refused', async () => {
  const { client, put } = await start({ 'props/Box.glb': 'box' })
  const socket = await client.socket('changes')
  const announced = new Promise((resolve) => socket.on('message', (news) => news.length > 0 && resolve()))
  put('props/Ball.glb', 'ball')
  await announced
  expect((await client.list()).files).toHaveLength(2)

  const huge = client.begin('PUT', '/link/file?path=Huge.glb', { 'Content-Length': 2 ** 30 })
  huge.on('error', () => {}).flushHeaders()
  expect((await once(huge, 'response'))[0].statusCode).toBe(413)
  huge.destroy()
  socket.send(new Uint8Array(LINK_LIMITS.socketMessageBytes + 1))
  expect((await once(socket, 'close'))[0]).toBe(1009)
  const chatty = await client.socket('changes')
  for (let count = 0; count <= 10 * LINK_LIMITS.socketMessagesPerSecond; count++) chatty.send('.')
  await once(chatty, 'close')
})

test('requests are limited for each address', async () => {
  const { app } = linkRoutes({ pairings: new Pairings('absent'), folder: {}, tell() {} })
  const statusFrom = async (remoteAddress) =>
    (await app.request('/status', {}, { incoming: { socket: { remoteAddress } } })).status
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  for (let count = 0; count < LINK_LIMITS.requestsPerAddressSecond; count++) expect(await statusFrom('one')).toBe(401)
  expect([await statusFrom('one'), await statusFrom('two')]).toEqual([429, 401])
  vi.advanceTimersByTime(1001)
  expect(await statusFrom('one')).toBe(401)
})

test('the address that is offered first is one that the certificate is made out to', async () => {
  const { config, remove } = linkFolders()
  onTestFinished(remove)
  const certificate = await ownCertificate(config, ['*.example.test', 'studio.example.test', '192.0.2.2'])
  expect(withTrustedFirst(certificate, ['192.0.2.1', '192.0.2.2'])).toEqual(['192.0.2.2', '192.0.2.1'])
  expect(withTrustedFirst(certificate, ['192.0.2.1'])).toEqual(['studio.example.test', '192.0.2.1'])
})

test('the certificate is private and kept, until the addresses change or it nears its end', async () => {
  const { config, remove } = linkFolders()
  onTestFinished(() => vi.useRealTimers() && remove())
  const printOf = async (...names) => (await ownCertificate(config, names)).details.fingerprint256
  const first = await printOf('localhost', '192.0.2.1')
  const path = join(config, 'certificate.pem')
  expect(statSync(path).mode & 0o777).toBe(0o600)
  expect(await printOf('localhost', '192.0.2.1')).toBe(first)
  const old = join(config, 'old.pem')
  writeFileSync(old, readFileSync(path))
  const moved = await printOf('localhost', '192.0.2.2')
  expect(moved).not.toBe(first)
  await expect(readCertificate(path, old)).rejects.toThrow('do not belong together')
  vi.setSystemTime(Date.now() + 350 * 24 * 3600 * 1000)
  expect(await printOf('localhost', '192.0.2.2')).not.toBe(moved)
})
