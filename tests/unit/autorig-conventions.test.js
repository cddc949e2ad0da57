import { quat, vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import { autoRig } from '../../src/autorig/auto-rig.ts'
import { ANIMAL_KINDS, ANIMALS, animalLandmarks, figureOf, PEOPLE, personLandmarks } from '../support/conventions.js'
import { ADDITIONS, human, modelOf, seededRandom, turnAbout } from '../support/skeletons.js'

const NO_TURN = [0, 0, 0, 1]
const TURNS = [NO_TURN, turnAbout([1, 0, 0], 90), turnAbout([0, 1, 0], 180), turnAbout([0, 1, 0], 90)]
const FINGERS = ['thumb', 'index', 'middle', 'ring', 'little']
const anonymous = (_, node) => `n${node}`
const NAMINGS = { named: undefined, unnamed: anonymous }
const person = (seed = 1) => personLandmarks(seededRandom(100 + seed))

/** `edit` changes the model before it is rigged. `placeOf` is in the figure's own space, for added ends too. */
function rigged(figure, { turn = NO_TURN, edit = (model) => model, ...options } = {}) {
  const { model, names } = modelOf(figure, seededRandom(1), { turn, ...options })
  const found = autoRig(edit(model, names))
  const added = (node) => found.addedEnds[node - names.length]
  return {
    ...found,
    nameOf: (node) => names[node] ?? added(node)?.name,
    chain: (name) => found.rig.chains.find((chain) => chain.name === name),
    placeOf: (node) =>
      figure.find(({ name }) => name === names[node])?.at ??
      vec3.transformQuat([], added(node).positionInFile, quat.conjugate([], turn)),
    isAsBuilt: Math.abs(quat.multiply([], found.fileToScene.rotation, turn)[3]) > 0.9999,
  }
}

function expectAt({ placeOf, nameOf }, nodes, places, metres) {
  expect(nodes).toHaveLength(places.length)
  for (const [i, node] of nodes.entries())
    expect(vec3.distance(placeOf(node), places[i]), nameOf(node)).toBeLessThan(metres)
}

describe.each(Object.entries(NAMINGS))('%s', (_, rename) => {
  test.each(Object.entries(PEOPLE))('a person rigged as %s', (name, convention) => {
    const hasEnds = !name.includes('two bones')
    for (let seed = 0; seed < 8; seed++) {
      const landmarks = person(seed)
      const turn = hasEnds ? TURNS[seed % 4] : NO_TURN
      const found = rigged(figureOf(convention, landmarks), { rename, turn, hasSkin: convention.hasSkin })
      expect([found.rig.body, found.isAsBuilt, found.fileToScene.scale]).toEqual(['biped', true, 1])
      expect(found.nameOf(found.rig.head)).toMatch(/head$|^頭$/i)
      expect(found.chain('tail') && found.nameOf(found.chain('tail').joints[1])).toBe(convention.tail)
      expect(found.warnings).toHaveLength(found.addedEnds.length > 0 ? 1 : 0)
      expect(found.chain('leftLeg').carried.map(found.nameOf)).toEqual(convention.carried ?? [])
      for (const [side, suffix] of Object.entries({ left: '.L', right: '.R' })) {
        const placesOf = (parts) => parts.map((part) => landmarks[part + suffix])
        const [arm, leg] = [found.chain(`${side}Arm`), found.chain(`${side}Leg`)]
        expectAt(found, arm.joints, placesOf(['upperarm', 'forearm', 'hand']), 0.005)
        expectAt(found, leg.joints, placesOf(['thigh', 'shin', 'foot']), hasEnds ? 0.005 : 0.06)
        if (convention.hasSkin === false) continue
        expect(arm.fingers.map((finger) => finger.name)).toEqual(FINGERS.slice(0, convention.fingers))
        for (const { name, joints } of arm.fingers) {
          const count = convention.fingers === 2 ? joints.length : 3
          expectAt(found, joints, placesOf([1, 2, 3].slice(0, count).map((joint) => name + joint)), 1e-6)
        }
      }
    }
  })

  test.each(Object.entries(ANIMALS))('animals rigged with %s', (_, convention) => {
    for (const [seed, kind] of [...ANIMAL_KINDS, ...ANIMAL_KINDS].entries()) {
      const landmarks = animalLandmarks(kind, seededRandom(100 + seed))
      const found = rigged(figureOf(convention, landmarks), { rename, turn: TURNS[seed % 4] })
      expect([found.rig.body, found.isAsBuilt, found.fileToScene.scale], kind).toEqual(['quadruped', true, 1])
      expect(found.nameOf(found.rig.head)).toMatch(/head$/i)
      expect(found.chain('tail').joints.map(found.nameOf)).toEqual(['Tail1', 'Tail2', 'Tail3'])
      const { front, hoofed = front, hind = ['hip', 'knee', 'hock', 'hindPaw'], slack = 0.001 } = convention
      for (const [side, suffix] of Object.entries({ left: '.L', right: '.R' })) {
        const placesOf = (parts) => parts.map((part) => landmarks[part + suffix])
        const metres = slack * landmarks.hips[1]
        expectAt(found, found.chain(`${side}HindLeg`).joints, placesOf(hind), metres)
        expectAt(
          found,
          found.chain(`${side}FrontLeg`).joints,
          placesOf(/horse|deer/.test(kind) ? hoofed : front),
          metres,
        )
      }
    }
  })
})

test('an animal as tall as a house is given a believable size', () => {
  const horse = figureOf(ANIMALS['every bone'], animalLandmarks('horse', seededRandom(1)))
  expect(rigged(horse, { scale: [3, 3, 3] }).fileToScene.scale).toBe(0.1)
})

describe('a creature of odd build', () => {
  const FOUR_LEGS = 'quadruped leftFrontLeg rightFrontLeg leftHindLeg rightHindLeg'
  const FOUR_LIMBS = 'biped leftArm rightArm leftLeg rightLeg'
  test.each([
    [
      'a raptor',
      `${FOUR_LIMBS} tail`,
      `. Hips@0,1,0 Chest@0,1.1,0.6 Neck@0,1.2,0.8 Head@0,1.5,1 @0,1.45,1.4
      Hips Tail1@0,1,-0.2 Tail2@0,1,-0.6 Tail3@0,1,-1 @0,1,-1.6
      Chest Arm.*@0.15,1,0.62 Forearm.*@0.2,0.75,0.5 Hand.*@0.2,0.65,0.78 @0.2,0.5,0.85
      Hips Thigh.*@0.2,0.95,0 Shin.*@0.22,0.6,0.2 Foot.*@0.22,0.28,-0.12 Toe.*@0.22,0.04,0 @0.22,0,0.2`,
    ],
    [
      'a stubby mascot',
      FOUR_LIMBS,
      `. Hips@0,0.25,0 Chest@0,0.5,0 Head@0,0.85,0 @0,1.6,0
      Chest Arm.*@0.4,0.75,0 Forearm.*@0.62,0.75,-0.01 Hand.*@0.85,0.75,0 @1.05,0.75,0
      Hips Thigh.*@0.22,0.26,0 Shin.*@0.22,0.15,0.01 Foot.*@0.22,0.05,0 @0.22,0,0.15`,
    ],
    [
      'a crocodile',
      `${FOUR_LEGS} tail`,
      `. Hips@0,0.3,-0.5 Chest@0,0.3,0.4 Head@0,0.3,0.8 @0,0.25,1.4
      Hips Tail1@0,0.3,-0.7 Tail2@0,0.25,-1.2 @0,0.1,-2.2
      Chest Arm.*@0.18,0.25,0.45 Forearm.*@0.42,0.24,0.38 Hand.*@0.48,0.04,0.45 @0.52,0,0.58
      Hips Thigh.*@0.18,0.27,-0.5 Shin.*@0.45,0.26,-0.38 Foot.*@0.52,0.04,-0.52 @0.58,0,-0.36`,
    ],
    [
      'a pig that is wider than it is long',
      FOUR_LEGS,
      `. Hips@0,0.4,0 Head@0,0.55,0.25 @0,0.6,0.7
      Hips Arm.*@0.2,0.3,0.15 Forearm.*@0.2,0.16,0.15 Hand.*@0.2,0.04,0.15 @0.2,0,0.17
      Hips Thigh.*@0.2,0.3,-0.15 Shin.*@0.2,0.16,-0.15 Foot.*@0.2,0.04,-0.15 @0.2,0,-0.13`,
    ],
  ])('%s keeps its stance and gets its limbs', (_, expected, lines) => {
    const figure = figureOf({ lines: lines.replaceAll('@', '@origin+') }, { origin: [0, 0, 0] })
    const { rig, nameOf, isAsBuilt } = rigged(figure, { rename: anonymous })
    expect([rig.body, ...rig.chains.map(({ name }) => name)].join(' ')).toBe(expected)
    expect(rig.chains.slice(0, 4).map(({ joints }) => nameOf(joints[0]))).toEqual([
      'Arm.L',
      'Arm.R',
      'Thigh.L',
      'Thigh.R',
    ])
    expect([nameOf(rig.head), isAsBuilt]).toEqual(['Head', true])
  })
})

describe('added ends', () => {
  const figure = figureOf(PEOPLE['a game rig with two bones to a limb'], person())

  test('are numbered after the nodes, hang from the lower joints, and have names of their own', () => {
    const found = rigged(figure, { rename: (name) => (name === 'root' ? 'leftHand' : name) })
    expect(found.rig.chains.map(({ joints }) => joints[2] - figure.length - 1)).toEqual([0, 1, 2, 3])
    expect(found.addedEnds.map(({ name, parent }) => `${found.nameOf(parent)} ${name}`)).toEqual([
      'forearm.L leftHand_2',
      'forearm.R rightHand',
      'shin.L leftFoot',
      'shin.R rightFoot',
    ])
    expect(found.warnings).toEqual([expect.stringMatching(/arms and legs have no end joint.*Rig panel, under Body/)])
  })

  test('pass over a bare joint that lies nowhere near the end of the skin', () => {
    const poles = ['L', 'R'].map((side) => ({ name: `pole.${side}`, parent: `forearm.${side}`, at: [0, 0, 0] }))
    const found = rigged([...figure, ...poles], { rename: anonymous })
    expectAt(found, found.chain('leftArm').joints.slice(2), [person()['hand.L']], 0.005)
  })

  test('lie at a loose foot, though the skin of the shin stops short of it', () => {
    const coarse = figureOf(PEOPLE['Quaternius, with feet under the root'], person()).map((joint) =>
      joint.name.startsWith('LowerLeg') ? { ...joint, skinAt: vec3.lerp([], joint.at, joint.skinAt, 0.3) } : joint,
    )
    const found = rigged(coarse, { rename: anonymous })
    expectAt(found, found.chain('leftLeg').joints.slice(2), [person()['foot.L']], 1e-6)
  })

  test('are guessed from the upper bones where there is no mesh', () => {
    const straight = human().filter(({ name }) => !/^(clavicle|hand|digit)/.test(name))
    const bare = straight.map((joint) => (joint.name.startsWith('upperarm') ? { ...joint, parent: 'chest' } : joint))
    const found = rigged(bare, { hasSkin: false })
    expectAt(found, found.chain('leftArm').joints.slice(2), [human().find(({ name }) => name === 'hand.L').at], 0.03)
  })

  test('carry the fingers that grow from a forearm', () => {
    const handless = human()
      .filter(({ name }) => !name.startsWith('hand'))
      .map((joint) => ({ ...joint, parent: joint.parent?.replace('hand', 'forearm') ?? null }))
    const { chain, nameOf } = rigged(handless, { rename: anonymous })
    expect(chain('leftArm').joints.map(nameOf)).toEqual(['upperarm.L', 'forearm.L', 'leftHand'])
    expect(chain('leftArm').carried.map(nameOf).sort()).toEqual(FINGERS.map((_, i) => `digit${i}_0.L`))
  })
})

describe("a file's own map", () => {
  const figure = ADDITIONS.wings(human())
  const sided = {
    Shoulder: 'wing0',
    UpperArm: 'wing1',
    LowerArm: 'wing2',
    Hand: 'wing3',
    UpperLeg: 'thigh',
    LowerLeg: 'shin',
    Foot: 'foot',
  }
  const mapped = (parts) => (model, names) => {
    const entries = Object.entries(parts).flatMap(([part, name]) => [
      [`left${part}`, names.indexOf(`${name}.L`)],
      [`right${part}`, names.indexOf(`${name}.R`)],
    ])
    return {
      ...model,
      humanoid: new Map([...entries, ['hips', names.indexOf('root')], ['head', names.indexOf('neck')]]),
    }
  }
  const armOf = ({ chain, nameOf }) => chain('leftArm').joints.map(nameOf).join(' ')

  test('is trusted over the shape of the skeleton', () => {
    const found = rigged(figure, { edit: mapped(sided), turn: TURNS[2] })
    const trunk = [found.rig.hips, found.rig.head, found.chain('leftArm').clavicle].map(found.nameOf)
    expect([armOf(found), trunk, found.isAsBuilt]).toEqual([
      'wing1.L wing2.L wing3.L',
      ['root', 'neck', 'wing0.L'],
      true,
    ])
  })

  test('names the fingers', () => {
    const arms = {
      UpperArm: 'upperarm',
      LowerArm: 'forearm',
      Hand: 'hand',
      RingProximal: 'digit1_0',
      RingDistal: 'digit1_2',
    }
    const { chain, nameOf } = rigged(figure, { edit: mapped({ ...sided, ...arms }) })
    const fingers = chain('rightArm').fingers.map(({ name, joints }) => [name, ...joints.map(nameOf)])
    expect(fingers).toEqual([['ring', 'digit1_0.R', 'digit1_2.R']])
  })

  test.each([{ Hand: 'absent' }, { Hand: 'wing0' }, { Foot: 'hand' }])('is set aside with %o', (fault) => {
    expect(armOf(rigged(figure, { edit: mapped({ ...sided, ...fault }) }))).toBe('upperarm.L forearm.L hand.L')
  })
})

describe('warnings', () => {
  test('say when other joints might be the limbs', () => {
    const lines = `${PEOPLE.Roblox.lines}
      UpperTorso *UpperArm2@upperarm+0.01,-0.08,0 *LowerArm2@forearm+0.01,-0.08,0 *Hand2@hand+0.01,-0.08,0 @middle2+0.01,-0.08,0`
    const { warnings } = rigged(figureOf({ lines }, person()), { rename: anonymous })
    expect(warnings).toEqual([expect.stringMatching(/^Other joints might be the limbs.*Rig panel/)])
  })

  test('say when the front is a guess', () => {
    const toeless = human().filter(({ name }) => !name.startsWith('toe'))
    const { warnings } = rigged(toeless, { rename: anonymous, hasSkin: false })
    expect(warnings).toEqual([expect.stringMatching(/^Which way the character faces is a guess/)])
  })

  test('send a model with no skeleton to Rest mode', () => {
    const found = rigged([{ name: 'mesh', parent: null, at: [0, 0, 0], skinAt: [0, 0, 0.5], rings: 2 }])
    expect(found.warnings).toEqual([expect.stringMatching(/no skeleton. Rest mode can fit/)])
    expect([found.rig.hips, found.rig.isFlat, found.fileToScene.rotation]).toEqual([null, false, NO_TURN])
  })
})

test.each(Object.entries(NAMINGS))('a figure with no elbows or knees, %s, has hips and a head', (_, rename) => {
  const lines = `
    . -root@root torso@hips head@neck -head_end@crown
    torso arm-*@upperarm -arm-*_end@hand
    root leg-*@thigh -leg-*_end@foot`
  const { rig, nameOf } = rigged(figureOf({ lines }, person()), { rename })
  expect([rig.body, nameOf(rig.hips), nameOf(rig.head), rig.chains]).toEqual(['other', 'root', 'head', []])
})

test.each([
  ['a puppet', human({ fingers: 0 }), 4],
  ['an image', [{ name: 'image', parent: null, at: [0, 0, 0], skinAt: [0, 0.5, 0], rings: 2 }], 0],
])('%s that is flat is not turned, and stands on the ground', (_, figure, chainCount) => {
  const options = { scale: [1, 1, 1e-3], position: [0, -0.7, 0], turn: TURNS[2] }
  const { rig, fileToScene } = rigged(figure, options)
  expect([rig.isFlat, rig.chains.length, fileToScene.rotation]).toEqual([true, chainCount, NO_TURN])
  expect(fileToScene.position[1]).toBeCloseTo(0.7, 2)
})
