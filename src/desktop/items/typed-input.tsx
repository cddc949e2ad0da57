import { type ComponentProps, type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { useView } from '../../viewport/view.ts'
import { useEveryFrame } from '../hooks.ts'
import { focusAside } from '../keys/use-kept-focus.ts'

interface TypedInputProps extends Pick<ComponentProps<'input'>, 'inputMode' | 'aria-label'> {
  /** The text to show while nobody is typing. It is asked for on every frame. */
  read(): string
  /** Why a text cannot be taken, if it cannot. */
  faultOf?(text: string): string | null
  commit(text: string): void
  /** The text that an arrow key turns this one into. */
  stepped?(text: string, steps: number): string
}

const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 }
const STEPS_WITH_SHIFT = 10

/** An input that follows a value until it is typed in, and commits on Enter or on being left. */
export function TypedInput({ read, faultOf, commit, stepped, ...attributes }: TypedInputProps): ReactNode {
  const { editor } = useView()
  const input = useRef<HTMLInputElement>(null)
  const isEdited = useRef(false)
  const [isRefused, setIsRefused] = useState(false)

  const follow = (): void => {
    if (!input.current || isEdited.current) return
    const text = read()
    if (input.current.value !== text) input.current.value = text
  }
  useEveryFrame(follow)

  const discard = (): void => {
    isEdited.current = false
    setIsRefused(false)
    follow()
  }

  const submit = (text: string): boolean => {
    const fault = faultOf?.(text)
    if (fault) {
      editor.tell('warning', fault)
      setIsRefused(true)
      return false
    }
    if (isRefused) editor.clearNotice()
    if (text !== read()) commit(text)
    discard()
    return true
  }

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget: field } = event
    if (key === 'Enter') {
      if (submit(field.value)) focusAside(field.parentElement)
      else field.select()
    } else if (key === 'Escape') {
      discard()
      focusAside(field.parentElement)
    } else if (stepped && key in ARROW_STEPS) {
      event.preventDefault()
      submit(stepped(field.value, ARROW_STEPS[key] * (event.shiftKey ? STEPS_WITH_SHIFT : 1)))
    }
  }

  return (
    <input
      ref={input}
      {...attributes}
      autoComplete="off"
      spellCheck={false}
      aria-invalid={isRefused}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={() => {
        isEdited.current = true
      }}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget }) => {
        if (isEdited.current && !submit(currentTarget.value)) discard()
      }}
    />
  )
}
