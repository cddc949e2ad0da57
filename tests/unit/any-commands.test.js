import { expect, test } from 'vitest'
import { open } from '../../src/index.ts'
import { walkBvh } from '../support/motions.js'
import { expectFinite, openPuppet, plus, puppetFile } from '../support/puppets.js'
import { TAILED } from '../support/scenes.js'
import { seededRandom, turnAbout } from '../support/skeletons.js'

const SEEDS = Number(process.env.SEEDS ?? 100)
const STEPS = 20
const TIMES = [0.13, 0.9]
/** A refusal says what is wrong. It is never a fault of the program's own. */
const RAW_ERROR =
  /undefined|null|NaN|is not a function|not iterable|Cannot (read|set)|call stack|Invalid|\[object|immer/i

/** One of every kind of edit that a clip can have, and a few to the rig under it. */
function commandsBy(random, projectNow, start) {
  const between = (low, high) => low + (high - low) * random()
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)]
  const time = () => Math.floor(between(0, 9)) / 4
  const offset = () => [0, 1, 2].map(() => between(-0.1, 0.1))
  const turn = () => turnAbout(plus(offset(), [0, 0.01, 0]), between(-60, 60))
  const control = () =>
    oneOf('root', 'hips', 'chest', 'leftArm.target', 'rightArm.target', 'leftLeg.target', 'rightLeg.target')
  const chain = () => oneOf('leftArm', 'rightLeg')
  const near = (name) => plus(start.controls[name].position, offset())
  const layer = () => oneOf(0, 0, 1, 2)
  const take = () => oneOf('One', 'Two')
  const keys = () => [oneOf({}, { control: control() }, { from: time(), to: 2 })]
  const joint = () => oneOf(...projectNow().inspect().actors[0].joints).name
  const has = (actor) =>
    projectNow()
      .inspect()
      .actors.some(({ name }) => name === actor)
  const key = (name = control()) => ({
    do: 'key',
    control: name,
    time: time(),
    position: near(name),
    tween: oneOf('smooth', 'linear', 'step'),
    ...oneOf({}, { rotation: turn() }),
  })
  const record = (name = control(), start = time(), blend = oneOf('replace', 'add')) => {
    const times = Array.from({ length: 20 }, (_, i) => start + i / 30)
    const [from, by] = [blend === 'add' ? [0, 0, 0] : near(name), offset()]
    const position = times.flatMap((at) => from.map((value, axis) => value + by[axis] * Math.sin(4 * (at - start))))
    return {
      do: 'record',
      take: take(),
      control: name,
      times,
      samples: { position },
      blend,
      ...oneOf({}, { raw: { position } }),
    }
  }
  return [
    key,
    key,
    key,
    key,
    record,
    record,
    () => ({ do: 'key', control: `${chain()}.angle`, time: time(), value: between(-90, 90) }),
    () => ({ do: 'key', joint: joint(), time: time(), rotation: turn() }),
    () => ({ do: 'bendMode', chain: chain(), mode: oneOf('goal', 'angle'), time: time() }),
    () => ({ do: 'solveMode', chain: chain(), mode: oneOf('ik', 'fk'), time: time() }),
    (from = time()) => ({ do: 'pin', control: control(), from, to: from + 0.4 }),
    () => ({
      do: 'setLayer',
      layer: layer(),
      ...oneOf(
        { weight: random() },
        { isMuted: random() < 0.5 },
        { isSolo: random() < 0.5 },
        { mask: [control()] },
        { fadeSeconds: random() },
      ),
    }),
    () =>
      oneOf({ do: 'setBlend', layer: layer(), blend: oneOf('add', 'replace') }, { do: 'mergeLayer', layer: layer() }),
    () => oneOf({ do: 'moveLayer', layer: layer(), to: layer() }, { do: 'deleteLayer', layer: layer() }),
    () => oneOf({ do: 'cleanUp', take: take() }, { do: 'reduceTake', take: take(), tolerance: 0.005 }),
    () =>
      oneOf(
        { do: 'moveKeys', keys: keys(), by: between(-0.5, 0.5) },
        { do: 'scaleKeys', keys: keys(), about: time(), factor: between(0.5, 1.3) },
      ),
    () =>
      oneOf(
        { do: 'snapKeys', keys: keys() },
        { do: 'deleteKeys', keys: keys() },
        { do: 'copyKeys', keys: keys(), time: time() },
        { do: 'setKeys', keys: keys(), tangent: 'flat' },
      ),
    () => ({ do: 'pushPath', control: control(), time: time(), offset: offset() }),
    () =>
      oneOf(
        { do: 'resetPose', time: time() },
        { do: 'flipPose', time: time() },
        { do: 'mirrorPose', time: time(), from: 'left' },
      ),
    () =>
      oneOf(
        { do: 'trimClip', from: between(0, 0.4), to: between(1, 2) },
        { do: 'retimeClip', duration: between(1, 2.5) },
      ),
    () => ({
      do: oneOf('reverseClip', 'mirrorClip', 'closeLoop', 'duplicateClip', 'lockFeet', 'unlockFeet', 'toControls'),
    }),
    (inPlace = random() < 0.5) =>
      oneOf(
        { do: 'openLoop' },
        { do: 'remakeLayer', layer: layer() },
        { do: 'retargetClip', onto: has('double') ? 'double' : 'puppet', inPlace },
        has('Camera')
          ? { do: 'key', actor: 'Camera', control: 'root', time: time(), position: offset(), rotation: turn() }
          : { do: 'addCamera', name: 'Camera', position: [1, 1, 2], lookAt: offset() },
      ),
    () => oneOf({ do: 'addSpring', chain: 'tail' }, { do: 'setChain', chain: chain(), ground: random() < 0.5 }),
    (name = joint()) =>
      oneOf(
        { do: 'moveBone', joint: name, position: plus(start.joints[name]?.position ?? [0, 1, 0], offset()) },
        { do: 'setBone', joint: name, name: `${name}+` },
        { do: 'addBone', name: `new ${random()}`, parent: name, position: offset() },
      ),
  ]
}

test('thousands of random commands, with undo, redo, save and open, always give the same poses back', async () => {
  let accepted = 0
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = seededRandom(seed)
    let project = await openPuppet({ figure: TAILED, sway: seed % 4 === 0 })
    if (seed % 10 === 1) await project.add('double.glb', puppetFile({ seed }).glb())
    if (seed % 20 === 2) await project.add('walk.bvh', walkBvh())
    const posesNow = () => JSON.stringify(TIMES.map((time) => project.pose(time).joints))
    const makers = commandsBy(random, () => project, project.pose(0))
    for (let step = 0; step < STEPS; step++) {
      const command = makers[Math.floor(random() * makers.length)]()
      const where = `seed ${seed}, step ${step}: ${JSON.stringify(command).slice(0, 200)}`
      const before = step % 6 === 0 ? posesNow() : null
      try {
        project.run([command])
        accepted++
      } catch ({ message }) {
        expect(message, where).not.toMatch(RAW_ERROR)
        if (before) expect(posesNow() === before, `a refusal changed the pose at ${where}`).toBe(true)
      }
      const after = before && posesNow()
      // A command that changes nothing is no step.
      if (after !== before) {
        project.undo()
        expect(posesNow() === before, `undo at ${where}`).toBe(true)
        project.redo()
        expect(posesNow() === after, `redo at ${where}`).toBe(true)
      }
      if (step % 10 !== 9) continue
      const saved = posesNow()
      expectFinite(project.pose(TIMES[1]))
      project = await open('saved.bunraku', await project.export('bunraku')).catch(({ message }) =>
        expect.fail(`${message} at ${where}`),
      )
      expect(posesNow() === saved, `save and open at ${where}`).toBe(true)
    }
  }
  expect(accepted).toBeGreaterThan(0.6 * SEEDS * STEPS)
}, 240_000)
