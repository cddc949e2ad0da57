import { WebSocket as LastingSocket } from 'partysocket'
import { createStore } from 'zustand/vanilla'
import { BEAT_MS, CODE_DIGITS, type LinkStatus, SOCKET_PROTOCOL } from './protocol.ts'

/** Not a cookie, which a browser would also hand to any other port of the same host. */
const TOKEN_KEY = 'bunraku link token'
const RETRY_MS = { minReconnectionDelay: 500, maxReconnectionDelay: 3000 }
/** Counted, not timed, so that a page that was busy or asleep does not blame the server. */
const MOST_MISSED_BEATS = 4

export interface LinkState {
  /** Null until the server has said it. */
  folderName: string | null
  /** A device is paired in all but the first. It is `lost` while the server does not answer, and keeps trying. */
  phase: 'unpaired' | 'connecting' | 'connected' | 'lost'
  /** It grows whenever the folder may have changed. */
  folderChanges: number
}

/** The page's end of the link. There is one only where `bunraku --dir` served the page. */
export class Link {
  readonly store = createStore<LinkState>(() => ({ phase: 'unpaired', folderName: null, folderChanges: 0 }))
  private readonly build: string
  private changes: LastingSocket | null = null
  private readonly sockets = new Map<string, LastingSocket>()
  private requests = new AbortController()
  private missedBeats = 0
  private watch: ReturnType<typeof setInterval> | undefined

  constructor(build: string) {
    this.build = build
  }

  /** Carries on with the pairing from an earlier visit, if there is one. */
  async resume(): Promise<void> {
    if (!localStorage.getItem(TOKEN_KEY)) return
    this.store.setState({ phase: 'connecting' })
    this.changes?.close()
    this.changes = this.openSocket('changes')
    this.changes.onmessage = ({ data }) => {
      this.missedBeats = 0
      if (data) this.noteChange()
    }
    this.watch ??= setInterval(() => ++this.missedBeats > MOST_MISSED_BEATS && this.giveUpWaiting(), BEAT_MS)
    // A socket is not told why it was refused, but a request is.
    this.changes.onopen = this.changes.onclose = () => void this.askStatus()
    await this.askStatus()
  }

  async pair(typed: string): Promise<void> {
    const code = typed.normalize('NFKC').replace(/[\s-]/g, '')
    if (code.length !== CODE_DIGITS || /\D/.test(code)) throw new Error(`A pairing code is ${CODE_DIGITS} digits.`)
    const response = await this.request('pair', { method: 'POST', body: code })
    localStorage.setItem(TOKEN_KEY, await response.text())
    await this.resume()
  }

  async unpair(): Promise<void> {
    await this.request('pairing', { method: 'DELETE' })
    this.forget()
  }

  /** `route` is what follows `link/`. It rejects with the server's own words. */
  async request(route: string, init: RequestInit = {}): Promise<Response> {
    const headers = { ...init.headers, Authorization: `Bearer ${localStorage.getItem(TOKEN_KEY) ?? ''}` }
    const response = await fetch(urlOf(route), { ...init, headers, signal: this.requests.signal }).catch((cause) => {
      throw new Error('The server does not answer.', { cause })
    })
    this.missedBeats = 0
    if (response.status === 401) this.forget()
    if (!response.ok) throw new Error(await response.text())
    return response
  }

  /** It reconnects until it is closed. What is sent while it is down is dropped. */
  openSocket(route: string): LastingSocket {
    const protocols = () => [SOCKET_PROTOCOL, localStorage.getItem(TOKEN_KEY) ?? 'none']
    const options = { ...RETRY_MS, maxEnqueuedMessages: 0 }
    const url = urlOf(`${route}?build=${this.build}`).replace(/^http/, 'ws')
    const socket = new LastingSocket(url, protocols, options)
    this.sockets.set(route, socket)
    return socket
  }

  /** Wi-Fi that drops closes nothing, and a browser would wait for minutes. */
  private giveUpWaiting(): void {
    this.missedBeats = 0
    this.requests.abort()
    this.requests = new AbortController()
    this.store.setState({ phase: 'lost' })
    for (const socket of this.sockets.values()) if (socket.readyState === socket.OPEN) socket.reconnect()
  }

  private async askStatus(): Promise<void> {
    if (!this.changes) return
    try {
      const status: LinkStatus = await (await this.request('status')).json()
      if (this.changes) this.noteChange({ ...status, phase: 'connected' })
    } catch {
      if (this.changes) this.store.setState({ phase: 'lost' })
    }
  }

  private noteChange(more: Partial<LinkState> = {}): void {
    this.store.setState(({ folderChanges }) => ({ ...more, folderChanges: folderChanges + 1 }))
  }

  private forget(): void {
    const { changes } = this
    this.changes = null
    changes?.close()
    clearInterval(this.watch)
    this.watch = undefined
    localStorage.removeItem(TOKEN_KEY)
    this.store.setState({ phase: 'unpaired', folderName: null })
  }
}

const urlOf = (route: string): string => new URL(`link/${route}`, document.baseURI).href
