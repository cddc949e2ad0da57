// What is asked of the inspector when a rig is put right by hand, whichever device works it.
import { expect } from './studio.js'

export const BODY_SCENES = {
  async 'a joint gets an IK constraint and a controller, and its limb is mapped again by pointing'(ui) {
    const actorNow = async () => (await ui.inspect()).actors[0]
    const chainNow = async (name) => (await actorNow()).chains.find((chain) => chain.name === name)
    const { joints } = await chainNow('leftLeg')
    const [thigh, shin] = joints
    await ui.run({ do: 'removeChain', name: 'leftLeg' })
    await ui.open('Rig')
    // The headset's tests share a page, on which joints may be shown already.
    if (!(await ui.locate({ control: `joint:${thigh}` }))) await ui.press('showJoints')
    await ui.touch(`joint:${thigh}`)
    await ui.press('addConstraint')
    expect(await chainNow('Leg')).toMatchObject({ type: 'leg', joints })

    await ui.open('Chain', 'Joints')
    await ui.press('retypeChain long', 'list last', `listedJoint ${shin}`)
    expect(await chainNow('Leg')).toMatchObject({ type: 'long', joints: [thigh, shin] })

    await ui.open('Rig', 'Controller')
    await ui.press('addController', 'controllerShape cube', 'controllerColour Pink')
    await ui.type('controllerName', 'knee')
    const [controller] = (await actorNow()).controllers
    expect(controller).toMatchObject({ control: 'Leg.target', shape: 'cube', colour: '#f08cf0' })
    expect(controller.name.toLowerCase()).toBe('knee')
    const before = (await ui.poseAt(0)).joints[shin].position
    await ui.nudge(controller.name)
    expect((await ui.poseAt(0)).controls[controller.name].position[1]).toBeGreaterThan(before[1] + 0.01)

    await ui.open('Rig', 'Body')
    await ui.showInList('Map', 'map', 1)
    await ui.press('map leftLeg')
    for (const joint of joints) await ui.touch(`joint:${joint}`)
    expect(await chainNow('leftLeg')).toMatchObject({ type: 'leg', joints })
    expect([await chainNow('Leg'), (await actorNow()).controllers]).toEqual([undefined, []])
  },
}
