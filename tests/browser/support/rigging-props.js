// What is asked of pins, following and the Scene panel, whichever device works them.
import { apart } from './desk.js'
import { figureOf } from './rigging-chains.js'
import { expect } from './studio.js'

const HAND = 'leftArm.target'

/** A pose is the first actor's alone, so its idle look target is lent to the prop and taken back. */
async function placeOf(ui, actor, time) {
  await ui.run({ do: 'follow', control: 'look', object: { actor } })
  const { position } = (await ui.poseAt(time)).controls.look
  await ui.page.evaluate(() => window.bunraku.project.undo())
  return position
}

export const PROP_SCENES = {
  async 'a box is added, sized, named, given a home and removed'(ui) {
    const { actor } = await figureOf(ui)
    await ui.open('Scene')
    await ui.press('add box')
    await ui.open('Scene', 'Selected')
    await ui.type('sizeY', '1')
    await ui.type('actorName', 'B')
    expect((await placeOf(ui, 'B', 0))[1]).toBeCloseTo(0.5, 3)
    await ui.nudge('root', 'B')
    const home = await placeOf(ui, 'B', 0)
    await ui.press('makeHome')
    const { clip } = await ui.inspect()
    await ui.run({ do: 'newClip', name: 'Other' })
    expect(apart(await placeOf(ui, 'B', 0), home)).toBeLessThan(1e-6)
    await ui.run({ do: 'useClip', name: clip })

    await ui.open('Scene', 'Objects')
    await ui.press('removeActor B')
    expect((await ui.inspect()).actors.map(({ name }) => name)).toEqual([actor.name])
  },

  async 'a pinned hand stays while the body moves, and follows a new point that the head looks at'(ui) {
    const { actor, at, hand } = await figureOf(ui)
    await ui.run(...[0, 1].map((time) => ({ do: 'key', control: 'root', time, position: [0, time * 0.1, 0] })))
    const place = await at(hand)
    await ui.touch(HAND)
    await ui.open('Control', 'Pin')
    await ui.press('pinHere')
    expect(apart(await at(hand, 1), place)).toBeLessThan(1e-3)
    await ui.type('pinTo', '.5')
    expect(apart(await at(hand, 1), place)).toBeGreaterThan(0.09)
    await ui.press('removePin', 'pinToObject')
    await ui.touch('leftLeg.target')
    expect((await at(hand, 1))[1]).toBeCloseTo(place[1] + 0.1, 3)
    await ui.press('removePin')

    await ui.open('Control', 'Follow')
    await ui.press('newPoint')
    const point = (await ui.inspect()).actors[1].name
    const moved = [place[0] - 0.05, place[1] + 0.1, place[2]]
    await ui.run({ do: 'key', actor: point, control: 'root', time: 0, position: moved })
    expect(apart(await at(hand, 1), moved)).toBeLessThan(1e-3)
    await ui.touch('head')
    await ui.open('Control', 'Look')
    const turn = async () => (await ui.poseAt(0)).joints[actor.head].rotation
    const ahead = await turn()
    await ui.press('follow')
    await ui.touch('root', point)
    expect(apart(await turn(), ahead)).toBeGreaterThan(0.1)
    await ui.slide('lookWeight', -1)
    expect(apart(await turn(), ahead)).toBeLessThan(1e-3)
  },

  async 'a foot rests on a ramp only while that is ground, and a hand follows it until told to stop'(ui) {
    const { chain, at, hand } = await figureOf(ui)
    const [foot, place] = [chain('leftLeg').joints[2], await at(hand)]
    await ui.open('Scene')
    await ui.press('add ramp')
    await ui.run(
      { do: 'setChain', chain: 'leftLeg', ground: true },
      { do: 'key', control: 'leftLeg.target', time: 0, position: await at(foot) },
      { do: 'key', actor: 'Ramp', control: 'root', time: 0, position: [0.3, 0.09, 0] },
    )
    const [, raised] = await at(foot)
    await ui.open('Scene', 'Selected')
    await ui.press('actorGround')
    expect(raised - (await at(foot))[1]).toBeGreaterThan(0.04)

    await ui.run({ do: 'key', actor: 'Ramp', control: 'root', time: 1, position: [0.3, 0.19, 0] })
    await ui.touch(HAND)
    await ui.open('Control', 'Follow')
    await ui.press('followFromHere')
    await ui.touch('root', 'Ramp')
    expect((await at(hand, 1))[1]).toBeCloseTo(place[1] + 0.1, 3)
    await ui.press('stopFollowing')
    expect(apart(await at(hand, 1), place)).toBeLessThan(1e-3)
  },
}
