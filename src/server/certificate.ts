import { createPrivateKey, X509Certificate } from 'node:crypto'
import { mkdir, readFile } from 'node:fs/promises'
import { isIP } from 'node:net'
import { join } from 'node:path'
import { isLoopback } from './addresses.ts'
import { causeOf } from './refusal.ts'
import { writeAtomically } from './write-atomically.ts'

const DAY_MS = 24 * 60 * 60 * 1000
/** Browsers refuse one that lasts much over a year. */
const LIFE_DAYS = 365
/** So that it does not run out under a running server. */
const RENEWAL_DAYS = 30
const NAME_TYPES = { host: 2, address: 7 } as const

/** `cert` and `key` are PEM, as `https.createServer` takes them. */
export interface Certificate {
  cert: string
  key: string
  details: X509Certificate
}

export function covers({ details }: Certificate, name: string): boolean {
  return (isIP(name) ? details.checkIP(name) : details.checkHost(name)) !== undefined
}

/** Those at which a browser can trust it come first, with its own name if it is made out to none of the addresses. */
export function withTrustedFirst(certificate: Certificate, addresses: readonly string[]): string[] {
  const covered = addresses.filter((address) => covers(certificate, address))
  const name = /(?:^|, )DNS:([\w.-]+)(?:,|$)/.exec(certificate.details.subjectAltName ?? '')?.[1]
  const isOfUse = name && covered.length === 0 && !isLoopback(name)
  return [...new Set([...(isOfUse ? [name] : covered), ...addresses])]
}

export async function readCertificate(certPath: string, keyPath: string): Promise<Certificate> {
  try {
    const [cert, key] = await Promise.all([readFile(certPath, 'utf8'), readFile(keyPath, 'utf8')])
    if (!cert.includes('BEGIN CERTIFICATE')) throw new Error('the certificate is not in PEM form')
    if (!key.includes('PRIVATE KEY') || key.includes('ENCRYPTED'))
      throw new Error('the key is not in PEM form, or has a password')
    const details = new X509Certificate(cert)
    if (!details.checkPrivateKey(createPrivateKey(key))) throw new Error('they do not belong together')
    return { cert, key, details }
  } catch (error) {
    throw new Error(`Cannot use "${certPath}" with "${keyPath}": ${causeOf(error)}.`)
  }
}

/** The one that is kept, or a new one if that is missing, damaged, near its end or not made out to all of `names`. */
export async function ownCertificate(configFolder: string, names: readonly string[]): Promise<Certificate> {
  // One file, so that the two are never from different times.
  const path = join(configFolder, 'certificate.pem')
  const kept = await readCertificate(path, path).catch(() => undefined)
  const lasts = kept && Date.parse(kept.details.validTo) > Date.now() + RENEWAL_DAYS * DAY_MS
  if (lasts && names.every((name) => covers(kept, name))) return kept
  const pem = await generatePem(names)
  try {
    await mkdir(configFolder, { recursive: true, mode: 0o700 })
    await writeAtomically(path, pem, { mode: 0o600 })
  } catch (error) {
    throw new Error(`Cannot keep a certificate in "${configFolder}": ${causeOf(error)}.`)
  }
  return readCertificate(path, path)
}

async function generatePem(names: readonly string[]): Promise<string> {
  const { generate } = await import('selfsigned')
  const altNames = names.map((name) =>
    isIP(name) ? { type: NAME_TYPES.address, ip: name } : { type: NAME_TYPES.host, value: name },
  )
  const made = await generate([{ name: 'commonName', value: 'Bunraku' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // A headset's clock may be behind.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + LIFE_DAYS * DAY_MS),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'keyUsage', digitalSignature: true, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  })
  return `${made.cert.trim()}\n${made.private.trim()}\n`
}
