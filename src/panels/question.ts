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
