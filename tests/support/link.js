// A link on loopback, with a page, a served folder and a config folder of its own, and a client for it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { WebSocket } from 'ws'

/** `files` maps paths in the served folder to their content. */
export function linkFolders(files = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'bunraku-link-')))
  const [page, served, config] = ['page', 'Work', 'config'].map((name) => join(top, name))
  const put = (path, content) => {
    mkdirSync(dirname(join(served, path)), { recursive: true })
    writeFileSync(join(served, path), content)
  }
  for (const folder of [page, served]) mkdirSync(folder)
  writeFileSync(join(page, 'index.html'), '<title>Studio</title>')
  for (const [path, content] of Object.entries(files)) put(path, content)
  return { top, page, served, config, put, remove: () => rmSync(top, { recursive: true }) }
}

/** Unlike `fetch`, it can set any header. `ca` is the certificate to trust. */
export function linkClient(port, ca) {
  const client = {
    token: '',
    begin(method, path, headers = {}) {
      const all = { Authorization: `Bearer ${client.token}`, ...headers }
      return (ca ? https : http).request({ host: '127.0.0.1', port, method, path, headers: all, ca, agent: false })
    },
    async ask(method, path, { body, headers } = {}) {
      const [response] = await once(client.begin(method, path, headers).end(body), 'response')
      return { status: response.statusCode, headers: response.headers, text: await text(response) }
    },
    async pair(code) {
      const answer = await client.ask('POST', '/link/pair', { body: code })
      if (answer.status === 200) client.token = answer.text
      return answer
    },
    list: async () => JSON.parse((await client.ask('GET', '/link/files')).text),
    read: (path) => client.ask('GET', `/link/file?${new URLSearchParams({ path })}`),
    write: (path, body, replacing = '') =>
      client.ask('PUT', `/link/file?${new URLSearchParams({ path, replacing })}`, { body }),
    async socket(route, options) {
      const url = `${ca ? 'wss' : 'ws'}://127.0.0.1:${port}/link/${route}`
      const socket = new WebSocket(url, ['bunraku', client.token || 'none'], { ca, ...options })
      await once(socket, 'open')
      return socket
    },
  }
  return client
}

/** Runs the built command on loopback until `kill`. With `mostFileBlocks`, no file that it writes can grow past that. */
export async function spawnLink({ served, config }, { port = 0, flags = [], mostFileBlocks } = {}) {
  const words = [
    'dist/node/cli.js',
    '--host',
    '127.0.0.1',
    '--port',
    `${port}`,
    ...(served ? ['--dir', served] : []),
    ...flags,
  ]
  const limit = mostFileBlocks ? ['sh', '-c', `ulimit -f ${mostFileBlocks} && exec "$@"`, 'sh'] : []
  const [program, ...rest] = [...limit, process.execPath, ...words]
  const child = spawn(program, rest, { env: { ...process.env, BUNRAKU_CONFIG: config } })
  const ended = once(child, 'close')
  let printed = ''
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (more) => {
        printed += more
        if (printed.includes('Ctrl+C')) resolve()
      })
    ended.then(() => reject(new Error(printed)))
  })
  const [, url, found] = /(https?:\/\/localhost:(\d+)\/)/.exec(printed)
  const code = /\/#(\d+)/.exec(printed)?.[1]
  const kill = () => {
    child.kill('SIGKILL')
    return ended
  }
  return { url, port: Number(found), code, printed: () => printed, kill }
}
