import { getSystemErrorMap } from 'node:util'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'

/** An error whose message is the whole answer to a request, and is shown to the person. */
export const refusal = (status: ContentfulStatusCode, message: string): Error => new HTTPException(status, { message })

/** The system's words for a failure, without the path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return getSystemErrorMap().get(errno)?.[1] ?? message
}
