import type { Follow } from '../../interaction/follow.ts'
import { choiceButtons } from '../../panels/fields.ts'
import { followButton } from '../../panels/follow-button.ts'
import { button, type Panel } from '../../panels/items.ts'
import { playbackPanel } from '../../panels/playback-panel.ts'
import { projectPanel } from '../../panels/project-panel.ts'
import { SIDE_PANELS, type SidePanel } from '../../panels/side-panels.ts'
import { chooseComfort, comfort } from '../comfort.ts'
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
    tip: 'The size of the stage, your hand and seat, and the way out.',
    source: () => viewPanel(visit, follow),
  },
]

const HANDS: Record<'left' | 'right', [string, string]> = {
  left: ['Left-handed', 'Put the tools on your left, and Record under your free right hand.'],
  right: ['Right-handed', 'Put the tools on your right, and Record under your free left hand.'],
}
const POSTURES: Record<'seated' | 'standing', [string, string]> = {
  seated: ['Seated', 'Bring the stage and the panels nearer, and up clear of your lap.'],
  standing: ['Standing', 'Leave room to step round the stage.'],
}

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
  const { isLeftHanded, isSeated } = comfort.getState()
  const hands = choiceButtons('handed', HANDS, isLeftHanded ? 'left' : 'right', (hand) =>
    chooseComfort({ isLeftHanded: hand === 'left' }),
  )
  const postures = choiceButtons('posture', POSTURES, isSeated ? 'seated' : 'standing', (posture) =>
    chooseComfort({ isSeated: posture === 'seated' }),
  )
  const leave = button({ id: 'leave', label: 'Leave VR', tip: 'Go back to the page.', run: () => visit.leave() })
  return {
    title: 'View',
    rows: [
      { id: 'sizes', items: sizes },
      { id: 'handed', items: hands },
      { id: 'posture', items: postures },
      { id: 'follow', items: [followButton(follow)] },
      { id: 'how', items: [{ kind: 'note', id: 'how', text }] },
      { id: 'leave', items: [leave] },
    ],
  }
}
