import type { Studio } from '../editor/studio.ts'
import type { Link } from '../link/link.ts'
import { CODE_DIGITS } from '../link/protocol.ts'
import { type Button, button, noteRow, type Row } from './items.ts'

export function pairingRows({ editor }: Studio, link: Link): Row[] {
  const set = (code: string): void => void link.pair(code).catch((error: Error) => editor.tell('error', error.message))
  return [
    noteRow(
      'howToPair',
      `To pair this device, choose the box and type the ${CODE_DIGITS} digits that Bunraku printed in its terminal.`,
    ),
    {
      id: 'pairing',
      label: 'Code',
      items: [{ kind: 'text', id: 'pairingCode', label: 'Pairing code', value: '', set }],
    },
  ]
}

export const unpairButton = ({ editor }: Studio, link: Link): Button =>
  button({
    id: 'unpair',
    label: 'Unpair this device',
    tip: 'It will need the pairing code again.',
    confirmation: 'Unpair?',
    run: () => void link.unpair().catch((error: Error) => editor.tell('error', error.message)),
  })
