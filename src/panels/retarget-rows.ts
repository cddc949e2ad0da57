import { currentClipOf, isProp } from '../document/queries.ts'
import type { Studio } from '../editor/studio.ts'
import { button, type List, noteRow, type Row } from './items.ts'

/** Motions from files, and this clip on another character. */
export function retargetRows({ editor, files }: Studio): Row[] {
  const { document } = editor.state
  const { isInPlace } = files.store.getState()
  const { performer } = files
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
      run: () => files.store.setState({ isInPlace: choice }),
    }),
  )
  const characters = document.actors.filter((actor) => !isProp(actor))
  const moving = characters.filter(({ name }) => currentClipOf(document).parts.some(({ actor }) => actor === name))
  const from = moving.includes(performer) ? performer : moving[0]
  const others: List = {
    kind: 'list',
    id: 'retargetOnto',
    label: 'Copy this clip to',
    entries: (from ? characters.filter((actor) => actor !== from) : []).map((actor, index) => ({
      choose: button({
        id: `retargetOnto${index}`,
        label: `Copy to ${actor.name}`,
        tip: `Make a new clip in which ${actor.name} does what ${from.name} does in this one.`,
        run: () => void files.copyClip(from.name, actor),
      }),
    })),
  }
  return [
    { id: 'rootMotion', label: 'Root motion', items: travel },
    { id: 'addMotion', items: [load] },
    others.entries.length > 0
      ? { id: 'retargetOnto', items: [others] }
      : noteRow('retargetHint', 'With two characters in the scene, a clip of one can be copied to the other here.'),
  ]
}
