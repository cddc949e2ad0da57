import { readFileSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { degreesApart, expectNear, key, remember, steps } from '../support/puppets.js'

// Two actors, an imported clip with offsets, every tween, bend switches with fixed slopes, a take with raw samples
// and a gap, and an unkeyed move. It is never written again: every later version must open it and show these poses.
const VERSION_1 = new Uint8Array(readFileSync(new URL('../fixtures/version-1.bunraku', import.meta.url)))
const VERSION_1_POSES = [
  ['Perform', 0.4, 'forearm.L', [0.4098, 1.1758, 0.0217], [0.2819, 0.8746, -0.3552, 0.1717]],
  ['Perform', 0.4, 'hand.R', [-0.3655, 1.1662, 0.2879], [0.8464, -0.5309, -0.041, -0.0088]],
  ['Perform', 0.4, 'shin.L', [0.1891, 0.505, 0.0375], [0.788, 0.0379, -0.6003, 0.1315]],
  ['Perform', 0.9, 'forearm.L', [0.5977, 1.232, 0.0111], [0.1936, 0.9114, -0.1952, 0.3061]],
  ['Perform', 0.9, 'hand.R', [-0.0818, 1.175, 0.4503], [0.7454, -0.6378, -0.1936, 0.0144]],
  ['Perform', 0.9, 'shin.L', [0.3106, 0.505, 0.0847], [0.8347, 0.0269, -0.5335, 0.1342]],
  ['Perform', 1.6, 'forearm.L', [0.7352, 1.4892, 0.1504], [-0.1315, 0.7549, 0.5081, 0.3932]],
  ['Perform', 1.6, 'hand.R', [0.3377, 1.35, 0.5649], [0.598, -0.5744, -0.4852, 0.2776]],
  ['Perform', 1.6, 'shin.L', [0.3813, 0.4218, 0.3863], [0.9119, 0.2173, -0.3356, -0.0927]],
  ['Perform', 2, 'forearm.L', [0.8724, 1.377, 0.0597], [-0.2013, 0.8754, 0.2015, 0.3907]],
  ['Perform', 2, 'hand.R', [0.4891, 1.35, 0.62], [0.5627, -0.5536, -0.5258, 0.317]],
  ['Perform', 2, 'shin.L', [0.5074, 0.4218, 0.4371], [0.8863, 0.2103, -0.3984, -0.1076]],
  ['Sway', 0.5, 'forearm.L', [0.3874, 1.2603, 0.141], [0.1555, 0.9505, 0.0014, 0.2691]],
  ['Sway', 0.5, 'hand.L', [0.4409, 1.1889, 0.3786], [0.2996, 0.8466, -0.2547, 0.3586]],
  ['Sway', 0.5, 'shin.R', [-0.09, 0.4908, 0.1123], [0.2441, -0.2708, 0.2604, 0.894]],
  ['Sway', 1.5, 'forearm.L', [0.3814, 1.1571, 0.2795], [0.2033, 0.8987, -0.0307, 0.3875]],
  ['Sway', 1.5, 'hand.L', [0.3674, 1.101, 0.5267], [0.3938, 0.7681, -0.3155, 0.3943]],
  ['Sway', 1.5, 'shin.R', [-0.065, 0.4374, 0.3158], [0.3751, -0.3067, 0.2169, 0.8475]],
]

const openSaved = (bytes) => open('saved.bunraku', bytes)
const savedJson = (bytes) => JSON.parse(strFromU8(unzipSync(bytes)['project.json']))

describe('a file of version 1', () => {
  test('shows the poses that it was saved with', async () => {
    const project = await openSaved(VERSION_1)
    expect(project.inspect()).toMatchObject({ actors: [{ name: 'puppet' }, { name: 'lamp' }], clip: 'Perform' })
    for (const [name, time, joint, position, rotation] of VERSION_1_POSES) {
      project.run([{ do: 'useClip', name }])
      expectNear(project.pose(time).joints[joint].position, position, 2e-4)
      expect(degreesApart(project.pose(time).joints[joint].rotation, rotation)).toBeLessThan(0.02)
    }
  })

  test('keeps its unkeyed move and its second actor', async () => {
    const project = await openSaved(VERSION_1)
    project.run([{ do: 'keyMoves', time: 0 }])
    expectNear(project.pose(0).joints['foot.R'].position, [-0.1, 0.4, 0.2])
    project.run([{ do: 'removeActor', actor: 'puppet' }])
    expectNear(project.pose(0).controls.root.position, [2, 0, 1])
  })
})

test('a project comes back whole, with its models and samples byte for byte, but not its history', async () => {
  const project = await openSaved(VERSION_1)
  project.run([key('leftLeg.target', 1, { position: [0.4, 0.3, 0.3] })])
  const bytes = await project.export('bunraku')
  const opened = await openSaved(bytes)
  opened.undo()
  remember(project, steps(0, 2, 10), 1e-12)(opened)
  expect(opened.inspect()).toEqual(project.inspect())
  expect(savedJson(await opened.export('bunraku'))).toEqual(savedJson(bytes))
  const assetsOf = (file) => ({ ...unzipSync(file), 'project.json': null })
  expect(assetsOf(bytes)).toEqual(assetsOf(VERSION_1))
})

test('what has been deleted is not saved', async () => {
  const project = await openSaved(VERSION_1)
  project.run([
    { do: 'deleteTake', name: 'Take 1' },
    { do: 'removeActor', actor: 'lamp' },
  ])
  expect(Object.keys(unzipSync(await project.export('bunraku')))).toEqual([
    'project.json',
    expect.stringMatching(/^models\//),
  ])
})

test('a project cannot be added to another', async () => {
  await expect((await openSaved(VERSION_1)).add('other.bunraku', VERSION_1)).rejects.toThrow(/is a project/)
})

test.each([
  ['empty', new Uint8Array(), /is empty/],
  ['not a zip', strToU8('glTF and so on'), /not a Bunraku project/],
  ['cut off', VERSION_1.slice(0, -100), /cut off or damaged/],
  ['another zip', zipSync({ 'notes.txt': strToU8('hello') }), /has no project.json/],
  ['not JSON', zipSync({ 'project.json': strToU8('{"format"') }), /is not JSON/],
  ['other JSON', zipSync({ 'project.json': strToU8('null') }), /not a Bunraku project/],
])('a file that is %s is refused', (_, bytes, message) => expect(openSaved(bytes)).rejects.toThrow(message))

/** The fixture after a change to its pieces. */
function damaged(change) {
  const [entries, saved] = [unzipSync(VERSION_1), savedJson(VERSION_1)]
  const { document } = saved
  const [actor] = document.actors
  const clip = document.clips.find(({ name }) => name === 'Perform')
  const [part] = clip.parts
  const [span] = part.layers.find(({ kind }) => kind === 'take').spans
  const trackOf = (channel) => part.layers[0].tracks.find((track) => track.channel === channel)
  const [model, samples] = [`models/${actor.model}.glb`, `samples/${span.tracks[0].played}.f32`]
  change({ entries, saved, document, actor, chain: actor.rig.chains[0], clip, part, span, trackOf, model, samples })
  return zipSync({ ...entries, 'project.json': strToU8(JSON.stringify(saved)) })
}
const set = (object, fields) => Object.assign(object, fields)

test.each([
  ['a newer version', ({ saved }) => set(saved, { version: 999, document: {} }), /newer Bunraku \(format 999/],
  ['another format', ({ saved }) => set(saved, { format: 'other' }), /not a Bunraku project/],
  ['an unknown field', ({ actor }) => set(actor, { colour: 'red' }), /no field "colour"/],
  ['no actors', ({ document }) => set(document, { actors: [] }), /damaged: "actors"/],
  ['no model', ({ entries, model }) => delete entries[model], /model or a take is missing/],
  ['no samples', ({ entries, samples }) => delete entries[samples], /model or a take is missing/],
  ['half a model', ({ entries, model }) => set(entries, { [model]: entries[model].slice(0, 500) }), /model.*cut off/],
  [
    'part of a sample',
    ({ entries, samples }) => set(entries, { [samples]: entries[samples].slice(1) }),
    /take is cut off/,
  ],
  [
    'too few samples',
    ({ entries, samples }) => set(entries, { [samples]: entries[samples].slice(12) }),
    /take of rightArm/,
  ],
  ['a sample that is no number', ({ entries, samples }) => entries[samples].fill(255), /take of rightArm/],
  ['a take that ends before it starts', ({ span }) => set(span, { end: 0, gaps: [] }), /take of rightArm/],
  ['a gap outside its take', ({ span }) => span.gaps.push({ from: 5, to: 6 }), /take of rightArm/],
  ['no such current clip', ({ document }) => set(document, { currentClip: 'Gone' }), /no clip "Gone"/],
  ['two clips of one name', ({ document, clip }) => document.clips.push(clip), /share a name/],
  ['a part for nobody', ({ part }) => set(part, { actor: 'Nobody' }), /no actor "Nobody"/],
  ['two parts for one actor', ({ clip, part }) => clip.parts.push(part), /two parts/],
  ['no such animation', ({ part }) => set(part, { baseAnimation: 1 }), /animation that its model lacks/],
  ['a skewed placement', ({ actor }) => set(actor.fileToScene, { rotation: [0, 3, 0, 3] }), /placement/],
  ['no such joint', ({ actor }) => set(actor.rig, { hips: 5000 }), /joint that its model lacks/],
  ['a chain that runs backwards', ({ chain }) => chain.joints.reverse(), /does not follow its skeleton/],
  ['a chain of one joint', ({ chain }) => chain.joints.fill(chain.joints[0]), /does not follow its skeleton/],
  ['two chains of one name', ({ actor, chain }) => actor.rig.chains.push(chain), /chains share a name/],
  ['no such control', ({ trackOf }) => set(trackOf('position'), { control: 'tail' }), /no control "tail"/],
  ['no such channel', ({ trackOf }) => set(trackOf('value'), { control: 'root' }), /root has no value/],
  ['keys out of order', ({ trackOf }) => trackOf('position').keys.reverse(), /keys of root/],
  ['a short key', ({ trackOf }) => trackOf('position').keys[0].value.pop(), /keys of root/],
  ['a vast key', ({ trackOf }) => trackOf('position').keys[0].value.fill(1e300), /keys of root/],
  ['a rotation of zeros', ({ trackOf }) => trackOf('rotation').keys[0].value.fill(0), /keys of root/],
  ['a key after a day', ({ trackOf }) => set(trackOf('position').keys[1], { time: 1e9 }), /0 to 86400 seconds/],
  ['switches out of order', ({ part }) => part.bendSwitches[0].switches.reverse(), /out of order/],
  ['a short unkeyed move', ({ part }) => part.unkeyed[0].valueInActor.pop(), /unkeyed move/],
])('a file with %s is refused by name and cause', async (_, change, message) => {
  const refusal = expect(openSaved(damaged(change))).rejects
  await refusal.toThrow(/^saved.bunraku /)
  await refusal.toThrow(message)
})
