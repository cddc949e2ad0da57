import { type AddressInfo, isIPv6 } from 'node:net'
import { fileURLToPath } from 'node:url'
import envPaths from 'env-paths'
import { renderUnicodeCompact } from 'uqr'
import { addressesOf, EVERY_ADDRESS, isLoopback, LOOPBACK, namesOf } from '../server/addresses.ts'
import { type Certificate, ownCertificate, readCertificate, withTrustedFirst } from '../server/certificate.ts'
import { openFolder } from '../server/folder.ts'
import { linkRoutes } from '../server/link-routes.ts'
import { Pairings } from '../server/pairings.ts'
import { servePage } from '../server/serve-page.ts'
import { startSketcher } from '../server/sketcher.ts'
import { print } from './terminal.ts'

const CONFIG_FOLDER = process.env.BUNRAKU_CONFIG || envPaths('bunraku', { suffix: '' }).config

interface ServeFlags {
  port: number
  lan?: boolean
  dir?: string
  host?: string
  cert?: string
  key?: string
}

const tell = (...lines: string[]): void => print(process.stdout, lines)

/** `commandUrl` is of the built command line, which lies in dist/node, beside dist/page. */
export async function serve(flags: ServeFlags, commandUrl: string): Promise<void> {
  const { lan, dir, host = lan ? EVERY_ADDRESS : LOOPBACK } = flags
  if (!lan && !isLoopback(host)) throw new Error(`Other machines could reach ${host}, so --host needs --lan with it.`)
  const folder = dir === undefined ? null : await openFolder(dir)
  const certificate = await certificateFor(flags, host)
  const pairings = new Pairings(CONFIG_FOLDER)
  const sketcherUrl = new URL('sketch-worker.js', commandUrl)
  const link = folder
    ? linkRoutes({ pairings, folder, sketchFile: startSketcher(sketcherUrl, folder.root), tell })
    : undefined
  const server = await servePage(fileURLToPath(new URL('../page', commandUrl)), flags.port, { host, certificate, link })
  const { port } = server.address() as AddressInfo

  const addresses = lan && certificate ? withTrustedFirst(certificate, addressesOf(host)) : addressesOf(host)
  const [url, ...otherUrls] = addresses.map((address) => {
    const name = address === LOOPBACK ? 'localhost' : isIPv6(address) ? `[${address}]` : address
    return `${certificate ? 'https' : 'http'}://${name}:${port}/`
  })
  const pairingUrl = `${url}#${pairings.code}`
  if (await folder?.removeDrafts())
    tell('Bunraku was stopped in the middle of a save. That save is dropped, and the file from before it is whole.')
  tell(`Bunraku is at ${url}`, ...otherUrls.map((other) => `and at ${other}`))
  if (folder) tell(`Folder: ${folder.root}`)
  if (link) tell(`Pairing code: ${pairings.code.replace(/\d{3}/, '$& ')}`, `To pair at once, open ${pairingUrl}`)
  else if (lan) tell('Each device keeps its own work. Add --dir FOLDER to share files and projects.')
  if (lan) tell(...renderUnicodeCompact(link ? pairingUrl : url, { border: 2 }).split('\n'))
  else tell('For a headset on a USB cable, run this and open the same address in its browser:', adbLine(port))
  if (certificate)
    tell(
      'If the browser warns of the certificate, its SHA-256 fingerprint should be',
      certificate.details.fingerprint256,
    )
  tell('Ctrl+C stops it.')
}

export async function unpair(): Promise<void> {
  tell(`Paired devices forgotten: ${await new Pairings(CONFIG_FOLDER).forgetAll()}.`)
}

const adbLine = (port: number): string => `  adb reverse tcp:${port} tcp:${port}`

async function certificateFor({ lan, cert, key }: ServeFlags, host: string): Promise<Certificate | undefined> {
  if (cert !== undefined && key !== undefined) return readCertificate(cert, key)
  if ((cert ?? key) !== undefined) throw new Error('Give --cert and --key together.')
  return lan ? ownCertificate(CONFIG_FOLDER, namesOf(host)) : undefined
}
