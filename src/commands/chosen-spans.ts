// Which spans a command on a take is about.
import type { Assets } from '../document/assets.ts'
import type { Clip, ProjectDocument } from '../document/document.ts'
import { textField } from '../document/fields.ts'
import type { TakeLayer } from '../document/layer.ts'
import { findNamed } from '../document/names.ts'
import { actorOf, controlOf, currentClipOf, isHeard, takeNamesOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'

export const chosenSpanFields = {
  take: textField.optional(),
  actor: textField.optional(),
  control: textField.optional(),
}

/** Of the current clip. Each field narrows the choice, and with no `take`, it is of every take that is heard. */
export interface SpanChoice {
  take?: string
  actor?: string
  /** The first actor's, unless another is named. */
  control?: string
}

export interface ChosenLayer {
  partIndex: number
  layerIndex: number
  layer: TakeLayer
  spans: Span[]
}

/** Each once, though a take may have a layer for each actor. */
export const takesOf = (clip: Clip): { name: string }[] => takeNamesOf(clip).map((name) => ({ name }))

/** There is at least one, or it throws. */
export function chosenSpans(document: ProjectDocument, choice: SpanChoice, assets: Assets): ChosenLayer[] {
  const clip = currentClipOf(document)
  const { take } = choice
  if (take !== undefined) findNamed(takesOf(clip), take, 'take')
  const actor = (choice.actor ?? choice.control) === undefined ? undefined : actorOf(document, choice.actor)
  const control = actor && choice.control !== undefined ? controlOf(actor, choice.control, assets).name : undefined
  const chosen = spansChosenIn(clip, { take, actor: actor?.name, control })
  if (chosen.length > 0) return chosen
  const what = control ?? actor?.name ?? 'any control'
  throw new Error(
    take === undefined ? `No take of ${what} is heard in this clip.` : `The take "${take}" has nothing of ${what}.`,
  )
}

/** For names that are known to be right. There may be none. */
export function spansChosenIn({ parts }: Clip, { take, actor, control }: SpanChoice): ChosenLayer[] {
  return parts.flatMap((part, partIndex) =>
    part.layers.flatMap((layer, layerIndex) => {
      if (layer.kind !== 'take' || (actor ?? part.actor) !== part.actor) return []
      const spans = layer.spans.filter(
        (span) =>
          (control ?? span.control) === span.control &&
          (take === undefined ? isHeard(part, layer, span.control) : take === layer.name),
      )
      return spans.length > 0 ? [{ partIndex, layerIndex, layer, spans }] : []
    }),
  )
}
