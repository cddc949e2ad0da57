import type { FilmSettings } from '../editor/filming.ts'
import type { Studio } from '../editor/studio.ts'
import { numberField } from './fields.ts'
import { button, type NumberField, noteRow, type Row } from './items.ts'
import { shortLabel } from './wording.ts'

const SIZES = [
  { label: '720p', width: 1280, height: 720 },
  { label: '1080p', width: 1920, height: 1080 },
  { label: 'Square', width: 1080, height: 1080 },
  { label: 'Tall', width: 1080, height: 1920 },
]

export function videoRows({ editor, cameras, filming, sound }: Studio): Row[] {
  const { state } = filming
  const sizes = SIZES.map(({ label, width, height }) =>
    button({
      id: `videoSize ${label}`,
      label,
      tip: `${width} pixels wide and ${height} high.`,
      isOn: width === state.width && height === state.height,
      run: () => filming.configure({ width, height }),
    }),
  )
  const field = (setting: keyof FilmSettings, id: string, label: string, mark: string, unit: string): NumberField =>
    numberField({
      ...{ id, label, mark, unit, decimals: 0, step: 2 },
      read: () => filming.state[setting],
      set: (value) => filming.configure({ [setting]: value }),
    })
  const video = button({
    id: 'saveVideo',
    label: 'Save video',
    tip: 'Film the clip, or its loop range, frame by frame.',
    isDisabled: state.job !== null,
    run: () => filming.download('video'),
  })
  const picture = button({
    id: 'savePicture',
    label: 'Save picture',
    tip: 'Save the pose at the playhead as a PNG.',
    isDisabled: state.job !== null,
    run: () => filming.download('picture'),
  })
  const { chosen } = cameras.state
  const { from, to } = editor.transport.clipRange
  const through = `Through ${chosen === null ? 'the present view' : shortLabel(chosen, 20)}`
  const span = to > from ? `, from ${from.toFixed(2)} to ${to.toFixed(2)} s${sound.sound ? ', with sound' : ''}` : ''
  const pixels = [
    field('width', 'videoWidth', 'Video width', 'W', ''),
    field('height', 'videoHeight', 'Video height', 'H', ''),
  ]
  return [
    { id: 'videoSizes', items: sizes },
    { id: 'videoPixels', label: 'Pixels', items: pixels },
    { id: 'videoFps', label: 'Rate', items: [field('fps', 'videoFps', 'Video frame rate', '', 'fps')] },
    { id: 'saveVideo', items: [video, picture] },
    noteRow('videoSummary', `${through}${span}.`),
  ]
}
