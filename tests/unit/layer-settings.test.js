import { beforeEach, describe, expect, test } from 'vitest'
import { openFile } from '../../src/project/open.ts'
import { expectNear, puppetFile, steps } from '../support/puppets.js'

const [LEFT, RIGHT] = ['leftArm.target', 'rightArm.target']
const swing = (time) => [0.4 - 0.05 * time, 1.2 + 0.1 * Math.sin(3 * time), 0.25]
const reach = (time) => [0.3, 1.3 + 0.05 * time, 0.2 + 0.1 * Math.cos(2 * time)]
const nudge = (time) => [0, 0.03 * Math.sin(4 * time), 0]
const mix = (a, b, share) => a.map((number, i) => number + (b[i] - number) * share)
const sum = (a, b, share = 1) => a.map((number, i) => number + b[i] * share)

let project
beforeEach(async () => {
  project = await openFile('puppet.glb', puppetFile().glb())
})

function take(name, path, from, to, more = {}) {
  const times = steps(from, to, Math.round((to - from) * 20))
  return { do: 'record', control: LEFT, take: name, times, samples: { position: times.flatMap(path) }, ...more }
}
const keyAt = (time, position, more) => ({ do: 'key', control: LEFT, time, position, ...more })
const set = (layer, settings) => ({ do: 'setLayer', layer, ...settings })
const hand = (time) => project.pose(time).controls[LEFT].position
const layers = () => project.document.clips[0].parts[0].layers

describe('two takes', () => {
  beforeEach(() => project.run([take('A', swing, 0, 3), take('B', reach, 1, 2)]))

  test.each([
    ['weight', set('B', { weight: 0.25 }), mix(swing(1.5), reach(1.5), 0.25)],
    ['mute', set('B', { isMuted: true }), swing(1.5)],
    ['solo', set('A', { isSolo: true }), swing(1.5)],
    ['mask', set('B', { mask: [LEFT] }), swing(1.5)],
    ['a mask of another control', set('B', { mask: [RIGHT] }), reach(1.5)],
    ['order', { do: 'moveLayer', layer: 'B', to: 0 }, swing(1.5)],
    ['deleting', { do: 'deleteLayer', layer: 1 }, swing(1.5)],
  ])('play by their %s', (_, command, wanted) => {
    project.run([command])
    expectNear(hand(1.5), wanted, 1e-5)
  })

  test('fade over as long as is set', () => {
    project.run([set('B', { fadeSeconds: 1 })])
    expectNear(hand(0.5), mix(swing(0.5), reach(1), 0.5), 1e-5)
    expectNear(hand(2.5), mix(swing(2.5), reach(2), 0.5), 1e-5)
  })

  test('keep their settings in a file, and their masks when a chain is renamed', async () => {
    project.run([set('B', { name: 'Кисть', weight: 0.5, mask: [LEFT], isSolo: true })])
    project.run([{ do: 'setChain', chain: 'leftArm', name: 'wing' }])
    const opened = await openFile('a.bunraku', await project.export('bunraku'))
    expect(opened.document.clips[0].parts[0].layers).toEqual(layers())
    expect(layers()[1]).toMatchObject({ name: 'Кисть', weight: 0.5, mask: ['wing.target'], isSolo: true })
  })

  test.each([
    [[set('C', {})], /no layer "C". There are: B, A/],
    [[set(2, {})], /no layer at place 2/],
    [[set('B', { name: 'A' })], /already a layer "A"/],
    [[set('B', { weight: 2 })], /"weight" must be a number from 0 to 1/],
    [[set('B', { mask: ['nose'] })], /no control "nose"/],
    [[{ do: 'mergeLayer', layer: 'A' }], /no layer below/],
    [[set('A', { isMuted: true }), { do: 'mergeLayer', layer: 'B' }], /"A" is not heard/],
  ])('refuse %j', (commands, message) => expect(() => project.run(commands)).toThrow(message))
})

test('an added take rides on the motion below by its weight', () => {
  project.run([take('A', swing, 0, 3), take('B', nudge, 0, 2, { blend: 'add' }), set('B', { weight: 0.5 })])
  for (const time of [0.5, 1.25]) expectNear(hand(time), sum(swing(time), nudge(time), 0.5), 1e-5)
})

const KEYS = [keyAt(0, swing(0)), keyAt(1, swing(1), { tween: 'step' }), keyAt(2, swing(2))]
const OFFSETS = [take('A', swing, 0, 3), keyAt(1, reach(1)), keyAt(1.5, reach(2))]

describe('a new key lands where it is asked', () => {
  const turn = [0, Math.sin(0.3), 0, Math.cos(0.3)]
  test.each([
    ['muted keys', [...KEYS, set('Keys', { isMuted: true })]],
    ['masked keys', [...KEYS, set('Keys', { mask: [LEFT] })]],
    ['keys of part weight', [...KEYS, set('Keys', { weight: 0.3 })]],
    ['keys of no weight', [...KEYS, set('Keys', { weight: 0 })]],
    ['keys that fade', [...KEYS, set('Keys', { fadeSeconds: 0.5 })]],
    ['offsets of part weight', [...OFFSETS, set('Offsets', { weight: 0.5 })]],
    ['offsets that fade', [...OFFSETS, set('Offsets', { fadeSeconds: 0.5 })]],
    ['a solo take', [...OFFSETS, set('A', { isSolo: true })]],
    ['a long fade', [...KEYS, take('A', reach, 1, 1.5), set('A', { fadeSeconds: 2, weight: 0.6 })]],
    ['a punch', [...KEYS, take('A', reach, 1.6, 3, { isPunched: true })]],
  ])('with %s', (_, commands) => {
    project.run(commands)
    for (const time of [1.75, 0.25, 2.75, 1]) {
      const position = [0.35, 1.1 + time / 20, 0.3]
      project.run([keyAt(time, position, { rotation: turn })])
      expectNear(hand(time), position, 1e-5)
      expectNear(project.pose(time).controls[LEFT].rotation, turn, 1e-5)
    }
  })
})

describe('the pose stays within a millimetre', () => {
  const merge = (layer) => ({ do: 'mergeLayer', layer })
  const hips = [0, 3].map((time) => ({ do: 'key', control: 'hips', time, position: [0.05 * time, 0.9, 0] }))
  const turns = { times: [0.5, 2], samples: { rotation: [0, 0, 0, 1, 0, 0.6, 0, 0.8] } }
  test.each([
    ['two takes', [take('A', swing, 0, 3), take('B', reach, 1, 2), set('B', { weight: 0.7 })], merge('B'), 1],
    ['a take that begins late', [take('A', swing, 1, 2), take('B', reach, 1.5, 2.5)], merge('B'), 1],
    ['a take and its offsets', OFFSETS, merge('Offsets'), 1],
    ['stepped keys and a take', [...KEYS, take('A', reach, 0.3, 0.6)], merge('A'), 1],
    ['two sets of keys', [...KEYS, set('Keys', { weight: 0.5 }), keyAt(1.5, reach(0)), ...hips], merge(1), 2],
    ['a turn and a move', [take('A', swing, 0, 3), take('B', swing, 0, 1, turns)], merge('B'), 1],
    ['two added layers', [...OFFSETS, take('B', nudge, 0.5, 2, { blend: 'add' })], merge('B'), 2],
    ['what lies under a take', [...OFFSETS, take('B', reach, 0.5, 2)], merge('Offsets'), 2],
    [
      'a take made additive',
      [take('A', swing, 0, 3), take('B', reach, 1, 2)],
      { do: 'setBlend', layer: 'B', blend: 'add' },
      2,
    ],
    ['offsets made plain', OFFSETS, { do: 'setBlend', layer: 'Offsets', blend: 'replace' }, 2],
  ])('for %s', (_, commands, command, layerCount) => {
    project.run(commands)
    const times = steps(0, 3.5, 53)
    const before = times.map((time) => project.pose(time).joints['hand.L'])
    project.run([command])
    expect(layers()).toHaveLength(layerCount)
    for (const [i, time] of times.entries()) {
      const { position, rotation } = project.pose(time).joints['hand.L']
      expectNear(position, before[i].position, 0.001)
      expectNear(rotation, before[i].rotation, 0.003)
    }
  })
})

test('merging takes of different controls keeps their own samples', () => {
  project.run([take('A', swing, 0, 1), take('B', reach, 0, 1, { control: RIGHT })])
  const spans = layers().flatMap((layer) => layer.spans)
  project.run([{ do: 'mergeLayer', layer: 'B' }])
  expect(layers()).toMatchObject([{ name: 'A', spans }])
})
