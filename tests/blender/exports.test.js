// Blender shares no code with the writers. Joints are held to the project's poses, and vertices to three's skinning.
import { Matrix4 } from 'three'
import { beforeAll, describe, expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { ARMS } from '../support/export-rigs.js'
import { turnAboutZ } from '../support/gltf-files.js'
import { distance, loadInThree } from '../support/gltf-readers.js'
import { key, openPuppet, plus, vector } from '../support/puppets.js'
import { turnAbout } from '../support/skeletons.js'
import { playInBlender } from './blender.js'

const FPS = 30
const FRAME_TIMES = [0, 7, 16, 23, 30].map((frame) => frame / FPS)
const TIMES = [...FRAME_TIMES, 0.012, 0.21, 0.525, 0.845]
/** The default tolerance, and a tenth more for Blender's single precision. */
const MOST_METRES = 0.0011
const FORMATS = ['fbx', 'glb', 'bvh']
const PUPPET = 'a posed biped in centimetres, with two clips'

async function posedPuppet() {
  const project = await openPuppet({ sway: true, scale: [100, 100, 100] })
  project.run([{ do: 'newClip', name: 'Move' }])
  const { root, 'leftArm.target': hand } = project.pose(0).controls
  project.run([
    key('leftArm.target', 0, { position: [...hand.position] }),
    key('leftArm.target', 1, { position: plus(hand.position, [-0.3, 0.2, 0.3]) }),
    key('root', 0, { position: [...root.position], rotation: turnAbout([0, 1, 0], 0) }),
    key('root', 1, { position: plus(root.position, [0.3, 0, 0.8]), rotation: turnAbout([0, 1, 0], 170) }),
  ])
  return project
}

const ZERO = [0, 0, 0]
/** Each leaves alone what the others move. Blender would play the first two wrongly as they are written. */
const MORE_CLIPS = {
  Swing: [{ node: 1, path: 'rotation', times: [0, 1], values: [turnAboutZ(0), turnAboutZ(-120)] }],
  Hop: [
    {
      node: 0,
      path: 'translation',
      interpolation: 'CUBICSPLINE',
      times: [0, 1],
      values: [ZERO, ZERO, [0, 2, 0], [0, -2, 0], [1, 0, 0], ZERO],
    },
  ],
  Slide: [{ node: 2, path: 'translation', times: [0, 1], values: [0, 1, 0, 0.4, 1, 0] }],
}

function armFile(rig, format) {
  const file = ARMS[rig]()
  if (format === 'glb') for (const [name, tracks] of Object.entries(MORE_CLIPS)) file.animate(name, tracks)
  return file.glb()
}

async function fileOf(rig, format) {
  const given = rig in ARMS && armFile(rig, format)
  const project = await (given ? open('arm.glb', given) : posedPuppet())
  const clips = format === 'bvh' ? ['Move'] : project.inspect().clips.map(({ name }) => name)
  const bytes = await project.export(format, { fps: FPS, clips })
  const fileToScene = new Matrix4().fromArray(project.inspect().actors[0].matrix)
  const inScene = (point) => vector(point).applyMatrix4(fileToScene).toArray()
  const three = await loadInThree(given || (await project.export('glb', { fps: FPS, tolerance: 0.00005 })))
  const meshes = [...three.nodes.keys()].filter((node) => three.nodes[node].isMesh && format !== 'bvh')
  const shots = clips.flatMap((clip) =>
    (format === 'bvh' ? FRAME_TIMES : TIMES).map((time) => {
      project.run([{ do: 'useClip', name: clip }])
      three.play(clip, time)
      const vertices = meshes.flatMap((node) => [0, 1, 2].map((vertex) => inScene(three.vertexOf(node, vertex))))
      return { clip: format === 'bvh' ? null : clip, time, joints: project.pose(time).joints, vertices }
    }),
  )
  return { rig, format, bytes, shots, place: format === 'glb' ? inScene : (point) => point }
}

const files = []
const fileFor = (rig, format) => files.find((file) => file.rig === rig && file.format === format)
const rigs = [PUPPET, ...Object.keys(ARMS)]

beforeAll(async () => {
  for (const rig of rigs) for (const format of FORMATS) files.push(await fileOf(rig, format))
  for (const [i, read] of playInBlender(files).entries()) files[i].read = read
})

describe.each(FORMATS)('Blender plays the %s of', (format) => {
  test.each(rigs)('%s', (rig) => {
    const { shots, read, place } = fileFor(rig, format)
    expect(read.error).toBeUndefined()
    for (const [i, { clip, time, joints, vertices }] of shots.entries()) {
      const shown = read.shots[i]
      for (const [name, { position }] of Object.entries(joints))
        expect(distance(place(shown.joints[name]), position), `${name} in ${clip} at ${time}`).toBeLessThan(MOST_METRES)
      for (const vertex of vertices) {
        const nearest = Math.min(...shown.vertices.map((point) => distance(place(point), vertex)))
        expect(nearest, `a vertex in ${clip} at ${time}`).toBeLessThan(MOST_METRES)
      }
    }
  })
})

test('an FBX brings its frame rate, materials, images, UVs and blend shapes', () => {
  const { fps, imageSizes, meshes } = fileFor('a rigid part, a texture and a morph', 'fbx').read
  expect(fps).toBe(FPS)
  expect(imageSizes).toEqual([[4, 2]])
  expect(Object.keys(meshes).sort()).toEqual(['Body', '盾_mesh'])
  expect(meshes.Body).toMatchObject({ materials: ['Cloth'], shapes: ['bulge'] })
  expect(meshes.Body.uvs.flat()).toEqual([0, 1, 1, 0.75, 0.5, 0])
})
