// How the next take is recorded.
import type { ClipRange } from '../editor/clip-time.ts'
import { nearestFrame } from '../editor/clip-time.ts'
import { SHORTEST_RANGE_SECONDS } from '../editor/record-settings.ts'
import type { Transport } from '../editor/transport.ts'
import { choiceButtons, rangeFields } from './fields.ts'
import { button, type Row } from './items.ts'

const COUNT_INS = [0, 1, 2, 3]
const SPEEDS = { Quarter: 0.25, Half: 0.5, Full: 1 }
/** For a range of which only one end is known, in a clip that gives it no other. */
const NEW_RANGE_SECONDS = 2

export function recordRows(transport: Transport): Row[] {
  const { countInSeconds, recordSpeed, blend } = transport.state
  const clocks = choiceButtons(
    'clock',
    {
      grab: ['While held', 'Time runs only while you hold a control.'],
      free: ['Free', 'Time runs from the press of Record, so you can watch and come in on the beat.'],
    },
    transport.clock,
    (clock) => transport.configure({ clock: clock === transport.takeClock.suiting(transport.state) ? null : clock }),
  )
  const countIns = COUNT_INS.map((seconds) =>
    button({
      id: `countIn${seconds}`,
      label: seconds === 0 ? 'None' : `${seconds} s`,
      tip: seconds === 0 ? 'Start with no count.' : `Count down from ${seconds} before time runs.`,
      isOn: seconds === countInSeconds,
      run: () => transport.configure({ countInSeconds: seconds }),
    }),
  )
  const speeds = Object.entries(SPEEDS).map(([label, speed]) =>
    button({
      id: `recordSpeed${speed}`,
      label,
      tip: `Record at ${label.toLowerCase()} speed. The take plays back at full speed.`,
      isOn: speed === recordSpeed,
      run: () => transport.configure({ recordSpeed: speed }),
    }),
  )
  const blends = choiceButtons(
    'overdub',
    {
      replace: ['Replace', 'What you perform takes the place of the motion that the control has.'],
      add: ['Add', 'Your movement since the grab rides on top of the motion that the control has.'],
    },
    blend,
    (chosen) => transport.configure({ blend: chosen }),
  )
  return [
    { id: 'recordClock', label: 'Clock', items: clocks },
    { id: 'countIn', label: 'Count-in', items: countIns },
    { id: 'recordSpeed', label: 'Speed', items: speeds },
    { id: 'overdub', label: 'Overdub', items: blends },
    rangeRow(transport, 'loopRange', 'Loop', 'Play and record round a range. Each lap is kept as a take.'),
    rangeRow(transport, 'punchRange', 'Punch', 'Keep only what is performed within a range.'),
  ]
}

function rangeRow(transport: Transport, id: 'loopRange' | 'punchRange', name: string, tip: string): Row {
  const range = transport[id]
  const set = (changed: ClipRange | null): void => transport.configure({ [id]: changed })
  const isRange = (from: number, to: number): boolean => to - from >= SHORTEST_RANGE_SECONDS
  // One end may be put past the other, which then makes way.
  const startingAt = (from: number): ClipRange => {
    const to = [range?.to ?? 0, transport.duration].find((end) => isRange(from, end))
    return { from, to: to ?? from + NEW_RANGE_SECONDS }
  }
  const endingAt = (to: number): ClipRange => ({ from: range && isRange(range.from, to) ? range.from : 0, to })
  const toggle = button({ id, label: name, tip, isOn: range !== null, run: () => set(range ? null : startingAt(0)) })
  const [setIn, setOut] = (['In', 'Out'] as const).map((label) =>
    button({
      id: `${name.toLowerCase()}${label}`,
      label: range ? label : `Set ${label.toLowerCase()}`,
      tip: `${label === 'In' ? 'Begin' : 'End'} the ${name.toLowerCase()} at the playhead.`,
      run: () => set((label === 'In' ? startingAt : endingAt)(nearestFrame(transport.time))),
    }),
  )
  const typed = range
    ? rangeFields(name, range, ({ from, to }) => set(from === range.from ? endingAt(to) : startingAt(from)))
    : []
  // The headset's row has no room for the word "from".
  return {
    id,
    items: [toggle, setIn, setOut, ...typed.map((field, i) => ({ ...field, mark: i === 0 ? '' : field.mark }))],
  }
}
