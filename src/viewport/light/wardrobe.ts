// The outfits that are in use, and what a person is told of them.

import type { WebGLRenderer } from 'three'
import type { Notice } from '../../editor/session.ts'
import { shortLabel } from '../../panels/wording.ts'
import { type Cost, sumOf } from '../budget.ts'
import type { Piece } from '../pieces.ts'
import { makeOutfit } from './make-outfit.ts'
import type { Outfit } from './outfit.ts'

export interface Order {
  body: string
  name: string
  /** Orders with the same key are filled by one outfit. */
  key: string
  pieces: readonly Piece[]
  allowance: Cost
}

/** The budget leaves this much room, as even the smallest actor takes a call and a half. */
const SLACK = 1.25
const FAULTS: [keyof Cost, string][] = [
  ['calls', 'separate parts'],
  ['triangles', 'triangles'],
  ['morphBytes', 'morph targets'],
]

const made = new Map<string, Outfit>()
let lastText: string | undefined

/** Outfits are made one at a time. Those from before are worn until all are ready, and then freed. */
export async function fillOrders(
  orders: readonly Order[],
  renderer: WebGLRenderer,
  signal: AbortSignal,
  wear: (byBody: Map<string, Outfit>) => void,
): Promise<Notice | null> {
  const worn = new Map<Order, Outfit>()
  for (const order of orders) {
    const outfit = made.get(order.key) ?? (await makeOutfit(order.pieces, order.allowance, renderer, signal))
    made.set(order.key, outfit)
    worn.set(order, outfit)
  }
  signal.throwIfAborted()
  wear(new Map([...worn].map(([{ body }, outfit]) => [body, outfit])))
  for (const [key, outfit] of made) {
    if (orders.some((order) => order.key === key)) continue
    outfit.dispose()
    made.delete(key)
  }
  const notice = noticeOf([...worn])
  const isNews = notice?.text !== lastText
  lastText = notice?.text
  return isNews ? notice : null
}

/** An actor that looks as it did needs no word. */
function noticeOf(worn: readonly [Order, Outfit][]): Notice | null {
  const excess = (measure: keyof Cost): number =>
    sumOf(worn, ([, { cost }]) => cost[measure]) / sumOf(worn, ([{ allowance }]) => allowance[measure])
  const fault = FAULTS.find(([measure]) => excess(measure) > SLACK)
  if (fault) return { tone: 'warning', text: `This scene has too many ${fault[1]} for a headset. Frames may drop.` }
  const changed = worn.filter(([, { changes }]) => changes.length > 0)
  if (changed.length === 0) return null
  const [[{ name }, { changes }]] = changed
  const how =
    changed.length > 1
      ? `${changed.length} models are drawn with less detail`
      : `${shortLabel(name, 18)} is drawn with ${new Intl.ListFormat('en').format(changes)}`
  return { tone: 'info', text: `In the headset, ${how}. Exports lose nothing.` }
}
