import type { Studio } from '../editor/studio.ts'
import { button, type Row } from './items.ts'

export function frameTimeRows({ frameTimes: { store } }: Studio): Row[] {
  const { isShown } = store.getState()
  const toggle = button({
    id: 'showFrameTimes',
    label: 'Show frame times',
    tip: 'Show how fast frames are drawn, and what each one costs.',
    isOn: isShown,
    run: () => store.setState({ isShown: !isShown }),
  })
  return [{ id: 'frameTimes', items: [toggle] }]
}
