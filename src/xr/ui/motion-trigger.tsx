import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { linkButton } from '../../panels/motion-items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { firstLetters } from '../../panels/wording.ts'
import { useSession, useView } from '../../viewport/view.ts'
import { ButtonView } from './button-view.tsx'
import { Label } from './label.tsx'

/** In millimetres: big enough for a free hand to hit while the eyes are on the character. */
const SIZE = 112

/** Beside the transport, so that no button moves: it links a layer during a take, and otherwise ends a preview. */
export function MotionTrigger(): ReactNode {
  const view = useView()
  const { motion } = view
  const isRecording = useSession(({ transport }) => transport === 'recording')
  const { preview, chosenId } = useStore(motion.store)
  // A newcomer's first take has no use for it.
  if (isRecording ? chosenId === null : preview === 'off') return null
  const button = isRecording
    ? { ...linkButton(view), id: 'linkNow' }
    : {
        id: 'endPreview',
        label: 'End preview',
        tip: 'Stop trying the layer out.',
        run: () => motion.store.setState({ preview: 'off' }),
      }
  return (
    <ButtonView
      button={button}
      look="tile"
      positionType="absolute"
      positionLeft={-SIZE - 28}
      width={SIZE}
      height={SIZE}
      borderRadius={12}
      borderColor={PALETTE.accent}
    >
      <Label text={button.label} />
      <Label text={firstLetters((isRecording ? motion.chosen : motion).layer.name, 30)} maxWidth={SIZE - 12} />
    </ButtonView>
  )
}
