import type { Studio } from '../editor/studio.ts'
import { removeActorButton } from './actor-rows.ts'
import { type Button, button, type List, type Row } from './items.ts'
import { sliderRow } from './sliders.ts'

export function cameraRows(studio: Studio): Row[] {
  const { editor, cameras } = studio
  const { chosen, isLookingThrough } = cameras.state
  const camera = cameras.all.find(({ name }) => name === chosen)
  const add = button({
    id: 'addCamera',
    label: 'Add camera',
    tip: 'Add a camera beside the character. Move, key or record it by its handle.',
    run: () => cameras.add(),
  })
  const addAtView = button({
    id: 'addCameraAtView',
    label: 'Add at view',
    tip: 'Add a camera that sees the character from where you do.',
    isDisabled: isLookingThrough,
    run: () => cameras.addAtView(),
  })
  const rows: Row[] = [
    { id: 'addCamera', items: [add, addAtView] },
    ...(cameras.all.length > 0 ? [{ id: 'cameras', items: [cameraList(studio)] }] : []),
  ]
  if (!camera) return rows
  const moveToView = button({
    id: 'cameraToView',
    label: 'Move to view',
    tip: 'Put this camera where you are, at the playhead.',
    isDisabled: isLookingThrough,
    run: () => cameras.moveToView(),
  })
  const read = (): number => cameras.all.find(({ name }) => name === chosen)?.prop.fovDegrees ?? 0
  const lens = sliderRow(
    { id: 'cameraFov', label: 'Lens', unit: '°', decimals: 0, step: 5, min: 5, max: 120, read },
    (fovDegrees, undoGroup) => editor.run([{ do: 'setActor', actor: camera.name, fovDegrees }], undoGroup),
  )
  return rows.toSpliced(1, 0, { id: 'useCamera', items: [lookThroughButton(studio), moveToView] }, lens)
}

export function lookThroughButton({ cameras }: Studio): Button {
  const { isLookingThrough } = cameras.state
  return button({
    id: 'lookThrough',
    label: 'Look through',
    tip: 'Show what the camera sees.',
    icon: 'camera',
    shortcut: '0',
    isOn: isLookingThrough,
    isDisabled: cameras.all.length === 0,
    run: () => cameras.lookThrough(!isLookingThrough),
  })
}

function cameraList({ editor, cameras }: Studio): List {
  const { chosen } = cameras.state
  const view = button({
    id: 'noCamera',
    label: 'Present view',
    tip: 'Film from where you are, with no camera.',
    isOn: chosen === null,
    run: () => cameras.choose(null),
  })
  const entries = cameras.all.map(({ name }) => ({
    choose: button({
      id: `camera ${name}`,
      label: name,
      tip: 'Select this camera, and film through it.',
      isOn: name === chosen,
      run: () => cameras.choose(name),
    }),
    remove: removeActorButton(editor, name, `removeCamera ${name}`),
  }))
  return { kind: 'list', id: 'cameras', label: 'Cameras', entries: [...entries, { choose: view }] }
}
