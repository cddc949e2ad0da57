const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }

/** A list of tabs is one stop for Tab, and the arrows, Home and End move within it. Answers whether the key was one. */
export function moveAmongTabs(tab: HTMLElement, key: string): boolean {
  const tabs = [...(tab.closest('[role="tablist"]')?.querySelectorAll<HTMLElement>('[role="tab"]') ?? [])]
  const index = key in STEPS ? (tabs.indexOf(tab) + STEPS[key]) % tabs.length : { Home: 0, End: -1 }[key]
  const next = index === undefined ? undefined : tabs.at(index)
  next?.focus()
  next?.click()
  return next !== undefined
}
