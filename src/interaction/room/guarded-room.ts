import type { Handles } from '../handles.ts'
import type { Room } from './room.ts'

/** All that a hand can press during a captured take, as it may stray anywhere. */
const TAKE_BUTTONS = ['record', 'play', 'captureRecord', 'captureLive']
const HISTORY_BUTTONS = ['undo', 'redo']

/** The room as pointers find it. While the hands are being captured, there is nothing in it to take hold of. */
export function guardedRoom(room: Room, isCapturing: () => boolean): Room {
  const noHandles: Handles = Object.create(room.handles, { all: { value: [] } })
  return {
    ...room,
    tools: Object.create(room.tools, { current: { get: () => (isCapturing() ? null : room.tools.current) } }),
    get handles() {
      return isCapturing() ? noHandles : room.handles
    },
    get widgets() {
      if (!isCapturing()) return room.widgets
      const { transport } = room.editor
      const isPerforming = transport.take !== null && transport.state.takeClock !== 'halted'
      return [...room.widgets].filter(({ id }) =>
        isPerforming ? TAKE_BUTTONS.includes(id) : !HISTORY_BUTTONS.includes(id),
      )
    },
  }
}
