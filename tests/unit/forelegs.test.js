import { expect, test } from 'vitest'
import { expectNear, key, openPuppet } from '../support/puppets.js'
import { addChain, placeOf } from '../support/scenes.js'
import { dog } from '../support/skeletons.js'

/** A dog whose forelegs have their elbows so many metres ahead of a straight line, with legs that end at `end`. */
async function openDog(elbowAhead, end) {
  const aheadOf = (name) => (name.startsWith('frontLower') ? elbowAhead : 0)
  const figure = dog().map((joint) =>
    joint.name.startsWith('front') ? { ...joint, at: joint.at.with(2, 0.3 + aheadOf(joint.name)) } : joint,
  )
  const project = await openPuppet({ figure })
  project.run([
    ...project.inspect().actors[0].chains.map(({ name }) => ({ do: 'removeChain', name })),
    { do: 'setRig', body: 'quadruped' },
    ...['front', 'hind'].map((part) => addChain(part, 'leg', `${part}Upper.L`, `${part}${end}.L`)),
  ])
  return project
}

/** How far ahead of the leg's top its inner joints are, once its end is lifted straight up. */
function aheadWhenLifted(project, part, end) {
  const [x, y, z] = placeOf(project, `${part}Upper.L`)
  project.run([key(`${part}.target`, 0, { position: [x, y - 0.3, z] })])
  expectNear(placeOf(project, `${part}${end}.L`), [x, y - 0.3, z])
  return ['Lower', 'Ankle'].map((joint) => placeOf(project, `${part}${joint}.L`)[2] - z)
}

test.each([
  [0, -1],
  [-0.025, -1],
  [0.025, 1],
])('a foreleg that rests %s m ahead of straight bends to the side %s, and a hind leg forward', async (ahead, side) => {
  const project = await openDog(ahead, 'Ankle')
  expect(side * aheadWhenLifted(project, 'front', 'Ankle')[0]).toBeGreaterThan(0.1)
  expect(aheadWhenLifted(project, 'hind', 'Ankle')[0]).toBeGreaterThan(0.1)
})

test('legs of three bones fold in a zigzag, the foreleg the other way round', async () => {
  const project = await openDog(0, 'Paw')
  expect(aheadWhenLifted(project, 'front', 'Paw').map(Math.sign)).toEqual([-1, 1])
  expect(aheadWhenLifted(project, 'hind', 'Paw').map(Math.sign)).toEqual([1, -1])
})
