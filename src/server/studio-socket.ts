import type { WebSocket } from 'ws'
import type { Sequencer } from './sequencer.ts'

const BACKED_UP_BYTES = 2 ** 18

export function joinStudio(sequencer: Sequencer, socket: WebSocket): void {
  const { hear, leave } = sequencer.connect({
    send: (frame) => socket.send(frame),
    isBackedUp: () => socket.bufferedAmount > BACKED_UP_BYTES,
    close: () => socket.terminate(),
  })
  socket.on('close', leave).on('message', (data: Buffer, isBinary) => {
    // What had arrived before a socket was cut off is still handed over.
    if (socket.readyState === socket.OPEN) hear(isBinary ? data : data.toString())
  })
}
