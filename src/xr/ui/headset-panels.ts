import type { Follow } from '../../interaction/follow.ts'
import { followButton } from '../../panels/follow-button.ts'
import { button, type Panel } from '../../panels/items.ts'
import { playbackPanel } from '../../panels/playback-panel.ts'
import { projectPanel } from '../../panels/project-panel.ts'
import { SIDE_PANELS, type SidePanel } from '../../panels/side-panels.ts'
import type { Visit } from '../visit.ts'

/** The side panels, with those that the desktop has in its bars and the one that it has no need of. */
export const headsetPanels = (visit: Visit, follow: Follow): SidePanel[] => [
  { name: 'Project', group: 'Files', icon: 'save', tip: 'Start, open and save a project.', source: projectPanel },
  ...SIDE_PANELS,
  {
    name: 'Playback',
    group: 'Stage',
    icon: 'play',
    tip: 'The time, the speed and looping.',
    source: playbackPanel,
    mode: 'pose',
  },
  {
    name: 'View',
    group: 'Stage',
    icon: 'view',
    tip: 'The size of the stage, and the way out.',
    source: () => viewPanel(visit, follow),
  },
]

function viewPanel(visit: Visit, follow: Follow): Panel {
  const text = 'Pinch clear of the handles to drag the stage. Use both hands to turn and scale it.'
  const sizes = [
    button({
      id: 'puppetSize',
      label: 'Puppet size',
      tip: 'Bring the stage and the panels before you.',
      run: () => visit.arrange('puppet'),
    }),
    button({
      id: 'lifeSize',
      label: 'Life size',
      tip: 'Stand the character on your own floor.',
      run: () => visit.arrange('lifeSize'),
    }),
  ]
  const leave = button({ id: 'leave', label: 'Leave VR', tip: 'Go back to the page.', run: () => visit.leave() })
  return {
    title: 'View',
    rows: [
      { id: 'sizes', items: sizes },
      { id: 'follow', items: [followButton(follow)] },
      { id: 'how', items: [{ kind: 'note', id: 'how', text }] },
      { id: 'leave', items: [leave] },
    ],
  }
}
