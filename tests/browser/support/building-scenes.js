// Rigging from nothing, whichever device does it. Places are in the scene.
import { encode } from 'fast-png'
import { open } from '../../../src/index.ts'
import { exportedSkin, meshFile } from '../../support/building.js'
import { ARM_OUT, placeOfPixel, puppetLayers } from '../../support/cut-out-puppet.js'
import { paint } from '../../support/images.js'
import { ball, merged, tube } from '../../support/meshes.js'
import { apart } from './desk.js'
import { expect } from './studio.js'

const pngFile = ([name, bytes]) => ({ name, mimeType: 'image/png', buffer: Buffer.from(bytes) })

/** Half a metre by a fifth, with its corners cut off, so many pixels along a wide canvas. */
function strip(name, colour, left = 0) {
  const isInside = (x, y) => x >= 0 && x < 300 && Math.min(x, 299 - x) + Math.min(y, 119 - y) > 30
  return pngFile([name, encode(paint(960, 120, (x, y) => (isInside(x - left, y) ? colour : null)))])
}

function bareFigure() {
  const sides = [1, -1].flatMap((side) => [
    tube([0.1 * side, 0.95, 0], [0.13 * side, 0, 0], 0.07, { rings: 16 }),
    tube([0.1 * side, 1.42, 0], [0.75 * side, 1.05, 0], 0.05, { rings: 16 }),
  ])
  return meshFile(
    merged(
      tube([0, 0.9, 0], [0, 1.5, 0], 0.16),
      tube([0, 1.45, 0], [0, 1.6, 0], 0.05),
      ball([0, 1.68, 0], 0.11),
      ...sides,
    ),
  )
}

/** The project as the page saves it, for a reader outside the page. */
async function savedBy({ page }) {
  return open('saved.bunraku', await page.evaluate(() => window.bunraku.project.export('bunraku')))
}

const middleOf = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length)

export const BUILDING_SCENES = {
  async 'the layers of a drawing are rigged in one press, and wave'(ui) {
    await ui.openFiles(Object.entries(puppetLayers()).map(pngFile))
    await ui.mode('rest')
    await ui.open('Build')
    await ui.press('fit biped')
    await expect.poll(async () => (await ui.inspect()).actors[0].body, { timeout: 60_000 }).toBe('biped')
    await ui.picture('puppet')

    await ui.mode('pose')
    const [rest, raised] = [placeOfPixel(ARM_OUT.wrist), [0.22, 0.73, 0]]
    await ui.carry(rest, raised)
    const elbowHeight = async () => (await ui.poseAt(0)).joints.LeftLowerArm.position[1]
    await ui.pressBesideLimb()
    expect(await elbowHeight(), 'Flip puts the elbow on top').toBeGreaterThan(0.68)
    await ui.transport('undo')
    expect(await elbowHeight()).toBeLessThan(0.62)
    await ui.picture('puppet waving')
    const skin = await exportedSkin(await savedBy(ui))
    expect(apart(middleOf(skin.手), raised)).toBeLessThan(0.06)
    expect(middleOf(skin.手)[1], 'the hand points up, as its forearm does').toBeGreaterThan(raised[1])
    expect(apart(middleOf(skin['Body copy 2']), placeOfPixel([280, 290]))).toBeLessThan(0.02)
  },

  async 'three images are rigged as an arm, and animated'(ui) {
    await ui.openFiles([
      strip('1 upper.png', [220, 90, 70, 255]),
      strip('2 lower.png', [240, 190, 80, 255], 330),
      strip('3 hand.png', [90, 170, 230, 255], 660),
    ])
    await ui.mode('rest')
    await ui.transport('boneTool')
    const joints = [-0.78, -0.28, 0.28].map((x) => [x, 0.1, 0])
    for (const place of joints) await ui.tap(place)
    await ui.transport('selectTool')
    const [{ joints: drawn }] = (await ui.inspect()).actors
    expect(drawn.map(({ parent }) => parent)).toEqual([null, 'Bone', 'Bone 2'])
    const rest = await ui.poseAt(0)
    for (const [i, { name }] of drawn.entries()) expect(apart(rest.joints[name].position, joints[i])).toBeLessThan(0.02)

    // One part is dropped on its joint, one is cut and pasted, and one is told where it rides.
    await ui.carry([-0.5, 0.1, 0.001], joints[0])
    await ui.tap([0, 0.1, 0.003])
    await ui.open('Build')
    await ui.press('cutPart')
    await ui.touch('joint:Bone 2')
    await ui.press('pastePart')
    await ui.tap([0.6, 0.1, 0.005])
    await ui.press('attachPart')
    await ui.touch('joint:Bone 3')
    await ui.touch('joint:Bone')
    await ui.picture('arm')
    await ui.press('addIk')
    const [{ name: chain }] = (await ui.inspect()).actors[0].chains

    await ui.mode('pose')
    await ui.run({ do: 'key', control: `${chain}.target`, time: 0 })
    await ui.seek(1)
    await ui.carry(rest.joints['Bone 3'].position, [-0.2, 0.7, 0.05])
    await ui.picture('arm posed')
    const project = await savedBy(ui)
    const [before, after] = [await exportedSkin(project, 0), await exportedSkin(project, 1)]
    const [shoulder, elbow, wrist] = drawn.map(({ name }) => project.pose(1).joints[name].position)
    expect(apart(wrist, [-0.2, 0.7, 0])).toBeLessThan(0.06)
    for (const [part, x, joint, at] of [
      ['1 upper', -0.55, shoulder, 0],
      ['2 lower', 0, elbow, 1],
      ['3 hand', 0.55, wrist, 2],
    ]) {
      const [from, to] = [middleOf(before[part]), middleOf(after[part])]
      expect(apart(from, [x, 0.1, 0]), `${part} kept its place`).toBeLessThan(0.02)
      expect(apart(from, to), `${part} moved`).toBeGreaterThan(0.02)
      expect(apart(to, joint), `${part} stayed on its joint`).toBeCloseTo(
        apart(from, rest.joints[drawn[at].name].position),
        3,
      )
      expect(Math.max(...after[part].map(([, , z]) => Math.abs(z))), `${part} stayed flat`).toBeLessThan(0.01)
    }
  },

  async 'a lasso cuts a piece out of an image, and the rest is turned by its knob'(ui) {
    await ui.openFiles([strip('strip.png', [220, 90, 70, 255])])
    await ui.mode('rest')
    await ui.transport('lassoTool')
    await ui.carry([0.1, 0.25, 0], [0.1, 0.02, 0], [0.1, -0.03, 0], [0.28, -0.03, 0], [0.28, 0.25, 0])
    const skin = await exportedSkin(await savedBy(ui))
    const xsOf = (part) => skin[part].map(([x]) => x)
    expect(Math.max(...xsOf('strip'))).toBeCloseTo(0.1, 1)
    expect(Math.min(...xsOf('strip 2'))).toBeCloseTo(0.1, 1)

    // The knob over the rest is pulled round to its right.
    await ui.transport('selectTool')
    await ui.tap([-0.075, 0.1, 0])
    await ui.carry([-0.075, 0.23, 0], [0.1, 0.2, 0], [0.3, 0.1, 0])
    const ys = (await exportedSkin(await savedBy(ui))).strip.map(([, y]) => y)
    expect(Math.max(...ys) - Math.min(...ys)).toBeCloseTo(0.35, 1)
  },

  async 'a bare mesh is given a skeleton, which is nudged, and raises its arm'(ui) {
    await ui.openFiles([{ name: 'bare.glb', mimeType: 'model/gltf-binary', buffer: Buffer.from(bareFigure().glb()) }])
    await ui.mode('rest')
    await ui.open('Build')
    await ui.picture('bare')
    await ui.press('fit biped')
    await expect.poll(async () => (await ui.inspect()).actors[0].body, { timeout: 60_000 }).toBe('biped')

    const kneeOf = async (side) => (await ui.poseAt(0)).joints[`${side}LowerLeg`].position
    const knee = await kneeOf('Left')
    await ui.carry(knee, [knee[0], knee[1] + 0.08, knee[2]])
    const [left, right] = [await kneeOf('Left'), await kneeOf('Right')]
    expect(left[1] - knee[1]).toBeCloseTo(0.08, 1)
    expect(apart(right, [-left[0], left[1], left[2]])).toBeLessThan(0.005)
    await ui.picture('fitted')

    await ui.mode('pose')
    const { Figure: before } = await exportedSkin(await savedBy(ui))
    await ui.carry((await ui.poseAt(0)).joints.LeftHand.position, [0.5, 1.7, 0])
    await ui.picture('raised')
    const { Figure: after } = await exportedSkin(await savedBy(ui))
    const movesOf = (isIn) => before.flatMap((point, i) => (isIn(point) ? apart(point, after[i]) : []))
    expect(Math.min(...movesOf(([x]) => x > 0.65))).toBeGreaterThan(0.4)
    expect(Math.max(...movesOf(([x, y]) => x < -0.25 || y < 0.9))).toBeLessThan(0.005)
  },
}
