// What is asked of the Chain and Rig panels, whichever device works them.
import { apart } from './desk.js'
import { expect } from './studio.js'

const HAND = 'leftArm.target'

/** The first actor, and where its joints are. */
export async function figureOf(ui) {
  const [actor] = (await ui.inspect()).actors
  const chain = (name) => actor.chains.find((each) => each.name === name)
  const at = async (joint, time = 0) => (await ui.poseAt(time)).joints[joint].position
  const [shoulder, elbow, hand] = chain('leftArm').joints
  const [x, y, z] = await at(shoulder)
  /** Keys the left hand at an offset from its shoulder. */
  const keyHand = (time, [right, up, forward]) =>
    ui.run({ do: 'key', control: HAND, time, position: [x + right, y + up, z + forward] })
  await keyHand(0, [0.25, -0.2, 0.2])
  return { actor, chain, at, shoulder, elbow, hand, keyHand }
}

export const CHAIN_SCENES = {
  async 'the IK weight is previewed, keyed in one step and recorded, and FK keeps the pose'(ui) {
    const { actor, at, hand, keyHand } = await figureOf(ui)
    await keyHand(0.5, [0.2, 0.1, 0.3])
    const [posed, midway] = [await at(hand), await at(hand, 0.25)]
    await ui.open('Chain')
    await ui.press(`chain ${actor.name} leftArm`)
    await ui.slide('chainWeight', -1, async () => {
      expect(apart((await ui.shown()).joints[hand].position, posed)).toBeGreaterThan(0.1)
      expect(await at(hand)).toEqual(posed)
    })
    expect(apart(await at(hand), posed)).toBeGreaterThan(0.1)
    await ui.transport('undo')
    expect(await at(hand)).toEqual(posed)

    await ui.transport('record')
    await ui.slide('chainWeight', -1)
    await ui.transport('record')
    expect(apart(await at(hand, await ui.duration()), posed)).toBeGreaterThan(0.1)
    expect((await ui.poseAt(await ui.duration())).controls['leftArm.weight'].value).toBeLessThan(0.1)
    await ui.transport('undo')

    await ui.press('solve fk')
    expect(apart(await at(hand, 0.5), posed)).toBeLessThan(1e-3)
    await ui.transport('undo')
    await ui.open('Chain', 'Convert')
    await ui.press('convert fk')
    await ui.run({ do: 'deleteKey', control: HAND, time: 0.5 })
    expect(apart(await at(hand, 0.25), midway)).toBeLessThan(5e-3)

    await ui.press('convert ik')
    expect(apart(await at(hand, 0.25), midway)).toBeLessThan(5e-3)
    const lifted = midway.with(1, midway[1] + 0.05)
    await ui.run({ do: 'key', control: HAND, time: 0.25, position: lifted })
    expect(apart(await at(hand, 0.25), lifted)).toBeLessThan(1e-3)
  },

  async 'a leg, a simple chain and a long one are each added by their ends, and reach'(ui) {
    const { chain, at } = await figureOf(ui)
    const [thigh, , foot] = chain('leftLeg').joints
    const [x, y, z] = await at(foot)
    const lifted = [x, y + 0.2, z + 0.1]
    await ui.run({ do: 'removeChain', name: 'leftLeg' })
    await ui.open('Rig', 'Add chain')
    for (const type of ['leg', 'simple', 'long']) {
      await ui.press(`chainType ${type}`, 'addChain')
      await ui.touch(`joint:${thigh}`)
      await ui.touch(`joint:${foot}`)
      const added = (await ui.inspect()).actors[0].chains.at(-1)
      expect([added.type, added.joints[0], added.joints.at(-1)]).toEqual([type, thigh, foot])
      await ui.run({ do: 'key', control: `${added.name}.target`, time: 0, position: lifted })
      expect(apart(await at(foot), lifted)).toBeLessThan(1e-3)
      await ui.run({ do: 'removeChain', name: added.name })
    }
  },

  async "an arm's and a leg's settings change their poses"(ui) {
    const { actor, chain, at, shoulder, elbow, hand, keyHand } = await figureOf(ui)
    const expectMove = async (joint, act) => {
      const before = await at(joint)
      await act()
      expect(apart(await at(joint), before), joint).toBeGreaterThan(0.005)
    }
    await ui.open('Chain')
    await ui.press(`chain ${actor.name} leftArm`)
    await ui.open('Chain', 'Bend')
    await expectMove(elbow, () => ui.press('constraint negative'))
    await keyHand(0, [0.3, 0.35, 0.2])
    await expectMove(hand, () => ui.slide('softness', 1))
    await keyHand(0, [0.5, 0.5, 0.5])
    await ui.open('Chain', 'Arm')
    await expectMove(shoulder, () => ui.type('clavicle', '0'))
    await expectMove(actor.head, () => ui.press('pullsBody'))
    await ui.run({ do: 'key', control: HAND, time: 0, rotation: [0.6, 0, 0, 0.8] })
    const turn = async () => (await ui.poseAt(0)).joints[hand].rotation
    const turned = await turn()
    await ui.press('hand forearm')
    expect(apart(await turn(), turned)).toBeGreaterThan(0.1)

    const foot = chain('leftLeg').joints[2]
    await ui.open('Chain', 'Chains')
    await ui.press(`chain ${actor.name} leftLeg`)
    await ui.open('Chain', 'Pose')
    await expectMove(foot, () => ui.type('chainRoll', '30'))
    await ui.run({ do: 'key', control: 'hips', time: 0, position: [0, 0.6, 0] })
    await ui.run({ do: 'key', control: 'leftLeg.target', time: 0, position: [0.1, -0.1, 0] })
    await ui.open('Chain', 'Bend')
    await expectMove(foot, () => ui.press('chainGround'))
    expect((await at(foot))[1]).toBeGreaterThan(0)
  },

  async 'a bare arm is limited, pulled through, and given a named chain'(ui) {
    const { actor, at, shoulder, elbow, hand } = await figureOf(ui)
    const names = async () => (await ui.inspect()).actors[0].chains.map(({ name }) => name)
    await ui.open('Chain')
    await ui.press(`removeChain ${actor.name} leftArm`)
    const rest = await at(hand)

    await ui.open('Rig')
    await ui.press('showJoints')
    await ui.touch(`joint:${hand}`)
    await ui.press('runIkOn')
    await ui.touch(`joint:${shoulder}`)
    const elbowAtRest = await at(elbow)
    await ui.nudge(`pull:${hand}`)
    expect(apart(await at(elbow), elbowAtRest)).toBeGreaterThan(0.002)
    await ui.transport('undo')
    await ui.press('runIkOff')
    await ui.touch(`pull:${shoulder}`)

    await ui.open('Rig', 'Add chain')
    await ui.press('chainType arm', 'addChain', 'cancelQuestion')
    await ui.type('chainName', 'Up')
    await ui.press('addChain')
    await ui.touch(`joint:${shoulder}`)
    await ui.touch(`joint:${hand}`)
    expect(await names()).toContain('Up')
    const target = [rest[0] - 0.3, rest[1], rest[2] + 0.15]
    await ui.run({ do: 'key', control: 'Up.target', time: 0, position: target })
    const miss = async () => apart(await at(hand), target)
    expect(await miss()).toBeLessThan(1e-3)

    await ui.run({ do: 'solveMode', chain: 'Up', mode: 'fk', time: 0 })
    await ui.touch(`joint:${elbow}`)
    await ui.open('Rig', 'Limits')
    await ui.press('limit cone')
    await ui.type('swingDegrees', '5')
    expect(await miss()).toBeGreaterThan(0.05)
    await ui.press('limit hinge', 'hingeX')
    expect(await miss()).toBeGreaterThan(0.05)
    await ui.press('humanLimits')
    expect(await miss()).toBeLessThan(0.03)
    await ui.press('noLimits')
    expect(await miss()).toBeLessThan(1e-3)

    await ui.open('Rig', 'Joint')
    await ui.press('trunk head')
    expect((await ui.inspect()).actors[0].head).toBe(elbow)
  },
}
