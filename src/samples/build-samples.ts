import type { SampleId } from '../editor/sample-list.ts'
import { open, type Project } from '../index.ts'
import { foxProject } from './fox/fox.ts'
import { helloKeys } from './hello-clip.ts'
import { buildMannequin } from './mannequin.ts'
import { robotProject } from './robot/robot.ts'
import { roughGroundProject } from './scenes/rough-ground.ts'
import { tableProject } from './scenes/table.ts'

/** Every sample, as the bytes of a project file. */
export async function buildSamples(): Promise<Record<SampleId, Uint8Array>> {
  const mannequin = await buildMannequin()
  const saved = async (project: Promise<Project>): Promise<Uint8Array> => (await project).export('bunraku')
  return {
    mannequin: await saved(helloProject(mannequin)),
    fox: await saved(foxProject()),
    robot: await saved(robotProject()),
    'rough-ground': await saved(roughGroundProject(mannequin)),
    table: await saved(tableProject(mannequin)),
  }
}

export async function helloProject(mannequin: Uint8Array): Promise<Project> {
  const project = await open('Mannequin.glb', mannequin)
  project.run([{ do: 'renameClip', name: 'Hello' }, ...helloKeys(project.pose(0))])
  return project
}
