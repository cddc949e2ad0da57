import { Container } from '@react-three/uikit'
import { type ReactNode, useState } from 'react'
import type { NumberField, TextField } from '../../panels/items.ts'
import { PALETTE } from '../../panels/palette.ts'
import { numberText } from '../../panels/wording.ts'
import { ButtonView } from './button-view.tsx'
import { Label } from './label.tsx'

const NUMBER_ROWS = ['789', '456', '123', '-0.']
const LETTER_ROWS = ['1234567890', 'qwertyuiop', 'asdfghjkl-', 'zxcvbnm_. ']

const TIPS: Record<string, string> = {
  cancelTyping: 'Go back, and change nothing.',
  shift: 'Make the next letter a capital.',
  erase: 'Take back the last character.',
  finishTyping: 'Use what is typed.',
}

interface KeypadProps {
  field: NumberField | TextField
  close(): void
  /** In place of the field's name. */
  heading?(text: string): ReactNode
}

/** A number pad or a keyboard for one field. As with selected text, the first key replaces what was there. */
export function Keypad({ field, close, heading }: KeypadProps): ReactNode {
  const isNumber = field.kind === 'number'
  const [typed, setTyped] = useState<string | null>(null)
  const [isShifted, setIsShifted] = useState(!isNumber)
  const text = typed ?? (isNumber ? numberText(field.read(), field.decimals) : field.value)
  const isValid = text.trim() !== '' && (!isNumber || Number.isFinite(Number(text)))

  const key = (id: string, label: string, run: () => void, more = {}): ReactNode => (
    <ButtonView
      key={id}
      button={{ id, label, tip: TIPS[id] ?? '', run, ...more }}
      flexGrow={1}
      flexBasis={0}
      minWidth={0}
      paddingX={0}
    />
  )
  const type = (letter: string) => (): void => {
    setTyped((typed ?? '') + letter)
    setIsShifted(false)
  }
  const finish = (): void => {
    close()
    if (typed === null) return
    if (isNumber) field.set(Number(typed))
    else field.set(typed)
  }
  return (
    <>
      {heading?.(text) ?? <Label text={field.label} color={PALETTE.quietText} />}
      <Container minHeight={32} paddingX={8} alignItems="center" borderRadius={6} backgroundColor={PALETTE.backdrop}>
        <Label
          text={isNumber ? `${text} ${field.unit}` : text}
          color={typed === null ? PALETTE.accent : PALETTE.text}
        />
      </Container>
      {(isNumber ? NUMBER_ROWS : LETTER_ROWS).map((row) => (
        <Container key={row} gap={2}>
          {[...row].map((plain) => {
            const letter = isShifted ? plain.toUpperCase() : plain
            return key(`key ${plain}`, plain === ' ' ? 'space' : letter, type(letter))
          })}
        </Container>
      ))}
      <Container gap={2}>
        {key('cancelTyping', 'Cancel', close)}
        {!isNumber && key('shift', 'Shift', () => setIsShifted(!isShifted), { isOn: isShifted })}
        {key('erase', 'Erase', () => setTyped([...text].slice(0, -1).join('')))}
        {key('finishTyping', 'OK', finish, { isOn: isValid, isDisabled: !isValid })}
      </Container>
    </>
  )
}
