import { openFile } from '../../src/project/open.ts'
import { puppetFile } from './puppets.js'

/** As the editor has it, with its document and assets in view. */
export async function editedPuppet(commands, options) {
  const project = await openFile('puppet.glb', puppetFile(options).glb())
  project.run(commands)
  return project
}
