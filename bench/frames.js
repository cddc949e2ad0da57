// A frame of the player, beside three's AnimationMixer and CCDIKSolver on the same file.
import { readFile } from 'node:fs/promises'
import { AnimationMixer, Bone, MathUtils, Vector3 } from 'three'
import { CCDIKSolver } from 'three/addons/animation/CCDIKSolver.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { clipCommands, figureGlb, range } from './figure.js'
import { bytesAllocatedBy, fastestOf } from './measure.js'
import { fasterRow, growthRow, limitRow, plainRow } from './table.js'

const FRAMES = 500
const SECONDS = 10
const out = [0, 0, 0]
const random = () => MathUtils.seededRandom()

/** Gives what plays a round of frames. Each ends with a fingertip and a toe being read, so no work can be left undone. */
function ours(player, times, limbs = []) {
  return () => {
    for (let frame = 0; frame < times.length; frame++) {
      for (let i = 0; i < limbs.length; i++) player.hold(limbs[i].target, limbs[i].goals[frame])
      player.evaluate(times[frame])
      player.jointPosition('LeftHandPinky4', out)
      player.jointPosition('RightToe_End', out)
    }
  }
}

async function threes(glb, times, limbs = []) {
  const { scene, animations } = await new GLTFLoader().parseAsync(glb.slice().buffer, '')
  const mixer = new AnimationMixer(scene)
  mixer.clipAction(animations[0]).play()
  const mesh = scene.getObjectByProperty('isSkinnedMesh', true)
  const { bones } = mesh.skeleton
  const targets = limbs.map(() => new Bone())
  const chains = limbs.map(({ joints }, i) => {
    const [upper, lower, effector] = joints.map((joint) => bones.findIndex(({ name }) => name === joint))
    scene.add(targets[i])
    return { target: bones.push(targets[i]) - 1, effector, links: [{ index: lower }, { index: upper }], iteration: 10 }
  })
  const solver = new CCDIKSolver(mesh, chains)
  return () => {
    for (let frame = 0; frame < times.length; frame++) {
      for (let i = 0; i < limbs.length; i++) targets[i].position.fromArray(limbs[i].goals[frame])
      mixer.setTime(times[frame])
      scene.updateMatrixWorld()
      solver.update()
    }
  }
}

/** Each with a goal for every frame, somewhere within its reach. */
function limbsOf(project, times) {
  const player = project.player()
  const placeOf = (joint) => new Vector3(...player.jointPosition(joint, out))
  const { chains } = project.inspect().actors[0]
  return chains.map(({ name, joints }) => {
    const goals = times.map((time) => {
      player.evaluate(time)
      const [root, end] = [placeOf(joints[0]), placeOf(joints[2])]
      const aside = new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).multiplyScalar(0.5)
      const reach = end.distanceTo(root) * (0.5 + 0.4 * random())
      return end.sub(root).add(aside).setLength(reach).add(root).toArray()
    })
    return { target: `${name}.target`, joints, goals }
  })
}

function worstMissMetres(player, times, limbs) {
  const misses = times.flatMap((time, frame) => {
    for (const { target, goals } of limbs) player.hold(target, goals[frame])
    player.evaluate(time)
    const missOf = ({ joints, goals }) =>
      player.jointPosition(joints[2], out).map((at, axis) => at - goals[frame][axis])
    return limbs.map((limb) => Math.hypot(...missOf(limb)))
  })
  return Math.max(...misses)
}

/** Beside a null, each time is in a box of its own already. Otherwise this caller would make one for every call. */
const boxed = (times) => [...times, null].slice(0, -1)

/** The least of a few runs, rounded down. The first is not warm, and a collection can make V8 compile again in another. */
async function bytesAFrame(play, roundCount = 200) {
  const rounds = range(roundCount)
  let least = Infinity
  for (const _ of range(4)) least = Math.min(least, await bytesAllocatedBy(() => rounds.forEach(play)))
  return Math.floor(least / roundCount / FRAMES)
}

/** Rigs that do more than the figure does: hind legs and a tail, and feet that rest on the ground. */
export async function sampleRows(open) {
  const rows = []
  for (const [title, name] of Object.entries({ Fox: 'fox.bunraku', 'Rough ground': 'rough-ground.bunraku' })) {
    const project = await open(name, await readFile(new URL(`../dist/page/generated/${name}`, import.meta.url)))
    const { duration } = project.inspect().clips[0]
    const times = boxed(range(FRAMES).map((frame) => (duration * frame) / FRAMES))
    const player = project.player()
    const play = () => {
      for (const time of times) player.evaluate(time)
    }
    const bytes = await bytesAFrame(play, 20)
    rows.push(
      plainRow(`a frame of the ${title} sample`, (1000 * (await fastestOf([play]))[0]) / FRAMES, 'µs'),
      limitRow('the memory that it allocates', bytes, 'bytes', 0),
    )
  }
  return rows
}

export async function frameRows(open) {
  const glb = figureGlb(SECONDS)
  const [project, long] = [await open('short.glb', glb), await open('long.glb', figureGlb(600))]
  const times = range(FRAMES).map((frame) => frame / 72)
  const atRandom = (seconds) => range(8 * FRAMES).map(() => seconds * random())
  const limbs = limbsOf(project, times)
  if (limbs.length !== 4) throw new Error('The figure should have four limbs.')
  const microseconds = async (works, frames = FRAMES) => (await fastestOf(works)).map((ms) => (1000 * ms) / frames)

  const held = ours(project.player(), times, limbs)
  const withIk = await microseconds([held, await threes(glb, times, limbs)])
  const plain = await microseconds([ours(project.player(), times), await threes(glb, times)])
  const seeking = [ours(long.player(), atRandom(600)), ours(project.player(), atRandom(SECONDS))]
  const performed = await open('performed.glb', glb)
  performed.run(clipCommands(performed.pose(0).controls))
  const bytes = await bytesAFrame(ours(project.player(), boxed(times), limbs))
  const performedBytes = await bytesAFrame(ours(performed.player(), boxed(times)))
  return [
    fasterRow('a frame with four limbs held, beside AnimationMixer and CCDIKSolver', withIk, 'µs', 10),
    limitRow(
      'the worst miss of a held end',
      Number((1000 * worstMissMetres(project.player(), times, limbs)).toFixed(4)),
      'mm',
      0.1,
    ),
    fasterRow('a frame with no IK, beside AnimationMixer', plain, 'µs', 3),
    limitRow('memory allocated in a warm frame with four limbs held', bytes, 'bytes', 0),
    limitRow('and in one with a take and keys on six controls', performedBytes, 'bytes', 0),
    growthRow(
      'a frame at a random time of ten minutes, beside ten seconds',
      await microseconds(seeking, 8 * FRAMES),
      'µs',
      1.5,
    ),
  ]
}
