/** Promises that wait for something to be so, where nothing announces that it is. */
export class Waits {
  private readonly checks = new Set<() => void>()
  private readonly askForCheck: () => void

  /** `askForCheck` must see that `check` is called soon. */
  constructor(askForCheck: () => void) {
    this.askForCheck = askForCheck
  }

  until(isSo: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (isSo() && this.checks.delete(check)) resolve()
        else this.askForCheck()
      }
      this.checks.add(check)
      check()
    })
  }

  check(): void {
    for (const check of [...this.checks]) check()
  }
}
