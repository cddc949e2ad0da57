import { Container, type ContainerProperties, type VanillaContainer } from '@react-three/uikit'
import { type ReactNode, use, useEffect, useState } from 'react'
import type { Button } from '../../panels/items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { shortened } from '../../panels/wording.ts'
import { TipContext } from './board.tsx'
import { ICONS } from './icons.ts'
import { Label } from './label.tsx'
import { useSurface, type WidgetState } from './use-surface.ts'

/** Big enough for a fingertip, in millimetres. */
export const BUTTON_SIZE = 40
const MOST_LABEL_LETTERS = 26
const CONFIRM_WITHIN_MS = 4000
const DISABLED_INK = '#666b78'

interface ButtonViewProps extends ContainerProperties {
  button: Omit<Button, 'kind'>
  /** `tile` has its icon over its label. */
  look?: 'tile' | 'line' | 'icon'
}

export function ButtonView({ button, look = 'line', children, ...layout }: ButtonViewProps): ReactNode {
  const { id, tip, icon, detail, isDisabled, confirmation } = button
  const [isAsking, setIsAsking] = useState(false)
  const press = (): void => {
    setIsAsking(confirmation !== undefined && !isAsking)
    if (confirmation === undefined || isAsking) button.run()
  }
  const [ref, state] = useSurface<VanillaContainer>(id, { kind: 'button', press: isDisabled ? () => {} : press })
  const setTip = use(TipContext)

  useEffect(() => {
    if (state === 'idle' || !tip) return
    setTip(tip)
    return () => setTip(null)
  }, [state, tip, setTip])

  useEffect(() => {
    const timer = isAsking ? setTimeout(() => setIsAsking(false), CONFIRM_WITHIN_MS) : undefined
    return () => clearTimeout(timer)
  }, [isAsking])

  const { ground, ink, iconInk } = coloursOf(button, state)
  const Icon = icon && ICONS[icon]
  const label = isAsking ? confirmation : look === 'icon' ? undefined : shortened(button.label, MOST_LABEL_LETTERS)
  const isLeft = detail !== undefined || layout.justifyContent === 'flex-start'
  const align = look !== 'line' || Icon ? undefined : isLeft ? 'left' : 'center'
  return (
    <Container
      ref={ref}
      minWidth={BUTTON_SIZE}
      height={look === 'tile' ? 50 : BUTTON_SIZE}
      paddingX={look === 'line' || isAsking ? 8 : 0}
      flexDirection={look === 'tile' ? 'column' : 'row'}
      alignItems="center"
      justifyContent={detail ? 'space-between' : 'center'}
      gap={look === 'tile' ? 3 : 6}
      borderRadius={7}
      borderWidth={1.5}
      borderColor={state === 'idle' || isDisabled ? ground : PALETTE.text}
      backgroundColor={ground}
      {...layout}
    >
      {Icon && <Icon width={19} height={19} flexShrink={0} color={iconInk} />}
      {children ?? (label && <Label text={label} color={ink} align={align} />)}
      {detail && <Label text={detail} color={button.isOn ? ink : PALETTE.quietText} />}
    </Container>
  )
}

function coloursOf(
  { isOn, isDisabled, tone }: Omit<Button, 'kind'>,
  state: WidgetState,
): Record<'ground' | 'ink' | 'iconInk', string> {
  if (isDisabled) return { ground: PALETTE.floor, ink: DISABLED_INK, iconInk: DISABLED_INK }
  if (isOn || tone === 'unkeyed' || state === 'pressed') {
    return { ground: tone ? PALETTE[tone] : PALETTE.accent, ink: PALETTE.backdrop, iconInk: PALETTE.backdrop }
  }
  return {
    ground: state === 'idle' ? PALETTE.raised : PALETTE.hovered,
    ink: PALETTE.text,
    iconInk: PALETTE[tone ?? 'text'],
  }
}
