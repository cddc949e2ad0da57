// Which spans a command on a take is about.
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { textField } from '../document/fields.ts'
import type { TakeLayer } from '../document/layer.ts'
import { actorOf, controlOf, currentClipOf, findNamed, takeNamesOf } from '../document/queries.ts'
import type { Span } from '../document/span.ts'

export const chosenSpanFields = { take: textField, actor: textField.optional(), control: textField.optional() }

/** A whole take of the current clip, or one actor's share of it, or one control's. A control is the first actor's, unless one is named. */
export interface SpanChoice {
  take: string
  actor?: string
  control?: string
}

export interface ChosenLayer {
  partIndex: number
  layerIndex: number
  layer: TakeLayer
  spans: Span[]
}

/** There is at least one, or it throws. */
export function chosenSpans(document: ProjectDocument, choice: SpanChoice, assets: Assets): ChosenLayer[] {
  const clip = currentClipOf(document)
  findNamed(
    takeNamesOf(clip).map((name) => ({ name })),
    choice.take,
    'take',
  )
  const actor = (choice.actor ?? choice.control) === undefined ? null : actorOf(document, choice.actor)
  const control = actor && choice.control !== undefined ? controlOf(actor, choice.control, assets).name : null
  const chosen = clip.parts.flatMap((part, partIndex) =>
    part.layers.flatMap((layer, layerIndex) => {
      if (layer.kind !== 'take' || layer.name !== choice.take || (actor && part.actor !== actor.name)) return []
      const spans = layer.spans.filter((span) => control === null || span.control === control)
      return spans.length > 0 ? [{ partIndex, layerIndex, layer, spans }] : []
    }),
  )
  if (chosen.length === 0)
    throw new Error(`The take "${choice.take}" has nothing of ${control ?? actor?.name ?? 'any control'}.`)
  return chosen
}
