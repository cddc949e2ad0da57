import { type ReactNode, type RefObject, useLayoutEffect } from 'react'

interface DialogProps {
  /** Its own `close()` is the way out, as that gives the focus back. */
  ref: RefObject<HTMLDialogElement | null>
  className: string
  label: string
  onClose(): void
  children: ReactNode
}

/** Modal for as long as it is there. Esc or a click outside closes it. */
export function Dialog({ ref, label, ...attributes }: DialogProps): ReactNode {
  useLayoutEffect(() => ref.current?.showModal(), [ref])
  return <dialog ref={ref} aria-label={label} closedby="any" {...attributes} />
}
