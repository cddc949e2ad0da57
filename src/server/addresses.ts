import { isIPv4 } from 'node:net'
import { hostname, networkInterfaces } from 'node:os'

export const LOOPBACK = '127.0.0.1'
export const EVERY_ADDRESS = '0.0.0.0'

export const isLoopback = (name: string): boolean =>
  name === 'localhost' || name === '::1' || (isIPv4(name) && name.startsWith('127.'))

/** Where a server that listens on `host` can be reached. A home network's address comes before a VPN's or Docker's. */
export function addressesOf(host: string): string[] {
  if (host !== EVERY_ADDRESS && host !== '::') return [host]
  const addresses = Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
    .sort((a, b) => Number(b.startsWith('192.168.')) - Number(a.startsWith('192.168.')))
  return addresses.length > 0 ? addresses : [LOOPBACK]
}

/** What a certificate of our own is made out to. */
export function namesOf(host: string): string[] {
  const machine = hostname().toLowerCase().split('.')[0]
  const local = /^[a-z\d][a-z\d-]*$/.test(machine) ? [`${machine}.local`] : []
  return [...new Set(['localhost', LOOPBACK, ...local, ...addressesOf(host)])]
}
