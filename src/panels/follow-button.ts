import type { Follow } from '../interaction/follow.ts'
import { type Button, button } from './items.ts'

export function followButton({ store }: Follow): Button {
  const { isOn } = store.getState()
  return button({
    id: 'keepInView',
    label: 'Keep in view',
    tip: 'Follow a character that travels, as you play or scrub. Nothing moves while you hold a control.',
    icon: 'footprints',
    isOn,
    run: () => store.setState({ isOn: !isOn }),
  })
}
