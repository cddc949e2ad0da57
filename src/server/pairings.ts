import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible'
import { CODE_DIGITS, LINK_LIMITS } from '../link/protocol.ts'
import { causeOf, refusal } from './refusal.ts'

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest()

/**
 * A paired device is an empty file named for the hash of its token. So the disk holds no secret, and every server of
 * this user sees a pairing come or go at once.
 */
export class Pairings {
  /** It lasts as long as the server runs. */
  readonly code = String(randomInt(10 ** CODE_DIGITS)).padStart(CODE_DIGITS, '0')
  private readonly folder: string
  private readonly ofAddress = new RateLimiterMemory({ points: LINK_LIMITS.wrongCodesPerAddressMinute, duration: 60 })
  private readonly inAll = new RateLimiterMemory({ points: LINK_LIMITS.wrongCodesPerHour, duration: 3600 })

  constructor(configFolder: string) {
    this.folder = join(configFolder, 'paired')
  }

  /** Gives a new token for the right code. An attempt is counted first, so that many at once gain nothing. */
  async pair(code: string, address: string): Promise<string> {
    await this.ofAddress.consume(address).catch(refuseForNow)
    await this.inAll.consume('').catch(refuseForNow)
    if (!timingSafeEqual(digestOf(code), digestOf(this.code)))
      throw refusal(403, 'That is not the pairing code. It is in the terminal where Bunraku runs.')
    await Promise.all([this.ofAddress.reward(address), this.inAll.reward('')])
    const token = randomBytes(32).toString('base64url')
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 })
      await writeFile(join(this.folder, digestOf(token).toString('hex')), '', { flush: true })
    } catch (error) {
      throw refusal(500, `The pairing cannot be kept: ${causeOf(error)}.`)
    }
    return token
  }

  /** The lasting id of the device that holds a token, if it is paired. */
  deviceOf(token: string): string | undefined {
    const device = digestOf(token).toString('hex')
    return this.has(device) ? device : undefined
  }

  has(device: string): boolean {
    return existsSync(join(this.folder, device))
  }

  async forget(device: string): Promise<void> {
    await rm(join(this.folder, device), { force: true })
  }

  /** Says how many there were. */
  async forgetAll(): Promise<number> {
    const devices = existsSync(this.folder) ? await readdir(this.folder) : []
    await Promise.all(devices.map((device) => this.forget(device)))
    return devices.length
  }
}

function refuseForNow({ msBeforeNext }: RateLimiterRes): never {
  const minutes = Math.ceil(msBeforeNext / 60_000)
  throw refusal(429, `Too many wrong codes. Try again in ${minutes} min, or start Bunraku again for a new code.`)
}
