import type { SavedPose } from '../document/saved-pose.ts'
import type { PoseScope } from '../editor/poses.ts'
import type { Studio } from '../editor/studio.ts'
import { button, noteRow, type Row, type Thumbnail } from './items.ts'
import { paged } from './paged.ts'
import { SCOPE_WORDS } from './pose-edit-rows.ts'

const POSES_A_PAGE = 3

export function poseLibraryRows(studio: Studio): Row[] {
  const { poses, libraryFiles } = studio
  const { entries, store } = poses
  const { chosen, library, libraryPage } = store.getState()
  const { shown, turner } = paged('poses', entries, POSES_A_PAGE, libraryPage, (page) =>
    store.setState({ libraryPage: page }),
  )
  const showChosen = (): void => {
    const index = poses.entries.findIndex(([id]) => id === store.getState().chosen)
    store.setState({ libraryPage: Math.floor(Math.max(index, 0) / POSES_A_PAGE) })
  }
  const thumbnails = shown.map(
    ([id, { name, sketch }]): Thumbnail => ({
      kind: 'thumbnail',
      id: `pose ${name}`,
      label: name,
      sketch,
      isOn: id === chosen,
      run: () => store.setState({ chosen: id }),
    }),
  )
  const keep = (): void => {
    poses.add()
    showChosen()
  }
  const adding = [
    button({
      id: 'keepPose',
      label: 'Keep this pose',
      icon: 'add',
      tip: 'Add the pose at the playhead to your library.',
      run: keep,
    }),
    button({
      id: 'openPoses',
      label: 'Open file',
      icon: 'open',
      tip: 'Add poses from .pose.json files.',
      needsDesktop: true,
      run: () => void libraryFiles.openPoses().then(showChosen),
    }),
  ]
  const pose = library.get(chosen ?? '')
  return [
    { id: 'addPose', items: adding },
    entries.length > 0
      ? { id: 'poses', items: thumbnails }
      : noteRow('noPoses', 'Poses that you keep stay in this browser, and fit any character.'),
    ...turner,
    ...(chosen && pose ? chosenRows(studio, chosen, pose, showChosen) : []),
  ]
}

function chosenRows({ poses, libraryFiles }: Studio, id: string, pose: SavedPose, showChosen: () => void): Row[] {
  const { scope } = poses.store.getState()
  const { label, what } = SCOPE_WORDS[scope]
  const scopes = Object.keys(SCOPE_WORDS) as PoseScope[]
  const rename = (name: string): void => {
    poses.rename(id, name)
    showChosen()
  }
  return [
    {
      id: 'applyPose',
      items: [
        button({
          id: 'applyPose',
          label: 'Apply',
          icon: 'done',
          tip: `Put "${pose.name}" on ${what}.`,
          run: () => poses.edit({ do: 'pastePose', pose }),
        }),
        button({
          id: 'nextScope',
          label: `To: ${label}`,
          tip: 'Go on to another part of the body.',
          run: () => poses.store.setState({ scope: scopes[(scopes.indexOf(scope) + 1) % scopes.length] }),
        }),
      ],
    },
    {
      id: 'chosenPose',
      label: 'Name',
      items: [{ kind: 'text', id: 'poseName', label: 'Name of the pose', value: pose.name, set: rename }],
    },
    {
      id: 'poseFile',
      items: [
        button({
          id: 'savePose',
          label: 'Save as file',
          tip: 'Download it as a file.',
          run: () => libraryFiles.downloadPose(pose),
        }),
        button({
          id: 'deletePose',
          label: 'Delete',
          tip: 'Take it out of your library.',
          confirmation: 'Delete?',
          run: () => poses.remove(id),
        }),
      ],
    },
  ]
}
