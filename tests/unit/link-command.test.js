import { spawnSync } from 'node:child_process'
import { X509Certificate } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { linkClient, linkFolders, spawnLink } from '../support/link.js'
import { puppetFile } from '../support/puppets.js'

function newFolders(files) {
  const folders = linkFolders(files)
  onTestFinished(folders.remove)
  return folders
}

async function started(folders, options) {
  const server = await spawnLink(folders, options)
  onTestFinished(server.kill)
  return server
}

const run = ({ config }, ...words) =>
  spawnSync(process.execPath, ['dist/node/cli.js', ...words], {
    env: { ...process.env, BUNRAKU_CONFIG: config },
    encoding: 'utf8',
    timeout: 20_000,
  })

test('a server killed in mid-save, and then a full disk, leave the saved file whole and say so', async () => {
  const puppet = puppetFile()
  const folders = newFolders({
    'puppet.gltf': puppet.gltf('puppet.bin'),
    'puppet.bin': puppet.binary,
    'prying.gltf': puppet.gltf('private.txt'),
    'private.txt': puppet.binary,
  })
  const first = await started(folders, { flags: ['--lan'] })
  const certificate = readFileSync(join(folders.config, 'certificate.pem'), 'utf8')
  expect(first.printed()).toContain(new X509Certificate(certificate).fingerprint256)
  const client = linkClient(first.port, certificate)
  await client.pair(first.code)
  const sketchOf = async (path) => JSON.parse((await client.ask('GET', `/link/sketch?path=${path}`)).text)
  expect(await sketchOf('prying.gltf')).toEqual([])
  expect((await sketchOf('puppet.gltf')).filter(({ side }) => side === 'left')).toHaveLength(2)

  const { version } = JSON.parse((await client.write('Walk.bunraku', 'saved')).text)
  const names = readdirSync(folders.served)
  const expectAsSaved = () => {
    expect(readFileSync(join(folders.served, 'Walk.bunraku'), 'utf8')).toBe('saved')
    expect(readdirSync(folders.served)).toEqual(names)
  }
  const half = client.begin('PUT', `/link/file?path=Walk.bunraku&replacing=${version}`, { 'Content-Length': 2000 })
  half.on('error', () => {}).write('x'.repeat(1000))
  await expect.poll(() => readdirSync(folders.served).length, { timeout: 20_000 }).toBe(names.length + 1)
  await first.kill()

  const second = await started(folders, { flags: ['--lan'], port: first.port, mostFileBlocks: 64 })
  expect(second.printed()).toContain('stopped in the middle of a save')
  expectAsSaved()
  const full = await client.write('Walk.bunraku', new Uint8Array(2 ** 22), version)
  expect(full).toMatchObject({ status: 507, text: 'The disk has no room for Walk.bunraku.' })
  expectAsSaved()
  expect(JSON.parse((await client.write('Walk.bunraku', 'smaller', version)).text).path).toBe('Walk.bunraku')

  expect(run(folders, 'unpair').stdout).toContain('forgotten: 1')
  expect((await client.read('Walk.bunraku')).status).toBe(401)
})

test('a folder that is not there is named, and nothing is kept', () => {
  const folders = newFolders()
  const { status, stderr } = run(folders, '--lan', '--host', '127.0.0.1', '--dir', join(folders.top, 'absent'))
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Cannot serve ".*absent": no such file.*\n$/)])
  expect(existsSync(folders.config)).toBe(false)
})

test('with no folder there is nothing to pair with, and it says how to get one', async () => {
  const { config } = newFolders()
  const server = await started({ config }, { flags: ['--lan'] })
  expect(server.printed()).toContain('Add --dir')
  expect(server.code).toBeUndefined()
  const client = linkClient(server.port, readFileSync(join(config, 'certificate.pem'), 'utf8'))
  expect((await client.pair('000000')).status).toBe(404)
})
