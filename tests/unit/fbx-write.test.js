import { Euler, MathUtils, Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readBinaryRecords } from '../../src/formats/fbx/read-binary.ts'
import { open } from '../../src/index.ts'
import { ARMS } from '../support/export-rigs.js'
import { BEND, skinnedArm } from '../support/gltf-files.js'
import { steps, vector } from '../support/puppets.js'

const TICKS_PER_SECOND = 46186158000
const named = (records, name) => records.filter((record) => record.name === name)
const valueIn = ({ children }, name) => named(children, name)[0].values[0]

function sectionsOf(bytes) {
  return Object.fromEntries(readBinaryRecords(bytes).map(({ name, children }) => [name, children]))
}

/** Plays the first take as Autodesk's reader does, with straight lines between angles. Gives a matrix in centimetres. */
function playerOf(bytes) {
  const { Objects, Connections } = sectionsOf(bytes)
  const byId = new Map(Objects.map((object) => [object.values[0], object]))
  const inputOf = (object, property) =>
    byId.get(Connections.find(({ values }) => values[2] === object?.values[0] && values[3] === property)?.values[1])
  const valueAt = (curve, time) => {
    const [times, values] = [valueIn(curve, 'KeyTime'), valueIn(curve, 'KeyValueFloat')]
    const next = Math.max(
      times.findIndex((ticks) => ticks >= time * TICKS_PER_SECOND),
      1,
    )
    const share = MathUtils.inverseLerp(times[next - 1], times[next], time * TICKS_PER_SECOND)
    return MathUtils.lerp(values[next - 1], values[next], share)
  }
  const matrixOf = (model, time) => {
    if (!model) return new Matrix4()
    const [move, degrees, scale] = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'].map((property) => {
      const curves = inputOf(model, property)
      if (curves) return [...'XYZ'].map((axis) => valueAt(inputOf(curves, `d|${axis}`), time))
      return named(model.children, 'Properties70')[0]
        .children.find(({ values }) => values[0] === property)
        .values.slice(4)
    })
    const local = new Matrix4().makeRotationFromEuler(new Euler(...degrees.map(MathUtils.degToRad), 'ZYX'))
    const parent = byId.get(Connections.find(({ values }) => values[1] === model.values[0]).values[2])
    return matrixOf(parent, time).multiply(local.scale(vector(scale)).setPosition(...move))
  }
  return (name, time) =>
    matrixOf(
      Objects.find(({ values }) => values[1] === `Model::${name}`),
      time,
    )
}

test.each(Object.keys(ARMS))('Euler curves keep within the reported error, between frames too: %s', async (rig) => {
  const project = await open('arm.glb', ARMS[rig]().glb())
  const { bytes, report } = await project.exportWithReport('fbx', { fps: 30 })
  const [{ worstError }] = report.clips
  expect(worstError).toBeLessThanOrEqual(0.001)
  const play = playerOf(bytes)
  for (const time of steps(0, 1, 211)) {
    const tip = new Vector3().setFromMatrixPosition(play('Tip', time)).divideScalar(100)
    expect(tip.distanceTo(vector(project.pose(time).joints.Tip.position))).toBeLessThan(worstError + 1e-5)
  }
})

test('every take keys every channel that any take moves, from its start to its end', async () => {
  const slide = { node: 1, path: 'translation', times: [0, 2], values: [0, 1, 0, 1, 1, 0] }
  const project = await open('arm.glb', skinnedArm().animate('Bend', [BEND]).animate('Slide', [slide]).glb())
  const { Objects, Takes } = sectionsOf(await project.export('fbx'))
  expect(named(Takes, 'Take').map(({ values }) => values[0])).toEqual(['Bend', 'Slide'])
  const ends = named(Objects, 'AnimationCurve').map((curve) => valueIn(curve, 'KeyTime').at(-1) / TICKS_PER_SECOND)
  expect(ends).toEqual([...Array(6).fill(1), ...Array(6).fill(2)])
})

test("a file has the sections, counts and footer that Autodesk's own have", async () => {
  const project = await open('arm.glb', ARMS['a rigid part, a texture and a morph']().glb())
  const bytes = await project.export('fbx')
  const sections = sectionsOf(bytes)
  expect(Object.keys(sections).join(' ')).toBe(
    'FBXHeaderExtension FileId CreationTime Creator GlobalSettings Documents References Definitions Objects Connections Takes',
  )
  for (const type of named(sections.Definitions, 'ObjectType').slice(1))
    expect(valueIn(type, 'Count')).toBe(named(sections.Objects, type.values[0]).length)
  expect(named(sections.Definitions, 'Count')[0].values[0]).toBe(sections.Objects.length + 1)
  expect(bytes.length % 16).toBe(0)
  expect(Buffer.from(bytes).readUint32LE(bytes.length - 140)).toBe(7400)
})

test('the animation alone has the skeleton and no mesh', async () => {
  const project = await open('arm.glb', ARMS['a rigid part, a texture and a morph']().glb())
  const { Objects } = sectionsOf(await project.export('fbx', { contents: 'animation' }))
  expect(Objects.filter(({ name }) => ['Geometry', 'Material', 'Video'].includes(name))).toEqual([])
  const bones = named(Objects, 'Model').filter(({ values }) => values[2] === 'LimbNode')
  expect(bones.map(({ values }) => values[1])).toEqual(['Model::Upper', 'Model::Lower', 'Model::Tip'])
})
