import { FRAMES_PER_SECOND, nearestFrame } from '../editor/clip-time.ts'
import { isSameVersion } from '../editor/comparison.ts'
import type { Editor } from '../editor/editor.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button, listRow, noteRow, type Row } from './items.ts'
import { shortLabel } from './wording.ts'

const SIDE_NAMES = ['Left', 'Right']

export function compareRows(studio: Studio): Row[] {
  const { editor, comparison } = studio
  const { pair, side } = comparison.store.getState()
  const { versions } = comparison
  const rows: Row[] = [
    { id: 'stepFrames', items: frameStepButtons(editor) },
    { id: 'compare', items: [compareButton(studio)] },
  ]
  if (versions.length < 2) return [...rows, noteRow('compareNothing', 'It takes two laps, layers or clips to compare.')]
  if (!pair) return rows
  const sides = ([0, 1] as const).map((each) =>
    button({
      id: `compare${SIDE_NAMES[each]}`,
      label: `${SIDE_NAMES[each]}: ${shortLabel(pair[each].name, 9)}`,
      tip: 'Choose from the list what this side shows.',
      isOn: each === side,
      run: () => comparison.store.setState({ side: each }),
    }),
  )
  const entries = versions.map((version) => ({
    choose: button({
      id: `compare ${version.kind} ${version.name}`,
      label: version.name,
      detail: version.kind,
      tip: version.kind === 'clip' ? 'Show this clip as it plays.' : 'Show the clip with this layer brought forward.',
      isOn: isSameVersion(version, pair[side]),
      run: () => comparison.choose(version),
    }),
  }))
  return [...rows, { id: 'compareSides', items: sides }, listRow('versions', 'Takes to compare', entries)]
}

export function compareButton({ comparison }: Studio): Button {
  const isOn = comparison.pair !== null
  return button({
    id: 'compare',
    label: 'Side by side',
    tip: 'Play two laps, layers or clips next to each other, in step.',
    shortcut: '2',
    isOn,
    isDisabled: !isOn && comparison.versions.length < 2,
    run: () => (isOn ? comparison.stop() : comparison.start()),
  })
}

export function frameStepButtons({ transport }: Editor): Button[] {
  const step = (frames: number) => (): void => transport.seek(nearestFrame(transport.time + frames / FRAMES_PER_SECOND))
  return [
    button({
      id: 'previousFrame',
      label: 'Previous frame',
      tip: 'Step back a frame.',
      shortcut: 'ArrowLeft',
      run: step(-1),
    }),
    button({ id: 'nextFrame', label: 'Next frame', tip: 'Step on a frame.', shortcut: 'ArrowRight', run: step(1) }),
  ]
}
