import type { HttpBindings } from '@hono/node-server'
import type { Context, MiddlewareHandler } from 'hono'
import { RateLimiterMemory } from 'rate-limiter-flexible'
import { LINK_LIMITS } from '../link/protocol.ts'
import type { Pairings } from './pairings.ts'
import { refusal } from './refusal.ts'

/** `device` is the lasting id of the paired device that asks. */
export interface LinkEnv {
  Bindings: HttpBindings
  Variables: { device: string }
}

export const addressOf = ({ env }: Context<LinkEnv>): string => env.incoming.socket.remoteAddress ?? ''

/** Refuses another site's page, and one whose name has been pointed at this machine. */
export function sameOriginOnly(scheme: string, isOwnName: (name: string) => boolean): MiddlewareHandler {
  return async ({ req }, next) => {
    const asked = URL.parse(`${scheme}://${req.header('Host') ?? ''}`)
    if (!asked || !isOwnName(asked.hostname.replace(/^\[|\]$/g, '')))
      throw refusal(403, 'Bunraku does not answer to this host name. Use the address that it printed.')
    const isFollowedLink = req.method === 'GET' && req.header('Sec-Fetch-Dest') === 'document'
    const isFromElsewhere = ['cross-site', 'same-site'].includes(req.header('Sec-Fetch-Site') ?? '') && !isFollowedLink
    if (isFromElsewhere || (req.header('Origin') ?? asked.origin) !== asked.origin)
      throw refusal(403, 'Bunraku answers only its own page.')
    await next()
  }
}

export function limitRequests(): MiddlewareHandler<LinkEnv> {
  const limiter = new RateLimiterMemory({ points: LINK_LIMITS.requestsPerAddressSecond, duration: 1 })
  return async (context, next) => {
    await limiter.consume(addressOf(context)).catch(() => {
      throw refusal(429, `The link takes at most ${LINK_LIMITS.requestsPerAddressSecond} requests in a second.`)
    })
    await next()
  }
}

export function pairedOnly(pairings: Pairings): MiddlewareHandler<LinkEnv> {
  return async (context, next) => {
    const offered = context.req.header('Authorization') ?? context.req.header('Sec-WebSocket-Protocol') ?? ''
    const device = pairings.deviceOf(offered.split(/[ ,]/).at(-1) ?? '')
    if (!device) throw refusal(401, 'This device is not paired.')
    context.set('device', device)
    await next()
  }
}
