import { isLoosePieces } from '../document/loose-pieces.ts'
import { statureIn } from '../editor/actor-size.ts'
import type { Editor } from '../editor/editor.ts'
import type { ControlRef } from '../editor/session.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { ownControlName } from '../rig/controls.ts'
import { ActorHandles } from './actor-handles.ts'
import { Handle } from './handle.ts'

/** Every handle on the stage. */
export class Handles {
  /** A handle stays the same object for as long as its actor has its control. */
  all: readonly Handle[] = []
  actors: readonly ActorHandles[] = []
  /** For a view in which some handles have no place. */
  isHidden = (_handle: Handle): boolean => false
  private readonly editor: Editor
  private evaluators: readonly ActorEvaluator[] = []
  private byName = new Map<string, Map<string, Handle>>()

  constructor(editor: Editor) {
    this.editor = editor
    this.update()
  }

  find({ actor, control }: ControlRef): Handle | undefined {
    const handles = this.byName.get(actor)
    return handles?.get(control) ?? handles?.get(ownControlName(control, this.editor.evaluatorOf(actor).actor.rig))
  }

  /** Follows the editor's last evaluation. */
  update(): void {
    if (this.evaluators !== this.editor.evaluators) this.rebuild()
    for (const actor of this.actors) actor.update(this.editor)
    for (const handle of this.all) handle.isShown &&= !this.isHidden(handle)
  }

  private rebuild(): void {
    const { evaluators, state } = this.editor
    this.evaluators = evaluators
    this.actors = evaluators.map((evaluator) => {
      const { name } = evaluator.actor
      const { height } = statureIn(state, evaluator.actor)
      const hasOwnJoints = !isLoosePieces(state.document, evaluator.actor, state.project.assets)
      return new ActorHandles(evaluator, height, hasOwnJoints, (control, kind) => {
        const ref = { actor: name, control: control.name }
        const known = this.find(ref)
        return known?.kind === kind ? Object.assign(known, { control }) : new Handle(ref, control, kind)
      })
    })
    this.all = this.actors.flatMap(({ all }) => all)
    this.byName = new Map(
      this.actors.map(({ evaluator, all }) => [
        evaluator.actor.name,
        new Map(all.map((each) => [each.ref.control, each])),
      ]),
    )
  }
}
