import { describe, expect, it, vi } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { OnionSkins } from '../../src/editor/onion-skins.ts'
import { Paths } from '../../src/editor/paths.ts'
import { SceneEvaluator } from '../../src/evaluate/scene-evaluator.ts'
import { pathTool } from '../../src/interaction/tools/path-tool.ts'
import { openFile } from '../../src/project/open.ts'
import { expectNear, key, plus, puppetFile, steps, take } from '../support/puppets.js'
import { HAND, pin, puppetWith } from '../support/scenes.js'
import { turnAbout } from '../support/skeletons.js'

const along = (time) => [0.5 - 0.2 * time, 1.2, 0.3]
const TAKE = take('Wave', HAND, [0, 2], along)
const KEYS = [0, 1, 2].map((time) => key(HAND, time, { position: along(time) }))
const push = (time, offset, fields) => ({ do: 'pushPath', control: HAND, time, offset, ...fields })
const handAt = (project, time) => project.pose(time).controls[HAND].position
const bell = (seconds, falloff) => {
  const share = Math.max(1 - Math.abs(seconds) / falloff, 0)
  return share * share * (3 - 2 * share)
}

describe('pushPath', () => {
  it('adds soft bumps that sum exactly, on one layer, and leaves the length of the clip', async () => {
    const pushes = [push(1, [0, 0.1, 0], { falloff: 0.5 }), push(1.2, [0, -0.03, 0], { falloff: 0.15 })]
    const project = await puppetWith([TAKE, ...pushes, push(1.9, [0, 0.05, 0], { falloff: 0.8 })])
    for (const time of steps(0, 2, 47)) {
      const lift = 0.1 * bell(time - 1, 0.5) - 0.03 * bell(time - 1.2, 0.15) + 0.05 * bell(time - 1.9, 0.8)
      expectNear(handAt(project, time), plus(along(time), [0, lift, 0]))
    }
    expect(project.inspect().clips[0].duration).toBeCloseTo(2)
    expect(() => project.run([{ do: 'setLayer', layer: 'Pushes 2', weight: 0 }])).toThrow()
  })

  it('is in scene space, and outlives a change of clean-up', async () => {
    const turned = key('root', 0, { rotation: turnAbout([0, 1, 0], 70) })
    const [pushed, plain] = await Promise.all(
      [[push(1, [0.1, 0, 0])], []].map((more) => puppetWith([TAKE, turned, ...more])),
    )
    for (const project of [pushed, plain]) project.run([{ do: 'cleanUp', take: 'Wave', softenSeconds: 0.2 }])
    expectNear(handAt(pushed, 1), plus(handAt(plain, 1), [0.1, 0, 0]))
    expectNear(handAt(pushed, 0.5), handAt(plain, 0.5))
  })

  it('goes round the seam of a loop, and over a take recorded after an earlier push', async () => {
    const project = await puppetWith([
      TAKE,
      push(1, [0, 1, 0]),
      { ...TAKE, take: 'Again' },
      push(0.1, [0, 0.1, 0], { loop: true }),
    ])
    for (const time of [0, 0.3, 1, 1.9, 2])
      expectNear(
        handAt(project, time),
        plus(along(time), [0, 0.1 * (bell(time - 0.1, 0.4) + bell(time - 2.1, 0.4)), 0]),
      )
  })

  it('says why where it would not show', async () => {
    const project = await puppetWith([TAKE, pin(HAND, 0.5, 1)])
    expect(() => project.run([push(0.7, [0, 1, 0])])).toThrow(/pinned/)
    expect(() => project.run([push(3, [0, 1, 0])])).toThrow(/ends at 2.00 s/)
    expect(() => project.run([push(1, [0, 1, 0], { control: 'leftArm.angle' })])).toThrow(/has no position/)
  })
})

async function studioWith(commands) {
  const project = await openFile('puppet.glb', puppetFile().glb())
  project.run(commands)
  const editor = new Editor(project)
  const studio = { editor, paths: new Paths(editor), onionSkins: new OnionSkins(editor) }
  editor.select({ actor: 'puppet', control: HAND })
  for (const { store } of [studio.paths, studio.onionSkins]) store.setState({ isOn: true })
  const offerAt = (point, handle = null) =>
    pathTool(studio).offerAt({ ray: null, point, metres: 0.03, radians: 0, handle })
  const carry = (point, offset) => {
    const offer = offerAt(point)
    const drag = offer.drag()
    drag.move(plus(offer.point, offset))
    drag.preview()
    return drag
  }
  return { ...studio, project, offerAt, carry }
}

describe('a motion path', () => {
  it('previews a key that is dragged at its own time, and a cancel leaves nothing', async () => {
    const { project, paths, carry, editor } = await studioWith(KEYS)
    const { document } = project
    const shownKey = () => paths.points.filter(({ isKey }) => isKey)[1].position
    editor.transport.seek(0.5)
    const drag = carry(plus(along(1), [0.01, 0, 0]), [0, 0.1, 0])
    expectNear(shownKey(), plus(along(1), [0, 0.1, 0]))
    expect(editor.control(editor.state.selection).position.value[1]).toBeCloseTo(1.25)
    drag.cancel()
    expect(project.document).toBe(document)
    expectNear(shownKey(), along(1))
    carry(along(1), [0, 0.1, 0]).commit()
    expectNear(handAt(project, 1), plus(along(1), [0, 0.1, 0]))
    project.undo()
    expect(project.document).toBe(document)
  })

  it('moves both ends of a closed path together', async () => {
    const { project, carry, editor } = await studioWith([...KEYS, key(HAND, 2, { position: along(0) })])
    editor.transport.seek(1)
    carry(along(0), [0, 0.1, 0]).commit()
    for (const time of [0, 2]) expectNear(handAt(project, time), plus(along(0), [0, 0.1, 0]))
  })

  it('pushes a take, moves a pin, and gives way to a knob', async () => {
    const { project, editor, paths, carry, offerAt } = await studioWith([TAKE, pin(HAND, 1.6, 2)])
    const drag = carry(along(0.71), [0, 0.1, 0])
    const previewed = paths.points
    drag.commit()
    for (const { time, position } of previewed) expectNear(position, handAt(project, time), 1e-5)
    expect(handAt(project, 0.71)[1]).toBeCloseTo(1.3, 3)
    expect(paths.points.filter(({ isKey }) => isKey)).toEqual([])
    editor.transport.seek(2)
    carry(along(1.6), [0, -0.1, 0]).commit()
    for (const time of [1.6, 1.9]) expectNear(handAt(project, time), plus(along(1.6), [0, -0.1, 0]))
    expect(offerAt(along(0.05), { position: along(0) })).toBeNull()
    expect(offerAt(along(0.13), { position: along(0) })).not.toBeNull()
  })

  it('poses only what is new to it, and nothing during a take', async () => {
    const { editor, paths } = await studioWith([take('Long', HAND, [0, 600], along)])
    const posesFor = (act) => {
      act()
      const spy = vi.spyOn(SceneEvaluator.prototype, 'evaluateWithControls')
      expect(paths.points).toHaveLength(121)
      const count = spy.mock.calls.length
      spy.mockRestore()
      return count
    }
    expect(posesFor(() => editor.transport.seek(300))).toBe(121)
    expect(posesFor(() => editor.tick(1))).toBe(0)
    expect(posesFor(() => editor.transport.seek(300.1))).toBe(3)
    expect(posesFor(() => editor.transport.record())).toBe(0)
    expect(posesFor(() => editor.run([key('hips', 1, {})]))).toBe(0)
    expect(posesFor(() => editor.transport.stop())).toBe(121)
  })
})

it('puts onion skins on frames or keys within the clip, posed as it is then', async () => {
  const { editor, onionSkins, project } = await studioWith(KEYS)
  const times = () => onionSkins.shown.skins.map(({ time }) => Math.round(time * 30))
  editor.transport.seek(0.2)
  expect(times()).toEqual([2, 10, 14])
  onionSkins.store.setState({ unit: 'keys' })
  expect(times()).toEqual([0, 30, 60])
  editor.transport.seek(1)
  expect(times()).toEqual([0, 60])
  const { pose } = onionSkins.shown.skins[1]
  expectNear(pose.positionOf(pose.skeleton.names.indexOf('hand.L'), []), project.pose(2).joints['hand.L'].position)
  editor.transport.play()
  expect(onionSkins.shown).toBeNull()
})

it('works out a few poses a frame in a scrub through a long clip, and all of the path where that ends', async () => {
  const { editor, paths } = await studioWith([0, 600].map((time) => key(HAND, time, { position: along(time / 300) })))
  editor.transport.scrub(300)
  const ends = ({ points } = paths) => [points[0].time, points.at(-1).time]
  expect(ends()).toEqual([299.8, 300.2])
  expect(ends()).toEqual([299.6, 300.4])
  editor.transport.seek(400)
  expect(ends()).toEqual([398, 402])
})
