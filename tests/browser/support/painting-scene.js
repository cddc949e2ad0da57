// A fault is painted out of a bent leg and one vertex is typed, whichever device does it.
import { apart, legsFile, weightsIn } from '../../support/painting.js'
import { turnAbout } from '../../support/skeletons.js'
import { expect } from './studio.js'

export const PAINTING = 'weights are painted on a posed mesh as one mirrored step, and a vertex is typed'

export async function openLegs(page) {
  await page.evaluate((bytes) => window.bunraku.open('legs.glb', bytes), legsFile().glb())
}

/** `skin` strokes and taps the front of the left thigh, at shares of the way from hip to knee. */
export async function paintingScene(ui, skin) {
  const weights = async () =>
    weightsIn(Uint8Array.from(await ui.page.evaluate(async () => [...(await window.bunraku.project.export('glb'))])))
  const paintedOn = (vertices, joint) => vertices.filter(({ at, on }) => at[1] > 0.55 && on[joint] > 0)
  await ui.run({ do: 'key', control: 'joint:lower.L', time: 0, rotation: turnAbout([1, 0, 0], 60) })
  const before = await weights()
  await ui.open('Weights')
  await ui.press('paintWeights', 'brushMirror')
  await ui.touch('joint:lower.L')
  await skin.stroke(0.3, 0.7)
  const after = await weights()
  const [left, right] = [paintedOn(after, 'lower.L'), paintedOn(after, 'lower.R')]
  expect(left.filter(({ on }) => Math.abs(on['lower.L'] - 0.5) < 0.01).length).toBeGreaterThan(4)
  expect(left.filter(({ at }) => at[0] < 0)).toEqual([])
  expect(right.length).toBe(left.length)
  await ui.transport('undo')
  expect(await weights()).toEqual(before)

  await ui.press('vertexTool')
  await skin.tap(0.5)
  await ui.type('weight lower.L', '0.25')
  const typed = paintedOn(await weights(), 'lower.L')
  expect(typed.map(({ on }) => on)).toEqual([{ 'upper.L': 0.75, 'lower.L': 0.25 }])
  expect(apart(typed[0].at, [0.11, 0.75, 0.1])).toBeLessThan(0.1)
  await ui.press('paintWeights', 'brushMirror')
}

export async function alongThigh(locate, share) {
  const [hip, knee] = [await locate({ joint: 'upper.L' }), await locate({ joint: 'lower.L' })]
  return { point: hip.map((value, axis) => value + share * (knee[axis] - value)), length: apart(hip, knee) }
}
