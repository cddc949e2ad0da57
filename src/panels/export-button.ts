import type { Studio } from '../editor/studio.ts'
import { writerOf } from '../export/writers.ts'
import { type Button, button } from './items.ts'

/** With the settings of the Export panel. */
export function exportButton({ exports }: Studio, id: string): Button {
  const { format, job } = exports.store.getState()
  return button({
    id,
    label: `Export ${writerOf(format).label}`,
    tip: `Write ${exports.fileName}, as the Export panel has it set.`,
    icon: 'export',
    isDisabled: job !== null || exports.options.clips?.length === 0,
    run: () => void exports.start(),
  })
}
