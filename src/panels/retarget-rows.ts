import { currentClipOf, isProp } from '../document/queries.ts'
import type { Studio } from '../editor/studio.ts'
import { button, noteRow, type Row } from './items.ts'

/** Motions from files, and this clip on another character. */
export function retargetRows({ editor, files, retargeter }: Studio): Row[] {
  const { document } = editor.state
  const { isInPlace } = retargeter.store.getState()
  const { performer } = retargeter
  const load = button({
    id: 'addMotion',
    label: 'Add motion…',
    tip: `Play a BVH or a VRMA, or the clips of an FBX or a GLB, on ${performer.name}.`,
    icon: 'open',
    needsDesktop: true,
    run: () => void files.addMotions(),
  })
  const travel = [false, true].map((choice) =>
    button({
      id: choice ? 'retargetInPlace' : 'retargetTravel',
      label: choice ? 'In place' : 'Keep',
      tip: choice
        ? 'Take the travel over the ground out of the next motion.'
        : 'Let the next motion travel over the ground.',
      isOn: isInPlace === choice,
      run: () => retargeter.store.setState({ isInPlace: choice }),
    }),
  )
  const characters = document.actors.filter((actor) => !isProp(actor))
  const moving = characters.filter(({ name }) => currentClipOf(document).parts.some(({ actor }) => actor === name))
  const from = moving.includes(performer) ? performer : moving[0]
  const copies = (from ? characters.filter((actor) => actor !== from) : []).map((actor, index): Row => {
    const id = `retargetOnto${index}`
    const tip = `Make a new clip in which ${actor.name} does what ${from.name} does in this one.`
    const run = () => void retargeter.copyClip(from.name, actor)
    return { id, items: [button({ id, label: `Copy clip to ${actor.name}`, tip, run })] }
  })
  const hint = 'With two characters in the scene, a clip of one can be copied to the other here.'
  return [
    { id: 'rootMotion', label: 'Root motion', items: travel },
    { id: 'addMotion', items: [load] },
    ...(copies.length > 0 ? copies : [noteRow('retargetHint', hint)]),
  ]
}
