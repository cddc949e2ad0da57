import type { WebSocket as LastingSocket } from 'partysocket'
import { newMark } from './lineage.ts'
import type { Link } from './link.ts'
import { type AssetBytes, framesOf, type Parcel, parcelReader } from './parcels.ts'
import { LINK_LIMITS, REFUSED_CODE } from './protocol.ts'
import type { DeviceMessage, ServerMessage } from './studio-protocol.ts'

const BACKED_UP_BYTES = 2 ** 16

export interface LineListener {
  opened(): void
  /** `refusal` is why the server will not work with this page. */
  closed(refusal?: string): void
  hear(parcel: Parcel<ServerMessage>): void
}

type Fetched = Parcel<ServerMessage & { type: 'project' }>

/** The socket to the studio, which is kept open while the device is paired. */
export class StudioLine {
  private readonly link: Link
  private socket: LastingSocket | null = null
  private refusal: string | undefined
  private readonly fetches = new Map<string, { resolve(project: Fetched): void; reject(error: Error): void }>()

  constructor(link: Link, listener: LineListener) {
    this.link = link
    const follow = (): void => {
      const isWanted = link.store.getState().folderName !== null
      if (isWanted) this.socket ??= this.open(link, listener)
      else {
        this.socket?.close()
        this.socket = null
      }
    }
    link.store.subscribe(follow)
    follow()
  }

  get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN
  }

  /** Each socket tries again at its own times, so this one may open a few seconds after the link is back. */
  get isAboutToOpen(): boolean {
    return !this.isOpen && this.refusal === undefined && this.link.store.getState().phase === 'connected'
  }

  get isBackedUp(): boolean {
    return (this.socket?.bufferedAmount ?? 0) > BACKED_UP_BYTES
  }

  /** It throws at a message for which the server would cut the line. */
  send(message: DeviceMessage, assets?: AssetBytes): void {
    if (!this.isOpen) return
    const frames = framesOf(message, assets) as (string | Uint8Array<ArrayBuffer>)[]
    if (new TextEncoder().encode(frames.at(-1) as string).length > LINK_LIMITS.socketMessageBytes)
      throw new Error(`Its keys and rig are over the link's limit of ${LINK_LIMITS.socketMessageBytes / 2 ** 20} MiB.`)
    for (const frame of frames) this.socket?.send(frame)
  }

  /** A project as it is now, which may be ahead of its file. */
  fetch(path: string): Promise<Fetched> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) throw new Error(this.refusal ?? 'The server does not answer.')
      const visit = newMark()
      this.fetches.set(visit, { resolve, reject })
      this.send({ type: 'fetch', visit, path })
    })
  }

  private open(link: Link, listener: LineListener): LastingSocket {
    const socket = link.openSocket('studio')
    let read = parcelReader()
    socket.binaryType = 'arraybuffer'
    socket.onopen = () => {
      read = parcelReader()
      listener.opened()
    }
    socket.onclose = ({ code, reason }) => {
      this.refusal = code === REFUSED_CODE ? reason : undefined
      for (const { reject } of this.fetches.values()) reject(new Error('The server has stopped answering.'))
      this.fetches.clear()
      listener.closed(this.refusal)
    }
    socket.onmessage = ({ data }) => {
      const parcel = read(typeof data === 'string' ? data : new Uint8Array(data)) as Parcel<ServerMessage> | null
      if (parcel && !this.answersFetch(parcel)) listener.hear(parcel)
    }
    return socket
  }

  private answersFetch({ message, assets }: Parcel<ServerMessage>): boolean {
    if (!('visit' in message)) return false
    const waiting = this.fetches.get(message.visit)
    if (message.type === 'project') waiting?.resolve({ message, assets })
    else waiting?.reject(new Error(message.problem ?? 'That project is no longer in the folder.'))
    return this.fetches.delete(message.visit)
  }
}
