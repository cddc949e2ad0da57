import { open } from '../index.ts'
import { helloKeys } from './hello-clip.ts'
import { buildMannequin } from './mannequin.ts'

/** The project that the page opens on: the mannequin, saying hello. */
export async function buildDemoProject(): Promise<Uint8Array> {
  const project = await open('Mannequin.glb', await buildMannequin())
  project.run([{ do: 'renameClip', name: 'Hello' }, ...helloKeys(project.pose(0))])
  return project.export('bunraku')
}
