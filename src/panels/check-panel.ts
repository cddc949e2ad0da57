import { hasLocks } from '../commands/foot-lock/locks.ts'
import { hasStaleLocks } from '../commands/foot-lock/stale-locks.ts'
import { currentClipOf } from '../document/queries.ts'
import type { Studio } from '../editor/studio.ts'
import { FAULT_LABELS, type Fault, sizeLabel } from '../review/fault.ts'
import { lockButton, walkerOf } from './ground-rows.ts'
import { type Button, button, type List, noteRow, type Panel } from './items.ts'
import { controlLabel } from './labels.ts'
import { secondsLabel, shortLabel } from './wording.ts'

/** The worst of each kind are listed, as nobody pages through more. */
const MOST_OF_A_KIND = 25

export function checkPanel(studio: Studio): Panel {
  const { report } = studio
  const { isOn, faults } = report.store.getState()
  const check = button({
    id: 'checkClip',
    label: 'Find faults',
    tip: 'List foot slide, pops, ground penetration and tracking gaps, and mark them on the timeline.',
    isOn,
    run: () => report.turn(!isOn),
  })
  return {
    title: 'Check',
    rows: [
      { id: 'actions', items: [check, ...lockButtons(studio)] },
      ...(currentClipOf(studio.editor.state.document).parts.some(hasStaleLocks)
        ? [noteRow('staleLocks', 'The motion has changed under the locks. Lock the feet again.')]
        : []),
      ...(isOn
        ? [noteRow('checkSummary', summaryOf(studio))]
        : [noteRow('checkNote', 'Faults are sliding feet, pops, joints in the ground and lost tracking.')]),
      ...(faults.length > 0 ? [{ id: 'faults', items: [faultList(studio)] }] : []),
    ],
  }
}

function lockButtons(studio: Studio): Button[] {
  const { editor } = studio
  const actor = walkerOf(editor)
  if (!actor) return []
  const unlock = button({
    id: 'unlockFeet',
    label: 'Unlock',
    tip: 'Remove the pins and the layer that locking made.',
    isDisabled: !hasLocks(editor.state.document, actor),
    run: () => {
      editor.transport.stop()
      editor.run([{ do: 'unlockFeet', actor: actor.name }])
    },
  })
  return [lockButton(studio, actor, 'lockFeet'), unlock]
}

function summaryOf({ report }: Studio): string {
  const { progress, faults, inPlace } = report.store.getState()
  if (progress !== null) return `Looking over the clip: ${Math.round(progress * 100)}%`
  const count = faults.length === 1 ? '1 fault' : `${faults.length || 'No'} faults`
  const cut = listed(faults).length < faults.length ? ', of which the worst are listed' : ''
  const walks = inPlace.map(({ metresPerSecond }) => ` It walks on the spot, at ${metresPerSecond.toFixed(2)} m/s.`)
  return `${count}${cut}.${walks[0] ?? ''}`
}

function listed(faults: readonly Fault[]): Fault[] {
  const bySize = faults.toSorted((a, b) => b.size - a.size)
  const worstOf = (kind: string): Fault[] => bySize.filter((fault) => fault.kind === kind).slice(0, MOST_OF_A_KIND)
  return Object.keys(FAULT_LABELS)
    .flatMap(worstOf)
    .sort((a, b) => a.time - b.time)
}

function faultList({ editor, report }: Studio): List {
  const entries = listed(report.store.getState().faults).map((fault, index) => {
    const control = editor.evaluatorOf(fault.actor).controls.listed.find(({ name }) => name === fault.control)
    const where = shortLabel(control ? controlLabel(control) : (fault.joint ?? fault.actor))
    return {
      choose: button({
        id: `fault${index}`,
        label: `${where} ${FAULT_LABELS[fault.kind]} ${sizeLabel(fault)}`,
        detail: secondsLabel(fault.time),
        tip: `Go to ${fault.joint ?? 'the root'} of ${fault.actor} at this time.`,
        run: () => report.goTo(fault),
      }),
    }
  })
  return { kind: 'list', id: 'faults', label: 'Faults', entries }
}
