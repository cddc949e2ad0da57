import { type ReactNode, useState } from 'react'
import type { Button } from '../../panels/items.ts'
import { shortcutLabel } from '../keys/key-names.ts'
import { ICONS } from './icons.ts'

const KEPT_LETTERS = 8

/** A panel's button, or one of the few that only the desktop has. */
export interface Action extends Omit<Button, 'kind' | 'icon'> {
  icon?: keyof typeof ICONS
}

interface ButtonViewProps {
  action: Action
  /** If it has an icon, it shows nothing else. */
  isCompact?: boolean
  isTab?: boolean
}

export function ButtonView({ action, isCompact, isTab }: ButtonViewProps): ReactNode {
  const { id, label, tip, icon, detail, shortcut, isOn, isDisabled, tone, confirmation, run } = action
  const [isAsking, setIsAsking] = useState(false)
  if (isAsking && confirmation)
    return <Confirmation id={id} question={confirmation} run={run} close={() => setIsAsking(false)} />
  const Icon = icon && ICONS[icon]
  return (
    <button
      type="button"
      className={Icon && isCompact ? 'compact' : undefined}
      data-id={id}
      data-tone={tone}
      aria-label={label}
      {...(isTab ? { role: 'tab', 'aria-selected': isOn, tabIndex: isOn ? 0 : -1 } : { 'aria-pressed': isOn })}
      title={`${label}${shortcut ? ` (${shortcutLabel(shortcut)})` : ''}\n${tip}`}
      disabled={isDisabled}
      onClick={() => (confirmation ? setIsAsking(true) : run())}
    >
      {Icon && <Icon aria-hidden />}
      {isCompact ? <span className="label">{label}</span> : <LongLabel text={label} />}
      {detail && <span className="detail">{detail}</span>}
    </button>
  )
}

/** Long names tend to differ at their ends, so it is the middle that gives way. */
function LongLabel({ text }: { text: string }): ReactNode {
  const letters = [...text]
  if (letters.length <= 2 * KEPT_LETTERS) return <span className="label">{text}</span>
  return (
    <span className="label split">
      <span>{letters.slice(0, -KEPT_LETTERS).join('')}</span>
      <span>{letters.slice(-KEPT_LETTERS).join('')}</span>
    </span>
  )
}

const focus = (element: HTMLElement | null): void => element?.focus()

interface ConfirmationProps {
  /** Of the button that it stands in for, which gets the focus back. */
  id: string
  question: string
  run(): void
  close(): void
}

function Confirmation({ id, question, run, close }: ConfirmationProps): ReactNode {
  const confirm = (): void => {
    close()
    run()
  }
  return (
    <fieldset className="confirmation" aria-label={question}>
      <span>{question}</span>
      <button type="button" data-tone="danger" onClick={confirm}>
        Yes
      </button>
      <button type="button" ref={focus} data-id={id} onClick={close}>
        No
      </button>
    </fieldset>
  )
}
