import type { WebSocket } from 'ws'
import type { Sequencer } from './sequencer.ts'

const BACKED_UP_BYTES = 2 ** 18

export function joinStudio(sequencer: Sequencer, socket: WebSocket): void {
  const { hear, leave } = sequencer.connect({
    send: (frame) => socket.send(frame),
    isBackedUp: () => socket.bufferedAmount > BACKED_UP_BYTES,
    close: () => socket.terminate(),
  })
  socket.on('message', (data: Buffer, isBinary) => hear(isBinary ? data : data.toString())).on('close', leave)
}
