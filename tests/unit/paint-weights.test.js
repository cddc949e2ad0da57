import { encode } from 'fast-png'
import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Editor } from '../../src/editor/editor.ts'
import { Rigging } from '../../src/editor/rigging.ts'
import { Weighting } from '../../src/editor/weighting.ts'
import { open } from '../../src/index.ts'
import { paintTool } from '../../src/interaction/tools/weight-tools.ts'
import { openFile } from '../../src/project/open.ts'
import { boundToAll } from '../../src/rig/bound-to-all.ts'
import { Character } from '../../src/viewport/character.ts'
import { loadMeshes } from '../../src/viewport/load-meshes.ts'
import { WeightView } from '../../src/viewport/weight-view.ts'
import { bone, exportedSkin, farthest, openBars, reopened } from '../support/building.js'
import { validatorErrors } from '../support/gltf-readers.js'
import { paint } from '../support/images.js'
import { apart, legsFile, nearestTo, weightsIn } from '../support/painting.js'
import { key, steps } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'

const THIGH = [0.11, 0.75, 0.1]
const KNEE = [0.11, 0.5, 0.1]
const BEND = key('joint:lower.L', 0, { rotation: turnAbout([1, 0, 0], 90) })
const stroke = (fields) => ({ do: 'paintWeights', joint: 'lower.L', points: [THIGH], radius: 0.08, ...fields })
const weightsOf = async (project) => weightsIn(await project.export('glb'))
const shareOf = ({ on }, joint = 'lower.L') => on[joint] ?? 0
const mostApart = (these, those) => Math.max(...these.map((each, i) => Math.abs(shareOf(each) - shareOf(those[i]))))

async function painted(commands, mesh) {
  const project = await open('legs.glb', legsFile(mesh).glb())
  project.run(commands)
  return weightsOf(project)
}

describe('paintWeights', () => {
  test('adds its strength at the middle and nothing past its radius, and is saved, exported and undone', async () => {
    const project = await open('legs.glb', legsFile().glb())
    const before = await weightsOf(project)
    project.run([stroke({ strength: 0.25 })])
    const after = await weightsOf(await reopened(project))
    expect(nearestTo(after, THIGH).on).toEqual({ 'lower.L': 0.25, 'upper.L': 0.75 })
    for (const [vertex, { at, on }] of after.entries()) {
      expect(Object.values(on).reduce((sum, share) => sum + share)).toBeCloseTo(1, 5)
      if (apart(at, THIGH) > 0.08) expect(on).toEqual(before[vertex].on)
      else if (apart(at, THIGH) < 0.07) expect(on['lower.L']).toBeGreaterThan(0)
    }
    expect(await validatorErrors(await project.export('glb'))).toEqual([])
    project.undo()
    expect(await weightsOf(project)).toEqual(before)
  })

  test('keeps to its own leg unless it goes through, and never parts a seam', async () => {
    const between = { points: [[0.012, 0.75, 0]], radius: 0.3 }
    const after = await painted([stroke(between), stroke({ ...between, mode: 'smooth' })])
    expect(after.filter((each) => each.at[0] < 0 && shareOf(each) > 0)).toEqual([])
    expect(shareOf(nearestTo(after, [0.21, 0.75, 0]))).toBeGreaterThan(0.1)
    const seam = after.filter(({ at }) => apart(at, [0.21, at[1], 0]) < 1e-6)
    for (const { at, on } of seam) expect(nearestTo(seam, at).on).toEqual(on)
    expect(shareOf(nearestTo(await painted([stroke({ ...between, through: true })]), [-0.01, 0.75, 0]))).toBe(1)
  })

  test('gives the same stroke however often it is sampled, and however it lingers', async () => {
    const along = (ys) => painted([stroke({ strength: 0.5, points: ys.map((y) => [0.11, y, 0.1]) })])
    const swift = await along([0.6, 0.9])
    expect(shareOf(nearestTo(swift, THIGH))).toBe(0.5)
    const trembling = steps(0.6, 0.9, 100).flatMap((y) => [y, Math.max(y - 0.004, 0.6), y])
    expect(mostApart(swift, await along(trembling))).toBeLessThan(0.01)
  })

  test('paints the nearest corner of a triangle that is larger than the brush', async () => {
    const after = await painted([stroke({ points: [[0.11, 0.9, 0.1]], radius: 0.01 })], { sides: 4, rings: 2 })
    const changed = after.filter((each) => each.at[1] > 0.4 && shareOf(each) > 0)
    expect(changed.map(({ at }) => apart(at, [0.11, 1, 0.1]) < 1e-6)).toEqual([true])
  })

  test("hands a lone joint's weight to the nearest along the skin, or else to its kin", async () => {
    const less = await painted([stroke({ joint: 'upper.L', mode: 'subtract', strength: 0.25 })])
    expect(nearestTo(less, THIGH).on).toEqual({ 'upper.L': 0.75, 'lower.L': 0.25 })
    const stray = { joint: 'lower.R', radius: 0.2 }
    const mended = await painted([stroke(stray), stroke({ ...stray, mode: 'subtract' })])
    expect(nearestTo(mended, THIGH).on).toEqual({ 'upper.L': 1 })
    const alone = await painted([stroke({ radius: 5 }), stroke({ mode: 'subtract' })])
    expect(nearestTo(alone, THIGH).on).toEqual({ 'upper.L': 1 })
  })

  test('smooths about as far on a dense mesh as on a coarse one', async () => {
    for (const mesh of [{}, { sides: 48, rings: 120 }]) {
      const after = await painted([stroke({ mode: 'smooth', joint: undefined, points: [KNEE], radius: 0.15 })], mesh)
      const shares = steps(0.45, 0.55, 4).map((y) => shareOf(nearestTo(after, [0.11, y, 0.1])))
      expect(shares).toEqual(shares.toSorted((a, b) => b - a))
      expect(shares[1]).toBeLessThan(0.85)
      expect(shares[3]).toBeGreaterThan(0.1)
    }
  })

  test('lands on the posed skin, and mirrors to the twin joint at rest', async () => {
    const project = await open('legs.glb', legsFile().glb())
    project.run([BEND])
    const shin = (await weightsOf(project)).findIndex(({ at }) => apart(at, [0.11, 0.2, 0.1]) < 1e-6)
    const point = (await exportedSkin(project)).Legs[shin]
    expect(apart(point, [0.11, 0.2, 0.1])).toBeGreaterThan(0.3)
    project.run([stroke({ joint: 'upper.L', points: [point], time: 0, mirror: true })])
    const after = await weightsOf(project)
    expect(after[shin].on).toEqual({ 'upper.L': 1 })
    for (const each of after.filter(({ at }) => at[0] > 0 && apart(at, [0.11, 0.2, 0.1]) < 0.12)) {
      const twin = nearestTo(after, each.at.with(0, -each.at[0]))
      expect(shareOf(twin, 'upper.R')).toBeCloseTo(shareOf(each, 'upper.L'), 4)
    }
  })

  test('lets a fifth joint in, in place of the lightest', async () => {
    const joints = ['base', 'upper.R', 'lower.R']
    const after = await painted([
      ...joints.map((joint) => stroke({ joint, strength: 0.3 })),
      stroke({ strength: 0.05 }),
    ])
    expect(Object.keys(nearestTo(after, THIGH).on).sort()).toEqual(['lower.L', 'lower.R', 'upper.L', 'upper.R'])
  })

  test('skins a part that rode on one joint', async () => {
    const project = await openBars({ Arm: [0, 0.5, 1] })
    project.run([
      bone('a', [0, 0.05, 0]),
      bone('b', [0.5, 0.05, 0], 'a'),
      { do: 'attachPart', part: 'Arm', joint: 'a' },
    ])
    project.run([stroke({ joint: 'b', points: [[1, 0.05, 0]], radius: 0.4 })])
    expect((await weightsOf(project)).map(({ on }) => Object.keys(on).join()).join('')).toBe('aaaaaaaabbbb')
  })

  test('paints a flat image that was skinned to drawn joints', async () => {
    const project = await open('strip.png', encode(paint(300, 100, () => [200, 90, 40, 255])))
    const [corners] = Object.values(await exportedSkin(project))
    const [right, top] = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])))
    project.run([bone('a', [-0.8 * right, top / 2, 0]), bone('b', [0, top / 2, 0], 'a'), { do: 'autoWeights' }])
    const onA = async () =>
      (await weightsOf(project)).filter(({ at }) => at[0] > 0.7 * right).map((each) => shareOf(each, 'a'))
    expect(Math.max(...(await onA()))).toBeLessThan(0.1)
    project.run([stroke({ joint: 'a', points: [[right, top / 2, 0]], radius: 2 * right })])
    expect(Math.min(...(await onA()))).toBeGreaterThan(0.9)
  })

  test.each([
    [{ points: [[3, 3, 3]] }, /nowhere within 0.08 m/],
    [{ points: [] }, /"points" must be a list of 1 to 1000/],
    [{ joint: undefined }, /name a "joint"/],
    [{ joint: 'tail' }, /tail/],
    [{ radius: 0 }, /"radius"/],
    [{ strength: 2 }, /"strength"/],
  ])('refuses %j', (fields, message) => expect(painted([stroke(fields)])).rejects.toThrow(message))
})

describe('the weight tools', () => {
  async function studioOf() {
    const project = await openFile('legs.glb', legsFile().glb())
    project.run([BEND])
    const editor = new Editor(project)
    const rigging = new Rigging(editor)
    const weighting = new Weighting(editor, rigging)
    rigging.setTool('paint')
    rigging.selectJoint('legs', 'lower.L')
    return { project, editor, rigging, weighting }
  }

  test('draw a stroke as it will be stored, and take back one that is cancelled', async () => {
    const studio = await studioOf()
    const { project, editor, weighting } = studio
    const { document, assets } = project
    const { model, slotOfNode } = boundToAll(assets.modelOf(document.actors[0]))
    const loaded = await loadMeshes(assets.bytes(document.actors[0].model), model)
    const character = new Character(model, (node) => loaded[node])
    const view = new WeightView(character, model, slotOfNode)
    character.show(editor.evaluators[0].pose)
    character.group.updateMatrixWorld()
    const [{ mesh }] = character.drawn
    const drawn = () => {
      view.showStroke(weighting.live?.stroke ?? null)
      const place = (_, vertex) =>
        mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray()
      return Array.from({ length: mesh.geometry.attributes.position.count }, place)
    }
    const dragDown = () => {
      const reach = { point: THIGH, metres: 0.05, ray: null, handle: null }
      const drag = paintTool(studio).offerAt(reach).drag()
      drag.move([0.11, 0.6, 0.1], [0, 0, 0, 1], reach)
      return drag
    }
    const before = drawn()
    const cancelled = dragDown()
    const during = drawn()
    expect(farthest(during, before)).toBeGreaterThan(0.1)
    cancelled.cancel()
    expect([drawn(), project.document]).toEqual([before, document])
    dragDown().commit()
    expect(farthest((await exportedSkin(project)).Legs, during)).toBeLessThan(1e-4)
    editor.undo()
    expect(project.document).toBe(document)
  })

  test('leave a knob to a pointer that is right on it, and paint beside it', async () => {
    const studio = await studioOf()
    const { editor, weighting } = studio
    const handle = { ref: { actor: 'legs', control: 'joint:base' }, position: [0.11, 0.75, 0.08], isOnJoint: true }
    const offerAt = (point) => paintTool(studio).offerAt({ point, metres: 0.1, ray: null, handle })
    const pointedAt = (y) => {
      const ray = { origin: [0.11, y, 2], direction: [0, 0, -1] }
      return paintTool(studio).offerAt({ point: null, metres: 0, ray, handle })
    }
    expect([offerAt(handle.position), pointedAt(0.755)]).toEqual([null, null])
    for (const offer of [offerAt([0.11, 0.75, 0.11]), pointedAt(0.78)]) expect(offer.drag).toBeTypeOf('function')
    weighting.setMode('rest')
    offerAt(handle.position).click()
    expect(weighting.joint.name).toBe('base')
    editor.select(null)
    offerAt([0.11, 0.2, 0.1]).click()
    expect(weighting.joint.name).toBe('lower.L')
  })

  test('give a typed weight exactly, to every vertex in the place', async () => {
    const { project, editor, weighting } = await studioOf()
    const onSeam = ({ at }) => apart(at, [0.21, 0.75, 0]) < 1e-6
    const [actor] = project.document.actors
    weighting.pickVertex(actor, (await weightsOf(project)).findIndex(onSeam))
    const type = (joint, share) => weighting.setShare(editor.evaluators[0].pose.skeleton.names.indexOf(joint), share)
    type('upper.L', 0.75)
    type('base', 0.5)
    type('base', 7)
    const seam = async () => (await weightsOf(project)).filter(onSeam).map(({ on }) => on)
    expect(await seam()).toEqual(Array(2).fill({ base: 0.5, 'upper.L': 0.375, 'lower.L': 0.125 }))
    type('upper.R', 0.25)
    type('lower.R', 0.03125)
    expect((await seam())[0]['lower.R']).toBeCloseTo(0.03125, 6)
    expect((await seam())[0]).not.toHaveProperty(['lower.L'])
  })

  test('keep their joint while the rig is posed or the mode changes, and put the view back', async () => {
    const { editor, rigging, weighting } = await studioOf()
    editor.select({ actor: 'legs', control: 'root' })
    weighting.setMode('rest')
    const shown = () => [editor.state.showsJoints, weighting.state.showsHeat]
    expect([editor.state.tool, weighting.joint.name, ...shown()]).toEqual(['paint', 'lower.L', true, true])
    rigging.setTool('select')
    expect(shown()).toEqual([false, false])
  })
})
