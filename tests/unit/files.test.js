import { expect, test } from 'vitest'
import { chosenFile } from '../../src/editor/reader.ts'
import { startStudio } from '../../src/editor/studio.ts'
import { EXPORT_FORMATS } from '../../src/export/writers.ts'
import { primitiveGlb } from '../../src/formats/primitives.ts'
import { kindOf } from '../../src/link/file-kinds.ts'
import { FORMATS, SOUND_EXTENSIONS } from '../../src/project/formats.ts'
import { givenFiles, readModelFiles } from '../../src/project/read-file.ts'
import { editedPuppet } from '../support/edited-puppet.js'
import { puppetFile } from '../support/puppets.js'

async function readFiles([{ path, file }]) {
  return readModelFiles(givenFiles(path, new Uint8Array(await file.arrayBuffer())), async () => undefined)
}

const studioWith = (reader) =>
  startStudio({
    openSample: () => editedPuppet([]),
    nextPaint: async () => {},
    startReader: () => ({ stop() {}, readFiles, ...reader }),
  })

test('a new puppet opens in Rest mode', async () => {
  const { editor, files } = await studioWith()
  await files.openEmpty()
  expect(editor.state).toMatchObject({ mode: 'rest', document: { name: 'Puppet' } })
})

test('a new puppet that cannot be opened says why, and leaves the open project in its mode', async () => {
  const { editor, files } = await studioWith({ readFiles: () => Promise.reject(new Error('No memory.')) })
  const { project } = editor.state
  await files.openEmpty()
  expect(editor.state).toMatchObject({ mode: 'pose', notice: { tone: 'error', text: 'No memory.' } })
  expect(editor.state.project).toBe(project)
})

test('characters that are dropped together are not taken for motions', async () => {
  const { editor, files } = await studioWith()
  const { document } = editor.state
  await files.drop(['a.glb', 'b.glb'].map((name) => chosenFile(new File([puppetFile({ sway: true }).glb()], name))))
  expect(editor.state.notice.text).toMatch(/^a.glb is a model/)
  expect(editor.state.document).toBe(document)
})

test('a dropped prop joins work in progress, and takes the place of a sample that is unchanged', async () => {
  const hill = () => [chosenFile(new File([primitiveGlb('ramp', [4, 1, 4])], 'hill.glb'))]
  const namesIn = ({ editor }) => editor.state.document.actors.map(({ name }) => name)
  const [fresh, atWork] = [await studioWith(), await studioWith()]
  await fresh.files.drop(hill())
  expect(namesIn(fresh)).toEqual(['hill'])
  atWork.editor.run([{ do: 'newClip', name: 'Walk' }])
  await atWork.files.drop(hill())
  expect(namesIn(atWork)).toEqual(['puppet', 'hill'])
})

test('the range to convert stays behind with its clip and its project', async () => {
  const { editor } = await studioWith()
  const leavings = [
    () => editor.run([{ do: 'newClip', name: 'Other' }]),
    async () => editor.setProject(await editedPuppet([])),
  ]
  for (const leave of leavings) {
    editor.session.setState({ convertRange: { from: 5, to: 9 } })
    await leave()
    expect(editor.state.convertRange).toBeNull()
  }
})

test('the link carries every type of file that is read or written, and no other', () => {
  for (const extension of [...FORMATS.keys(), ...SOUND_EXTENSIONS, ...EXPORT_FORMATS])
    expect(kindOf(`A.${extension.toUpperCase()}`), extension).toBeDefined()
  const names = ['a.zip', 'a.fbx', 'a.bvh', 'a.vrma', 'a.webm', 'a.pose.json', 'a.json', 'a.js']
  expect(names.map(kindOf)).toEqual(['model', 'model', 'motion', 'motion', 'video', 'pose', undefined, undefined])
})
