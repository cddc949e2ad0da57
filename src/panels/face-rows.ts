import type { Studio } from '../editor/studio.ts'
import { faceControlsOf } from '../rig/face.ts'
import { noteRow, type Row } from './items.ts'
import { controlLabel } from './labels.ts'
import { paged } from './paged.ts'
import { controlSlider } from './sliders.ts'

/** A character may have hundreds, and only those on show become live controls. */
const SLIDERS_A_PAGE = 3

export function faceRows({ editor, poses }: Studio): Row[] {
  const { actor, store } = poses
  const { facePage, faceFilter } = store.getState()
  const all = [...faceControlsOf(editor.state.project.assets.modelOf(actor)).values()]
  if (all.length === 0) return [noteRow('noFace', `${actor.name} has no morph targets or expressions.`)]
  const wanted = faceFilter.trim().toLowerCase()
  const isLong = all.length > SLIDERS_A_PAGE
  const found = isLong ? all.filter((control) => controlLabel(control).toLowerCase().includes(wanted)) : all
  const { shown, turner } = paged('face', found, SLIDERS_A_PAGE, facePage, (page) => store.setState({ facePage: page }))
  const set = (text: string): void => store.setState({ faceFilter: text, facePage: 0 })
  const filter: Row = {
    id: 'faceFilter',
    label: 'Find',
    items: [{ kind: 'text', id: 'faceFilter', label: 'Find by name', value: faceFilter, set }],
  }
  return [
    ...(isLong ? [filter] : []),
    ...shown.map((control): Row => {
      const label = controlLabel(control)
      const slider = controlSlider(editor, { actor: actor.name, control: control.name }, control.name, label)
      return { id: control.name, label, isLabelAbove: true, items: [slider] }
    }),
    ...(found.length === 0 ? [noteRow('noneFound', 'None has that in its name.')] : turner),
  ]
}
