import type { Files, FilesState } from '../editor/files.ts'
import { type Button, button } from './items.ts'

/** What is being done with files, if anything is. */
export function busyText({ busy, progress }: FilesState): string | null {
  return busy && `${busy}${progress ? `: ${progress.step}` : ''}…`
}

export function cancelOpeningButton(files: Files): Button {
  return button({
    id: 'cancelOpening',
    label: 'Cancel',
    tip: 'Stop reading the file, and keep the open project as it is.',
    run: () => files.cancel(),
  })
}
