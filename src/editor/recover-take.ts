import { runCommands } from '../commands/run.ts'
import type { Assets } from '../document/assets.ts'
import type { ProjectDocument } from '../document/document.ts'
import { currentClipOf } from '../document/queries.ts'
import type { ChannelName } from '../rig/controls.ts'
import type { SpanChunk, StoredTake, TakeChunk } from '../storage/stored-take.ts'
import { Laps } from './laps.ts'
import type { Samples } from './performed-span.ts'
import { PLAIN_RECORDING } from './record-settings.ts'
import { Take } from './take.ts'

/** The document as it would have been, had the take been stopped at its last chunk. */
export function withTakeFinished(
  document: ProjectDocument,
  { name, loopRange, punchRange, lapNames, passes, chunks }: StoredTake & { chunks: TakeChunk[] },
  assets: Assets,
): ProjectDocument {
  const laps = new Laps(name, lapNames, passes)
  const take = new Take(name, 0, { ...PLAIN_RECORDING, loopRange, punchRange }, laps)
  const { lap, spans } = chunks[chunks.length - 1]
  const allPieces = chunks.flatMap((chunk) => chunk.spans)
  for (const span of spans) {
    const pieces = allPieces.filter(({ number }) => number === span.number)
    take.finishStored(span, {
      ...span,
      isInGap: false,
      times: pieces.flatMap(({ times }) => times),
      samples: joined(pieces, 'samples'),
      raw: joined(pieces, 'raw'),
      gaps: pieces.flatMap(({ gaps }) => gaps),
    })
  }
  const recorded = runCommands(document, take.collect(), assets)
  return runCommands(recorded, laps.commandsToHear(currentClipOf(recorded), lap, []), assets)
}

function joined(pieces: readonly SpanChunk[], kind: 'samples' | 'raw'): Samples {
  const channels = Object.keys(pieces[0][kind]) as ChannelName[]
  return Object.fromEntries(channels.map((channel) => [channel, pieces.flatMap((piece) => piece[kind][channel] ?? [])]))
}
