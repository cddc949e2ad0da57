import { vec3 } from 'gl-matrix'
import { describe, expect, test } from 'vitest'
import { autoRig } from '../../src/autorig/auto-rig.ts'
import { PoseBuffer } from '../../src/rig/pose-buffer.ts'
import {
  ADDITIONS,
  dog,
  human,
  modelOf,
  posed,
  randomTurn,
  reparented,
  rope,
  seededRandom,
  turnAbout,
  withArmsLowered,
  without,
} from '../support/skeletons.js'

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
]
const IDENTITY = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 }
const ARMS = { leftArm: 'upperarm.L forearm.L hand.L', rightArm: 'upperarm.R forearm.R hand.R' }
const LEGS = { leftLeg: 'thigh.L shin.L foot.L', rightLeg: 'thigh.R shin.R foot.R' }
const WHOLE = { body: 'biped', hips: 'hips', head: 'head', chains: { ...ARMS, ...LEGS }, warnings: [] }
const anonymous = (_, node) => `n${node}`
const NAMINGS = {
  named: undefined,
  unnamed: anonymous,
  'with sides swapped': (name) => name.replace(/\.[LR]/, (side) => (side === '.L' ? '.R' : '.L')),
}

/** The rig by the figure's own names, and where its joints stand in the scene. */
function rigged(figure, options, seed = 1) {
  const { model, names } = modelOf(figure, seededRandom(seed), options)
  const { rig, fileToScene, warnings } = autoRig(model)
  const pose = new PoseBuffer(model.skeleton, fileToScene)
  return {
    body: rig.body,
    hips: names[rig.hips] ?? null,
    head: names[rig.head] ?? null,
    chains: Object.fromEntries(rig.chains.map(({ name, joints }) => [name, joints.map((n) => names[n]).join(' ')])),
    clavicles: rig.chains.map(({ clavicle }) => names[clavicle] ?? null),
    warnings,
    fileToScene,
    at: (name) => pose.positionOf(names.indexOf(name), [0, 0, 0]),
  }
}

function expectAsBuilt({ at }, figure) {
  for (const joint of figure) expect(vec3.distance(at(joint.name), joint.at), joint.name).toBeLessThan(1e-3)
}

function inMidPose(figure, random) {
  let moved = withArmsLowered(figure, random(0, 70))
  for (const [side, sign] of Object.entries({ L: 1, R: -1 })) {
    moved = posed(moved, `forearm.${side}`, turnAbout(Y, -sign * random(0, 90)))
    moved = posed(moved, `upperarm.${side}`, randomTurn(random, 40))
    moved = posed(moved, `shin.${side}`, turnAbout(X, random(0, 50)))
    moved = posed(moved, `thigh.${side}`, turnAbout(X, random(-40, 10)))
  }
  return posed(moved, 'spine', randomTurn(random, 20))
}

describe.each(Object.entries(NAMINGS))('a biped, %s', (_, rename) => {
  const builds = {
    adult: {},
    chibi: { leg: 0.35, trunk: 0.45, arm: 0.42, width: 0.2, head: 0.7, fingers: 0 },
    brute: { leg: 0.6, trunk: 0.8, arm: 0.95, width: 0.4, fingers: 3 },
    mittened: { fingers: 2 },
  }
  test.each(Object.entries(builds))('is rigged and left in place as a(n) %s, arms up or down', (_, build) => {
    for (const degrees of [-45, 0, 45, 88]) {
      const found = rigged(withArmsLowered(human(build), degrees), { rename })
      expect(found).toMatchObject({ ...WHOLE, clavicles: ['clavicle.L', 'clavicle.R', null, null] })
      expect(Object.keys(found.chains)).toEqual(['leftArm', 'rightArm', 'leftLeg', 'rightLeg'])
      expect(found.fileToScene).toEqual(IDENTITY)
    }
  })

  test.each(Object.entries(ADDITIONS))('is rigged with %s', (addition, add) => {
    for (const fingers of [0, 5]) {
      for (const degrees of [0, 45, 85]) {
        const figure = withArmsLowered(add(human({ fingers })), degrees)
        const found = rigged(figure, { rename }, degrees)
        expect(found, `${fingers} fingers, ${degrees}°`).toMatchObject(WHOLE)
        expect('tail' in found.chains).toBe(addition === 'a tail')
      }
    }
  })

  test('is rigged with any mix of those, in mid-pose and turned any way', () => {
    for (let seed = 0; seed < 40; seed++) {
      const random = seededRandom(seed)
      const build = { leg: random(0.6, 1), trunk: random(0.4, 0.6), arm: random(0.45, 0.65), fingers: seed % 6 }
      const dressed = Object.values(ADDITIONS).reduce((so, add) => (random() < 0.3 ? add(so) : so), human(build))
      const found = rigged(inMidPose(dressed, random), { rename, turn: randomTurn(random) }, seed)
      expect(found, `seed ${seed}`).toMatchObject(WHOLE)
    }
  })

  test('is rigged with no skin', () => {
    expect(rigged(human(), { rename, hasSkin: false })).toMatchObject({ ...WHOLE, fileToScene: IDENTITY })
  })

  test('is rigged with its thighs on the spine and its clavicles on the neck', () => {
    expect(rigged(reparented(human(), { thigh: 'spine', clavicle: 'neck' }), { rename })).toMatchObject(WHOLE)
  })

  test('takes for its hips the joint that carries both trunk and legs', () => {
    expect(rigged(reparented(human(), { spine: 'root' }), { rename })).toMatchObject({ ...WHOLE, hips: 'root' })
  })

  test('has its left on the left when the file mirrors it', () => {
    const found = rigged(human(), { rename, scale: [-1, 1, 1] })
    expect(found.chains).toMatchObject({ leftArm: ARMS.rightArm, leftLeg: LEGS.rightLeg })
    expect(found.fileToScene).toEqual(IDENTITY)
  })
})

test('names vouch for arms of unequal length', () => {
  const longArmed = human({ arm: 0.9 })
  const figure = human().map((joint, i) => (joint.name.endsWith('.L') ? longArmed[i] : joint))
  expect(rigged(figure)).toMatchObject(WHOLE)
})

describe('placement', () => {
  const turns = { 'Z-up': [X, 90], 'facing -Z': [Y, 180], 'facing +X': [Y, 90], inverted: [Z, 180], askew: [Y, 50] }
  test.each(Object.entries(turns))('stands up a figure that is %s', (_, [axis, degrees]) => {
    const options = { rename: anonymous, turn: turnAbout(axis, degrees) }
    for (const figure of [human(), dog()]) expectAsBuilt(rigged(figure, options), figure)
  })

  test.each([0.01, 0.0254, 0.001, 100])('undoes a unit of %s m', (unit) => {
    expect(rigged(human(), { scale: Array(3).fill(1 / unit) }).fileToScene).toEqual({ ...IDENTITY, scale: unit })
  })

  test('gives a usual height where no unit fits', () => {
    expect(rigged(human(), { scale: [4, 4, 4] }).at('head')[1]).toBeCloseTo(1.6, 1)
  })

  test('leaves alone a few millimetres, a few degrees and a step aside', () => {
    expect(rigged(human(), { position: [0.5, 0.004, 0], turn: turnAbout(Y, 8) }).fileToScene).toEqual(IDENTITY)
  })

  test('brings a far figure to the origin and the ground', () => {
    const { at } = rigged(human(), { position: [300, -7, 40] })
    expect(vec3.distance(at('root'), [0, 0, 0])).toBeLessThan(0.1)
    expect(at('root')[1]).toBeCloseTo(0, 4)
  })
})

describe('what is not a whole biped', () => {
  const rename = anonymous
  test.each([
    ['clavicle', LEGS, 'No arms were found.'],
    ['thigh', ARMS, 'No legs were found.'],
  ])('with no %s keeps its other limbs, and says so', (missing, chains, warning) => {
    const found = rigged(without(human(), missing), { rename })
    expect([found.body, found.chains]).toEqual(['biped', chains])
    expect(found.warnings).toEqual([expect.stringMatching(`^${warning}.*Rig panel, under Body`)])
  })

  test('with feet parented to the root ends its legs at their markers, and stays on the ground', () => {
    const markers = human()
      .filter(({ name }) => name.startsWith('foot'))
      .map(({ name, parent, at }) => ({ name: `${name}_end`, parent, at }))
    const found = rigged([...reparented(human(), { foot: 'root' }), ...markers], { rename })
    const legs = { leftLeg: 'thigh.L shin.L foot.L_end', rightLeg: 'thigh.R shin.R foot.R_end' }
    expect(found).toMatchObject({ ...WHOLE, chains: { ...ARMS, ...legs }, fileToScene: IDENTITY })
  })

  test('a dog is a quadruped', () => {
    const found = rigged(dog(), { rename, scale: [100, 100, 100] })
    expect(found).toMatchObject({ body: 'quadruped', hips: 'hips', head: 'head', warnings: [] })
    expect(found.fileToScene.scale).toBe(0.01)
    expect(found.chains).toEqual({
      leftFrontLeg: 'frontUpper.L frontLower.L frontAnkle.L',
      rightFrontLeg: 'frontUpper.R frontLower.R frontAnkle.R',
      leftHindLeg: 'hindUpper.L hindLower.L hindAnkle.L',
      rightHindLeg: 'hindUpper.R hindLower.R hindAnkle.R',
      tail: 'tail0 tail1 tail2 tail3',
    })
  })

  test('a rope has hips and nothing else', () => {
    expect(rigged(rope(12))).toMatchObject({ body: 'other', hips: 'link0', head: null, fileToScene: IDENTITY })
  })

  test('an empty model, and a skeleton shrunk to a point, are left as they are', () => {
    expect(rigged([])).toMatchObject({ body: 'other', hips: null, fileToScene: IDENTITY })
    expect(rigged(human(), { scale: [0, 0, 0] })).toMatchObject({ body: 'other', fileToScene: IDENTITY })
  })
})

test('finds the body among 50,000 nodes', () => {
  const random = seededRandom(1)
  const figure = human()
  const firstHair = figure.length
  for (let i = 0; figure.length < 50_000; i++) {
    const parent = i < 20 ? figure.find(({ name }) => name === 'head') : figure[firstHair + Math.floor(random(0, i))]
    const at = parent.at.map((part) => part + random(-0.02, 0.02))
    figure.push({ name: `n${i}`, parent: parent.name, at, skinAt: at })
  }
  const { model } = modelOf(figure, random)
  expect(autoRig(model).rig.chains).toHaveLength(4)
}, 20_000)
