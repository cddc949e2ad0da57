// What the page and the server agree on. Every route lies under `link/`, and all but `pair` need a paired device.
import type { FileKind } from './file-kinds.ts'

/**
 * The name of the `<meta>` that the server adds to the page, so that a page on a static host need ask nothing.
 * Its content names the page's build.
 */
export const LINK_MARK = 'bunraku-link'

/** A browser can set no header on a WebSocket, so it offers this as its first protocol and its token as its second. */
export const SOCKET_PROTOCOL = 'bunraku'

/** The server closes a socket with this code, and a reason to show, when it will not work with the page. */
export const REFUSED_CODE = 4000

export const CODE_DIGITS = 6

/** A page cannot see pings, so the socket that announces changes also carries an empty message this often. */
export const BEAT_MS = 2000

export const LINK_LIMITS = {
  wrongCodesPerAddressMinute: 5,
  wrongCodesPerHour: 30,
  requestsPerAddressSecond: 200,
  connections: 256,
  sockets: 32,
  socketMessageBytes: 16 * 2 ** 20,
  socketMessagesPerSecond: 500,
  /** Files of every type and folders, as they are looked through. */
  folderEntries: 20_000,
  folderDepth: 8,
} as const

export interface LinkStatus {
  folderName: string
}

/** A file as it was at one time. */
export interface FileVersion {
  /** From the served folder, with `/` between its steps. */
  path: string
  /** It differs after any change. */
  version: string
}

export interface FolderFile extends FileVersion {
  kind: FileKind
  size: number
}

export interface Listing {
  files: FolderFile[]
  /** Whether the folder holds more than the limits allow. */
  isCutShort: boolean
}
