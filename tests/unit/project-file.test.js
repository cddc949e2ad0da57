import { readFileSync } from 'node:fs'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { degreesApart, expectNear, key, remember, steps } from '../support/puppets.js'

// Two actors and two props, an imported clip with offsets, every tween, bend and IK/FK switches, a take with raw samples
// and a gap, a converted range, every type of chain, limits, pulls, pins, a follow, ground, a motion layer and an unkeyed
// move. It is never written again: every later version must open it and show these poses.
const VERSION_1 = new Uint8Array(readFileSync(new URL('../fixtures/version-1.bunraku', import.meta.url)))
const VERSION_1_POSES = [
  ['Perform', 0.4, 'digit0_2.L', [0.4982, 1.2609, 0.2418], [0.2533, 0.5085, -0.5577, 0.6052]],
  ['Perform', 0.4, 'digit0_2.R', [-0.3417, 1.3163, 0.3594], [0.2477, 0.9293, 0.2735, -0.0123]],
  ['Perform', 0.4, 'forearm.L', [0.353, 1.1255, -0.0211], [0.7496, 0.5277, -0.0702, -0.3933]],
  ['Perform', 0.4, 'toe.L', [0.2257, 0.0534, 0.2451], [0.6617, 0.7032, 0.0498, -0.2552]],
  ['Perform', 0.4, 'shin.R', [0.0117, 0.47, 0.2201], [-0.5255, 0.4144, -0.5242, 0.5266]],
  ['Perform', 0.4, 'tail6', [0.2049, 0.5246, -0.6381], [0.1045, 0.9449, 0.0693, 0.3023]],
  ['Perform', 0.4, 'head', [0.0775, 1.4825, 0.0591], [0.298, 0.1838, 0.0806, 0.9332]],
  ['Perform', 0.9, 'digit0_2.L', [0.6212, 1.3032, 0.2622], [-0.1116, -0.6074, 0.7846, -0.0547]],
  ['Perform', 0.9, 'digit0_2.R', [0.0323, 1.3412, 0.502], [0.2706, 0.9247, 0.2509, -0.0933]],
  ['Perform', 0.9, 'forearm.L', [0.4996, 1.1461, 0.0993], [0.7639, 0.5359, -0.1761, -0.3134]],
  ['Perform', 0.9, 'toe.L', [0.3431, 0.0475, 0.2737], [0.7728, 0.5766, -0.0017, -0.2652]],
  ['Perform', 0.9, 'shin.R', [0.144, 0.47, 0.2793], [0.672, -0.3338, 0.5232, -0.404]],
  ['Perform', 0.9, 'tail6', [0.1852, 0.5246, -0.5995], [0.1102, 0.9677, 0.0599, 0.2188]],
  ['Perform', 0.9, 'head', [0.1782, 1.4838, 0.1031], [0.2169, 0.2484, 0.0723, 0.9413]],
  ['Perform', 1.6, 'digit0_2.L', [0.7745, 1.3933, 0.3614], [0.0114, -0.6297, 0.7626, 0.1475]],
  ['Perform', 1.6, 'digit0_2.R', [0.3252, 1.4544, 0.5372], [0.2992, 0.9065, 0.2161, -0.2053]],
  ['Perform', 1.6, 'forearm.L', [0.703, 1.2402, 0.1995], [0.6996, 0.6008, -0.1921, -0.3358]],
  ['Perform', 1.6, 'toe.L', [0.5904, 0.0661, 0.4601], [0.7738, 0.5308, -0.0922, -0.3332]],
  ['Perform', 1.6, 'shin.R', [0.3309, 0.47, 0.3523], [0.8149, -0.2274, 0.4563, -0.2758]],
  ['Perform', 1.6, 'tail6', [0.1582, 0.5246, -0.5103], [0.1167, 0.9871, 0.046, 0.0992]],
  ['Perform', 1.6, 'head', [0.3184, 1.4844, 0.1695], [0.2138, 0.2959, 0.0548, 0.9294]],
  ['Sway', 0.5, 'forearm.L', [0.374, 1.2471, 0.1814], [-0.3888, -0.5568, -0.1439, 0.7198]],
  ['Sway', 0.5, 'hand.L', [0.4887, 1.1161, 0.3661], [0.2805, -0.0874, 0.3036, 0.9064]],
  ['Sway', 0.5, 'shin.R', [-0.0899, 0.5047, 0.0521], [0.5583, -0.3072, 0.5998, -0.484]],
  ['Sway', 1.5, 'forearm.L', [0.3671, 1.2163, 0.2987], [-0.4761, -0.5916, -0.2061, 0.6172]],
  ['Sway', 1.5, 'hand.L', [0.4198, 1.0992, 0.5176], [0.1743, -0.1758, 0.247, 0.9369]],
  ['Sway', 1.5, 'shin.R', [-0.065, 0.505, 0.15], [0.5532, -0.3136, 0.5964, -0.4899]],
]

const openSaved = (bytes) => open('saved.bunraku', bytes)
const savedJson = (bytes) => JSON.parse(strFromU8(unzipSync(bytes)['project.json']))

describe('a file of version 1', () => {
  test('shows the poses that it was saved with', async () => {
    const project = await openSaved(VERSION_1)
    expect(project.inspect()).toMatchObject({
      actors: [{ name: 'puppet' }, { name: 'lamp' }, { name: 'Box' }, { name: 'Ramp' }],
      clip: 'Perform',
    })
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
    { do: 'deleteTake', name: 'rope as FK' },
    ...['lamp', 'Box', 'Ramp'].map((actor) => ({ do: 'removeActor', actor })),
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
  ['switches out of order', ({ part }) => part.modes[0].switches.reverse(), /out of order/],
  ['a short unkeyed move', ({ part }) => part.unkeyed[0].stored.pop(), /unkeyed move/],
  ['a mode of the wrong kind', ({ part }) => set(part.modes[0].switches[0], { mode: 'fk' }), /modes.0.switches.0.mode/],
  ['a switch of no chain', ({ part }) => set(part.modes[0], { chain: 'wing' }), /no chain "wing"/],
  ['keys that start before zero', ({ trackOf }) => set(trackOf('position'), { start: -1 }), /start" must be a number/],
  ['too soft a chain', ({ chain }) => set(chain, { softness: 3 }), /softness/],
  [
    'a long chain with a gap',
    ({ actor }) => actor.rig.chains.at(-1).joints.splice(1, 1),
    /does not follow its skeleton/,
  ],
  [
    'a chest above its head',
    ({ actor: { rig } }) => set(rig, { chest: rig.head, head: rig.chest }),
    /head must lie under/,
  ],
  ['a pull of no joint', ({ actor }) => actor.rig.pullingJoints.push(5000), /joint that its model lacks/],
  ['two limits on a joint', ({ actor: { rig } }) => rig.limits.push(rig.limits[0]), /lists a joint twice/],
  ['a limit with no axis', ({ actor }) => actor.rig.limits[0].axis.fill(0), /must be a direction/],
  ['a limit with a vast axis', ({ actor }) => actor.rig.limits[0].axis.fill(9000), /limit is malformed/],
  ['a limit that runs backwards', ({ actor }) => set(actor.rig.limits[0], { minDegrees: 180 }), /least angle/],
  ['a pin that runs backwards', ({ part }) => set(part.pins[0], { to: 0 }), /out of order/],
  ['pins that overlap', ({ part }) => part.pins.unshift(part.pins[0]), /pins of .* overlap/],
  ['a pin on an angle', ({ part }) => set(part.pins[0], { control: 'leftArm.angle' }), /cannot be fastened/],
  ['a vast pin', ({ part }) => part.pins[0].position.fill(1e300), /What holds/],
  ['a pin with a vast turn', ({ part }) => part.pins[0].rotation.fill(1000), /What holds/],
  ['a follow of nobody', ({ actor }) => set(actor.follows[0].object, { actor: 'Nobody' }), /no actor "Nobody"/],
  ['a follow of no joint', ({ actor }) => set(actor.follows[0].object, { joint: 5000 }), /What holds look/],
  ['two follows of one control', ({ actor }) => actor.follows.push(actor.follows[0]), /follows two/],
  ['a motion layer of no bone', ({ part }) => set(part.links[0].layer, { bone: 'wing' }), /moves "wing"/],
  ['a prop of no size', ({ document }) => document.actors[2].prop.size.fill(0), /prop.size/],
])('a file with %s is refused by name and cause', async (_, change, message) => {
  const refusal = expect(openSaved(damaged(change))).rejects
  await refusal.toThrow(/^saved.bunraku /)
  await refusal.toThrow(message)
})

test.each([
  ['root follows its own hand', 'root', (chain) => chain.joints[2]],
  ['root follows itself', 'root', () => null],
  ['a hand follows its own elbow', 'leftArm.target', (chain) => chain.joints[1]],
  ['the hips follow a hand', 'hips', (chain) => chain.joints[2]],
])('a file in which %s is refused as a cycle', async (_, control, jointOf) => {
  const bytes = damaged(({ actor, chain }) =>
    actor.follows.push({
      control,
      object: { actor: actor.name, joint: jointOf(chain) },
      position: [0, 0.1, 0],
      rotation: [0, 0, 0, 1],
    }),
  )
  await expect(openSaved(bytes)).rejects.toThrow(/is damaged.*cycle/)
})

test('every version of the format has a file among the fixtures', async () => {
  const versionOf = (bytes) => JSON.parse(strFromU8(unzipSync(bytes)['project.json'])).version
  const latest = versionOf(await (await open('old.bunraku', VERSION_1)).export('bunraku'))
  for (let version = 1; version <= latest; version++)
    expect(versionOf(readFileSync(new URL(`../fixtures/version-${version}.bunraku`, import.meta.url)))).toBe(version)
})

// A mirrored, trimmed and reversed clip; a retargeted walk with a key on top; a pushed take in a closed loop; a camera.
test('a project that was retargeted and finished in version 1 shows the same poses', async () => {
  const bytes = readFileSync(new URL('../fixtures/version-1-finished.bunraku', import.meta.url))
  const project = await open('finished.bunraku', new Uint8Array(bytes))
  expect(project.inspect().actors.map(({ name }) => name)).toEqual(['puppet', 'Camera'])
  for (const [name, time, joint, position] of [
    ['Sway', 0.4, 'hand.L', [0.4419, 1.107, 0.3613]],
    ['Sway', 1.1, 'shin.R', [-0.07, 0.6052, 0.3434]],
    ['Walk', 0.2, 'toe.L', [0.0896, 0.0201, 0.311]],
    ['Walk', 0.5, 'hand.L', [0.3934, 1.2091, 0.565]],
    ['Walk', 0.5, 'head', [0, 1.476, 0.3953]],
    ['Wave', 0.5, 'hand.R', [-0.35, 1.4319, 0.3]],
    ['Wave', 0.95, 'hand.R', [-0.3464, 1.1234, 0.3]],
  ]) {
    project.run([{ do: 'useClip', name }])
    expectNear(project.pose(time).joints[joint].position, position, 2e-4)
  }
})
