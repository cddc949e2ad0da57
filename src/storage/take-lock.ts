// A tab holds a project's lock while it records into it. The browser lets go for a tab that dies.
// A page that is not a secure context has no locks.

/** A page that was just reloaded may not have let go yet. */
const PATIENCE_MS = 500

const lockOf = (id: string): string => `bunraku take ${id}`

/** Resolves, once the lock is held, with the function that lets it go. */
export function holdTakeLock(id: string): Promise<() => void> {
  if (!navigator.locks) return Promise.resolve(() => {})
  // Shared, so that a second recorder finds out from the database that it must make a copy, rather than waiting.
  return new Promise((held, failed) => {
    navigator.locks.request(lockOf(id), { mode: 'shared' }, () => new Promise<void>(held)).catch(failed)
  })
}

/** If no tab is recording into the project, none can begin until the work is done. */
export async function watchingTakeLock<Result>(
  id: string,
  work: (isBeingRecorded: boolean) => Promise<Result>,
): Promise<Result> {
  if (!navigator.locks) return work(false)
  const asking = (options: LockOptions): Promise<{ result: Result } | null> =>
    navigator.locks.request(lockOf(id), options, async (lock) => lock && { result: await work(false) })
  const done =
    (await asking({ ifAvailable: true })) ??
    (await asking({ signal: AbortSignal.timeout(PATIENCE_MS) }).catch((error: Error) => {
      if (error.name === 'TimeoutError' || error.name === 'AbortError') return null
      throw error
    }))
  return done ? done.result : work(true)
}
