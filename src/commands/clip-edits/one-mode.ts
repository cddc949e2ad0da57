import type { Assets } from '../../document/assets.ts'
import type { Actor, ProjectDocument } from '../../document/document.ts'
import type { Mode } from '../../rig/controls.ts'
import type { Chain } from '../../rig/rig.ts'
import { convertChain } from '../solve-mode.ts'
import { secondsOf } from './channels.ts'
import { withClipRetimed } from './retime-clip.ts'

/** A conversion gives its very end back to the other mode, so it runs this far over and is then cut. */
const OVERRUN_SECONDS = 0.05

/** The same motion, with a chain in IK or in FK from a time through to the clip's last frame. */
export function withModeToEnd(
  document: ProjectDocument,
  actor: Actor,
  chain: Chain,
  mode: Mode<'solve'>,
  from: number,
  assets: Assets,
): ProjectDocument {
  const seconds = secondsOf(document, assets)
  const command = { actor: actor.name, chain: chain.name, mode, from, to: seconds + OVERRUN_SECONDS }
  return withClipRetimed(convertChain.apply(document, command, assets), { from: 0, to: seconds, seconds }, null, assets)
}
