// The laps of a loop are takes of the same moment, of which one is heard for each control.
import { z } from 'zod'
import type { ProjectDocument } from '../document/document.ts'
import { textField } from '../document/fields.ts'
import type { Layer } from '../document/layer.ts'
import { findNamed } from '../document/names.ts'
import { controlsIn, currentClipOf, lapsOf } from '../document/queries.ts'
import { finished } from '../math/work.ts'
import { withLoopKept } from './clip-edits/keep-loop.ts'
import { currentPartOf, defineCommand, edit } from './context.ts'
import { lockingFeet } from './foot-lock/lock-feet.ts'
import { hasLocks, withoutLocks } from './foot-lock/locks.ts'
import { movesFeet } from './foot-lock/stale-locks.ts'

/** A lap that is heard for none of its controls is muted, and otherwise masked. */
export function lapSettings(lap: Layer, isHeard: (control: string) => boolean): Pick<Layer, 'isMuted' | 'mask'> {
  const silent = controlsIn(lap).filter((control) => !isHeard(control))
  return silent.length === controlsIn(lap).length ? { isMuted: true, mask: [] } : { isMuted: false, mask: silent }
}

/** Plays one lap in place of the others. What only they have goes on playing. Locked feet are locked afresh. */
export const chooseLap = defineCommand(z.strictObject({ name: textField }), (document, { name }, assets) => {
  const chosen = withLapChosen(document, name)
  const relocked = document.actors.filter((actor) => {
    const [was, is] = [document, chosen].map((each) => currentPartOf(each, actor).layers)
    const controls = is.filter((layer) => !was.includes(layer)).flatMap(controlsIn)
    return hasLocks(document, actor) && controls.some((control) => movesFeet(actor, control, assets))
  })
  if (relocked.length === 0) return chosen
  const closed = withLoopKept(document, relocked.reduce(withoutLocks, chosen), assets)
  return relocked.reduce((earlier, actor) => finished(lockingFeet(earlier, actor, assets)), closed)
})

function withLapChosen(document: ProjectDocument, name: string): ProjectDocument {
  const { lapOf } = findNamed(currentClipOf(document).parts.flatMap(lapsOf), name, 'lap')
  return edit(document, (draft) => {
    for (const part of currentClipOf(draft).parts) {
      const laps = lapsOf(part).filter((lap) => lap.lapOf === lapOf)
      const chosen = laps.filter((lap) => lap.name === name).flatMap(controlsIn)
      for (const lap of laps) {
        const staysHeard = (control: string): boolean =>
          !chosen.includes(control) && !lap.isMuted && !lap.mask.includes(control)
        const { isMuted, mask } = lapSettings(lap, (control) => lap.name === name || staysHeard(control))
        lap.isMuted = isMuted
        if (String(mask) !== String(lap.mask)) lap.mask = mask
      }
    }
  })
}
