import { LIMITS } from '../document/limits.ts'
import type { Studio } from '../editor/studio.ts'
import { countText, errorText, keptText, totalOf } from '../export/report-text.ts'
import { type AnimationFormat, WRITERS, writerOf } from '../export/writers.ts'
import { clamp } from '../math/scalar.ts'
import { exportButton } from './export-button.ts'
import { choiceButtons, numberField, rangeFields } from './fields.ts'
import { button, listRow, noteRow, onPage, type Panel, type Row } from './items.ts'
import { secondsLabel } from './wording.ts'

type Words = [label: string, tip: string]

const CONTENTS = {
  character: ['Character', 'The character with its meshes, and the clips.'],
  animation: ['No meshes', 'Only the skeleton and the clips, for a game that has the character.'],
  scene: ['Scene', 'Every character, prop and camera, where it stands.'],
} satisfies Record<string, Words>

export function exportPanel(studio: Studio): Panel {
  const { store } = studio.exports
  const formats = Object.entries(WRITERS).map(([format, { label, tip }]) => [format, [label, tip]])
  const words = Object.fromEntries(formats) as Record<AnimationFormat, Words>
  const formatButtons = choiceButtons('exportFormat', words, store.getState().format, (format) =>
    store.setState({ format }),
  )
  return {
    title: 'Export',
    rows: [
      ...onPage('File', [
        { id: 'exportFormat', label: 'Format', items: formatButtons },
        ...contentsRows(studio),
        { id: 'exportFile', items: [exportButton(studio, 'exportFile')] },
        noteRow('exportSummary', summaryOf(studio)),
      ]),
      ...onPage('Clips', [...rangeRows(studio), ...clipRows(studio)]),
      ...onPage('Keys', keyRows(studio)),
      ...onPage('Report', reportRows(studio)),
    ],
  }
}

function contentsRows({ exports }: Studio): Row[] {
  const { store, options } = exports
  const offered = writerOf(store.getState().format).contents
  const contents = choiceButtons('exportContents', CONTENTS, options.contents ?? null, (contents) =>
    store.setState({ contents }),
  ).filter(({ id }) => offered.some((each) => id.endsWith(each)))
  const travel = choiceButtons(
    'exportTravel',
    {
      root: ['Root motion', 'The character travels as it does here.'],
      inPlace: ['In place', 'Take out its travel across the ground, for a game that moves the character itself.'],
    },
    options.inPlace ? 'inPlace' : 'root',
    (choice) => store.setState({ inPlace: choice === 'inPlace' }),
  )
  const [leftOut] =
    options.contents === 'scene' ? [] : exports.carriedIn(options.clips).filter((name) => name !== options.actor)
  return [
    ...(contents.length > 1 ? [{ id: 'exportContents', label: 'With', items: contents }] : []),
    ...(options.contents === 'scene' ? [] : [{ id: 'exportTravel', label: 'Travel', items: travel }]),
    ...(leftOut ? [noteRow('exportLeftOut', `${leftOut} is left out. A GLB with the Scene holds it.`)] : []),
  ]
}

function rangeRows({ editor, exports: { store } }: Studio): Row[] {
  const { range } = store.getState()
  const whole = { from: 0, to: editor.transport.duration || 1 }
  const choices = choiceButtons(
    'exportTime',
    {
      whole: ['Whole', 'Each clip from its start to its end.'],
      range: ['Range', 'Only the time between two moments.'],
    },
    range ? 'range' : 'whole',
    (choice) => store.setState({ range: choice === 'range' ? (range ?? whole) : null }),
  )
  const fields = range && rangeFields('Export', range, (range) => store.setState({ range }))
  return [
    { id: 'exportTime', label: 'Time', items: choices },
    ...(fields ? [{ id: 'exportRange', label: 'Range', items: fields }] : []),
  ]
}

function clipRows({ editor, exports: { store } }: Studio): Row[] {
  const { format, clips } = store.getState()
  const { document } = editor.state
  const { label, holdsOneClip } = writerOf(format)
  if (holdsOneClip)
    return [noteRow('exportOneClip', `A ${label} holds one clip: the current one, ${document.currentClip}.`)]
  const choices = choiceButtons(
    'exportClips',
    { all: ['All', 'Every clip.'], current: ['Current', 'The clip in hand.'], some: ['Choose', 'Tick the clips.'] },
    Array.isArray(clips) ? 'some' : clips,
    (choice) => store.setState({ clips: choice === 'some' ? [document.currentClip] : choice }),
  )
  const rows: Row[] = [{ id: 'exportClips', label: 'Clips', items: choices }]
  if (!Array.isArray(clips)) return rows
  const entries = document.clips.map(({ name }) => {
    const isOn = clips.includes(name)
    const run = (): void => store.setState({ clips: isOn ? clips.filter((each) => each !== name) : [...clips, name] })
    return { choose: button({ id: `exportClip ${name}`, label: name, tip: 'Whether it is exported.', isOn, run }) }
  })
  return [...rows, listRow('exportClipList', 'Clips to export', entries)]
}

function keyRows({ exports: { store } }: Studio): Row[] {
  const fps = numberField({
    ...{ id: 'exportFps', label: 'Export frame rate', mark: '', unit: 'fps', decimals: 0, step: 1 },
    read: () => store.getState().fps,
    set: (fps) => store.setState({ fps: clamp(fps, 1, LIMITS.framesPerSecond) }),
  })
  const tolerance = numberField({
    ...{ id: 'exportTolerance', label: 'Export to within', mark: '', unit: 'mm', decimals: 1, step: 0.5 },
    read: () => store.getState().tolerance * 1000,
    set: (millimetres) => store.setState({ tolerance: clamp(millimetres / 1000, 0, 1) }),
  })
  const rate: Row = { id: 'exportFps', label: 'Rate', items: [fps] }
  const { label, keysEveryFrame } = writerOf(store.getState().format)
  if (keysEveryFrame) return [rate, noteRow('exportKeys', `A ${label} has a key on every frame.`)]
  return [
    rate,
    { id: 'exportTolerance', label: 'Within', items: [tolerance] },
    noteRow('exportKeys', 'Keys are dropped while the skin stays this near to what you see.'),
  ]
}

function summaryOf({ exports: { store, fileName } }: Studio): string {
  const { last, range } = store.getState()
  // The range is set on another page, and is easily forgotten.
  const name = range ? `${fileName}, ${secondsLabel(range.from)} to ${secondsLabel(range.to)}` : fileName
  if (last?.fileName !== fileName) return name
  return `${name}. Last: ${countText(Math.ceil(last.byteCount / 1000))} kB, ${keptText(totalOf(last.report.clips))}.`
}

function reportRows({ editor, exports }: Studio): Row[] {
  const { last } = exports.store.getState()
  if (!last)
    return [noteRow('exportReport', 'After an export, this lists the keys kept and the worst error of each clip.')]
  const entries = last.report.clips.map((clip) => ({
    choose: button({
      id: `exported ${clip.name}`,
      label: clip.name,
      detail: `${countText(clip.keys)} keys, ${errorText(clip.worstError)}`,
      tip: `${keptText(clip)}. Press to show the clip.`,
      isDisabled: !editor.state.document.clips.some(({ name }) => name === clip.name),
      run: () => editor.showClip(clip.name),
    }),
  }))
  return [
    ...last.report.warnings.slice(0, 3).map((warning, index) => noteRow(`exportWarning${index}`, warning, 'warning')),
    listRow('exportReport', last.fileName, entries),
  ]
}
