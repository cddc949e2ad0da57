import type { Editor } from '../editor/editor.ts'
import type { Question } from '../editor/session.ts'
import { type Button, button } from './items.ts'

/** The next handle that is touched answers. */
export function ask(editor: Editor, prompt: string, answer: Question['answer']): void {
  editor.session.setState({ question: { prompt, answer }, notice: null })
}

export function cancelQuestionButton({ session }: Editor): Button {
  return button({
    id: 'cancelQuestion',
    label: 'Cancel',
    tip: 'Stop choosing, and change nothing.',
    run: () => session.setState({ question: null }),
  })
}

/** Asks again until a joint is touched, and if `actor` is named, one of that actor's. */
export function askForJoint(
  editor: Editor,
  prompt: string,
  actor: string | null,
  answer: (joint: { actor: string; joint: string }) => void,
): void {
  ask(editor, prompt, (object) => {
    const { joint } = object
    if (joint !== undefined && object.actor === (actor ?? object.actor)) return answer({ actor: object.actor, joint })
    askForJoint(editor, prompt, actor, answer)
    editor.tell('warning', `That is not a joint${actor ? ` of ${actor}` : ''}. ${prompt}`)
  })
}
