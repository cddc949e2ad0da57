import { type Command, open, type Project, type Vec3 } from '../../index.ts'
import { BRASS } from '../finishes.ts'
import { rigidGlb } from '../rigid/rigid-glb.ts'
import { turned } from '../rigid/shapes.ts'
import { CUP_PLACE, riseKeys, TABLE_HEIGHT } from './rise-clip.ts'

const FURNITURE: [name: string, size: Vec3, centre: Vec3][] = [
  ['Table', [0.9, 0.04, 0.6], [0, TABLE_HEIGHT - 0.02, 0.41]],
  ['Pedestal', [0.09, TABLE_HEIGHT - 0.04, 0.09], [0, TABLE_HEIGHT / 2 - 0.02, 0.46]],
  ['Base', [0.5, 0.03, 0.36], [0, 0.015, 0.46]],
  ['Seat', [0.44, 0.45, 0.36], [0, 0.225, -0.37]],
]
const CUP_OUTLINE: [radius: number, y: number][] = [
  [0, 0],
  [0.025, 0],
  [0.028, 0.004],
  [0.034, 0.05],
  [0.037, 0.105],
  [0.034, 0.105],
  [0.025, 0.01],
  [0, 0.008],
]

export async function tableProject(mannequin: Uint8Array): Promise<Project> {
  const project = await open('Rising from a table.glb', mannequin)
  const cup = await rigidGlb('Cup', [
    { name: 'Cup', parent: null, position: [0, 0, 0], pieces: [[BRASS, turned(CUP_OUTLINE)]] },
  ])
  await project.add('Cup.glb', cup)
  project.run([
    { do: 'setActor', name: 'Mannequin' },
    { do: 'setActor', actor: 'Cup', home: CUP_PLACE, clearWarnings: true },
    { do: 'setTrunk', actor: 'Cup', hips: null },
    ...FURNITURE.map(([name, size, position]): Command => ({ do: 'addProp', name, shape: 'box', size, position })),
    { do: 'setActor', actor: 'Table', ground: true },
    { do: 'setChain', chain: 'leftArm', ground: true },
    { do: 'setChain', chain: 'rightArm', ground: true },
    { do: 'renameClip', name: 'Rise' },
    ...riseKeys(),
  ])
  return project
}
