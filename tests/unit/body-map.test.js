import { expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { askForStandardChain } from '../../src/panels/standard-chains.ts'
import { openFile } from '../../src/project/open.ts'
import { expectNear, key, puppetFile } from '../support/puppets.js'
import { placeOf } from '../support/scenes.js'
import { human } from '../support/skeletons.js'

test('pointing at a foot that hangs from the root gives its leg an end that carries it, in one undo step', async () => {
  const project = await openFile('puppet.glb', puppetFile({ figure: human({ fingers: 0 }) }).glb())
  project.run([
    { do: 'removeChain', name: 'leftLeg' },
    { do: 'setBone', joint: 'foot.L', parent: 'root' },
  ])
  const [editor, before] = [new Editor(project), project.inspect()]
  const actor = before.actors[0].name
  askForStandardChain(editor, actor, 'leftLeg')
  for (const joint of ['thigh.L', 'shin.L', 'foot.L']) editor.select({ actor, control: `joint:${joint}` })
  const joints = ['thigh.L', 'shin.L', 'shin.L end']
  expect(project.inspect().actors[0].chains.at(-1)).toMatchObject({ name: 'leftLeg', joints, carried: ['foot.L'] })
  project.run([key('leftLeg.target', 0, { position: [0.1, 0.4, 0.2] })])
  expectNear(placeOf(project, 'foot.L'), [0.1, 0.4, 0.2])
  project.undo()
  project.undo()
  expect(project.inspect()).toEqual(before)
})
