import type { Sharing } from '../editor/sharing.ts'
import type { Studio } from '../editor/studio.ts'
import { baseNameOf } from '../formats/file-name.ts'
import type { Device } from '../link/studio-protocol.ts'
import { button, type Note, noteRow, type Panel, type Row } from './items.ts'
import { unpairButton } from './pairing-rows.ts'

const SHORT_DISK_TEXTS = {
  away: 'Offline, kept in this browser',
  unwritten: 'Not on disk until changed',
  saving: 'Saving to disk',
  saved: 'Saved on disk',
  failed: 'Not saved on disk',
}

/** Such as "a headset (recording) and a desktop". */
const listOf = (devices: readonly Device[]): string =>
  new Intl.ListFormat('en').format(
    devices.map(({ place, isRecording }) => `a ${place.toLowerCase()}${isRecording ? ' (recording)' : ''}`),
  )

/** Whether the work is on disk, and who is joined, in a line that is always in sight. Null where nothing is shared. */
export function studioNote({ link, sharing }: Studio): Note | null {
  if (!sharing || !link || link.store.getState().phase === 'unpaired') return null
  const [{ disk, keptApart }, { joined, devices }] = [sharing.store.getState(), sharing.company.store.getState()]
  const apart = devices.find(({ path }) => path !== null)
  const others =
    joined.length > 0
      ? ` With ${listOf(joined)}.`
      : apart
        ? ` A ${apart.place.toLowerCase()} is in another project.`
        : ''
  // A notice passes, and a performer may not have been looking.
  const isCopy = keptApart !== null && disk === 'saved' && joined.length === 0
  const text = isCopy ? 'Saved as a copy. The Studio panel says why.' : `${SHORT_DISK_TEXTS[disk]}.${others}`
  const isAmiss = isCopy || disk === 'away' || disk === 'failed'
  return { kind: 'note', id: 'studioStatus', text, tone: isAmiss ? 'warning' : undefined }
}

export function studioPanel(studio: Studio): Panel {
  const { sharing, link } = studio
  if (!sharing || !link || !studioNote(studio)) {
    const text = 'Pair this device in the Folder panel to share a project.'
    return { title: 'Studio', rows: [noteRow('noStudio', text)] }
  }
  const { path, disk, problem, keptApart } = sharing.store.getState()
  const file = `${link.store.getState().folderName}/${path}`
  const diskText = {
    away: 'The server does not answer. Your work is kept in this browser, and catches up when it does.',
    unwritten: `Your first change is saved as ${file}.`,
    saving: `Saving as ${file}.`,
    saved: `Saved as ${file}.`,
    failed: `Not saved in the folder. ${problem}`,
  }[disk]
  const diskRow = noteRow('onDisk', diskText, disk === 'away' || disk === 'failed' ? 'warning' : undefined)
  const firstRow = keptApart && disk === 'saved' ? noteRow('keptApart', keptApart, 'warning') : diskRow
  if (disk === 'away') return { title: 'Studio', rows: [firstRow] }
  // Above the Join buttons, or it would come under the finger as one of them goes.
  const unpair = { id: 'unpair', items: [unpairButton(studio, link)] }
  return { title: 'Studio', rows: [firstRow, ...companyRows(sharing), unpair, ...joinRows(sharing)] }
}

function companyRows({ company }: Sharing): Row[] {
  const { isFollowing } = company.store.getState()
  const alone = 'Nobody else is in this project. Open this page on another paired device, and it joins you.'
  const clock = (id: string, label: string, tip: string, follows: boolean) =>
    button({ id, label, tip, isOn: isFollowing === follows, run: () => company.setFollowing(follows) })
  return [
    noteRow('joined', company.joined.length > 0 ? `You are with ${listOf(company.joined)}.` : alone),
    {
      id: 'whoseClock',
      label: 'Clock',
      items: [
        clock('followClock', 'Follow', 'Show the time and the held controls of whoever performs or scrubs.', true),
        clock('ownClock', 'My own', 'Keep your own clip and time. Changes still arrive.', false),
      ],
    },
  ]
}

/** One for each other project that a device is in. */
function joinRows({ company, joining, path: here }: Sharing): Row[] {
  const { devices } = company.store.getState()
  const elsewhere = [...new Set(devices.flatMap(({ path }) => (path === null || path === here ? [] : path)))]
  return elsewhere.map((path): Row => {
    const tip = 'Work in that project. This one is kept.'
    return {
      id: `elsewhere ${path}`,
      label: `Open on ${listOf(devices.filter((device) => device.path === path))}`,
      isLabelAbove: true,
      items: [
        button({ id: `join ${path}`, label: `Join ${baseNameOf(path)}`, tip, run: () => void joining.open(path) }),
      ],
    }
  })
}
