import { upgradeWebSocket } from '@hono/node-server'
import type { HonoRequest, MiddlewareHandler } from 'hono'
import { type WebSocket, WebSocketServer } from 'ws'
import { LINK_LIMITS } from '../link/protocol.ts'
import type { LinkEnv } from './guards.ts'
import type { Pairings } from './pairings.ts'
import { refusal } from './refusal.ts'

const HEARTBEAT_MS = 10_000
/** A busy page or a slow network may miss a few. */
const MOST_MISSED_BEATS = 3

/** The link's WebSockets. One that breaks a limit, falls silent or loses its pairing is cut off. */
export class Sockets {
  readonly server = new WebSocketServer({ noServer: true, maxPayload: LINK_LIMITS.socketMessageBytes })
  private readonly devices = new WeakMap<WebSocket, string>()
  private readonly pairings: Pairings

  constructor(pairings: Pairings) {
    this.pairings = pairings
  }

  /** A handler to mount behind `pairedOnly`, as in `app.get('/name', sockets.route(onJoin))`. */
  route(onJoin: (socket: WebSocket, request: HonoRequest) => void): MiddlewareHandler<LinkEnv> {
    return upgradeWebSocket((context) => {
      if (this.server.clients.size >= LINK_LIMITS.sockets)
        throw refusal(503, `The link holds at most ${LINK_LIMITS.sockets} sockets.`)
      return {
        onOpen: (_, { raw }) => {
          this.supervise(raw as WebSocket, context.get('device'))
          onJoin(raw as WebSocket, context.req)
        },
      }
    })
  }

  dropUnpaired(): void {
    for (const socket of this.server.clients) this.dropIfUnpaired(socket)
  }

  private dropIfUnpaired(socket: WebSocket): void {
    const device = this.devices.get(socket)
    if (device && !this.pairings.has(device)) socket.terminate()
  }

  private supervise(socket: WebSocket, device: string): void {
    this.devices.set(socket, device)
    let [missedBeats, messages] = [0, 0]
    // Counted over a whole beat, as a network that has stalled delivers its backlog at once.
    const mostMessages = (LINK_LIMITS.socketMessagesPerSecond * HEARTBEAT_MS) / 1000
    const heartbeat = setInterval(() => {
      messages = 0
      this.dropIfUnpaired(socket)
      if (++missedBeats > MOST_MISSED_BEATS) socket.terminate()
      else socket.ping()
    }, HEARTBEAT_MS)
    socket.on('message', () => {
      // A ping or its answer may be waiting behind a large model.
      missedBeats = 0
      this.dropIfUnpaired(socket)
      if (++messages > mostMessages) socket.terminate()
    })
    socket.on('pong', () => {
      missedBeats = 0
    })
    socket.on('close', () => clearInterval(heartbeat))
  }
}
