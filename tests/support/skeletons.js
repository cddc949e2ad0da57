// Skeletons in the manner of the common rigging conventions, built in memory.
// A figure is a list of joints, { name, parent, at, skinAt }, in metres, upright and facing +Z.
import { quat, vec3 } from 'gl-matrix'
import { subtreeEndsOf } from '../../src/rig/skeleton.ts'

const SIDES = [
  ['L', 1],
  ['R', -1],
]
const SKIN_RADIUS = 0.02
const add = (a, b) => vec3.add([], a, b)
const mix = (a, b, share) => vec3.lerp([], a, b, share)
export const turnAbout = (axis, degrees) => quat.setAxisAngle([], vec3.normalize([], axis), (degrees * Math.PI) / 180)

/** Returns `random(low, high)`. */
export function seededRandom(seed) {
  let state = seed
  return (low = 0, high = 1) => {
    state = (state + 0x6d2b79f5) | 0
    const mixed = Math.imul(state ^ (state >>> 15), state | 1)
    return low + ((high - low) * ((mixed ^ (mixed >>> 14)) >>> 0)) / 2 ** 32
  }
}

export const randomTurn = (random, degrees = 180) =>
  turnAbout([random(-1, 1), random(-1, 1), random(-1, 1)], random(-degrees, degrees))

/** Joints one under another, each with skin halfway to the next. The last has skin only if `tip` says where it ends. */
function line(parent, named, tip) {
  const joints = Object.entries(named)
  return joints.map(([name, at], i) => {
    const next = joints[i + 1]?.[1] ?? tip
    return { name, parent: i ? joints[i - 1][0] : parent, at, skinAt: next && mix(at, next, 0.5) }
  })
}

/** A line of `count` even bones. */
function strand(name, parent, from, to, count) {
  const named = Array.from({ length: count }, (_, i) => [`${name}${i}`, mix(from, to, i / count)])
  return line(parent, Object.fromEntries(named), to)
}

/** Makes left and right joints of those given for the left. A parent named with a closing dot is on the same side. */
function bothSides(joints) {
  return SIDES.flatMap(([side, sign]) => {
    const flip = (point) => point && [point[0] * sign, point[1], point[2]]
    const sided = (name) => (name?.endsWith('.') ? name + side : name)
    return joints.map(({ name, parent, at, skinAt }) => ({
      name: `${name}.${side}`,
      parent: joints.some((joint) => joint.name === parent) ? `${parent}.${side}` : sided(parent),
      at: flip(at),
      skinAt: flip(skinAt),
    }))
  })
}

const jointOf = (figure, name) => figure.find((joint) => joint.name === name)
const unskinned = (joints) => joints.map((joint) => ({ ...joint, skinAt: undefined }))
export const reparented = (figure, parents) =>
  figure.map((joint) => ({ ...joint, parent: parents[joint.name.replace(/\.[LR]$/, '')] ?? joint.parent }))

function isUnder(figure, joint, name) {
  return joint !== undefined && (joint.name === name || isUnder(figure, jointOf(figure, joint.parent), name))
}

/** Drops a joint on both sides, and all under it. */
export const without = (figure, name) =>
  figure.filter((joint) => !SIDES.some(([side]) => isUnder(figure, joint, `${name}.${side}`)))

/** Turns everything under a joint about it. */
export function posed(figure, name, turn) {
  const pivot = jointOf(figure, name).at
  const move = (point) => point && add(pivot, vec3.transformQuat([], vec3.subtract([], point, pivot), turn))
  return figure.map((joint) =>
    isUnder(figure, joint, name) ? { ...joint, at: move(joint.at), skinAt: move(joint.skinAt) } : joint,
  )
}

export const withArmsLowered = (figure, degrees) =>
  SIDES.reduce((so, [side, sign]) => posed(so, `upperarm.${side}`, turnAbout([0, 0, -sign], degrees)), figure)

/** In a T-pose. The defaults give an adult of about 1.75 m. */
export function human({ leg = 0.85, trunk = 0.5, arm = 0.54, width = 0.18, head = 0.25, fingers = 5 } = {}) {
  const [hip, shoulder, wrist] = [0.08 + leg, 0.08 + leg + trunk, width + arm]
  const up = (share) => [0, hip + share * trunk, 0]
  const along = (x, z = 0) => [x, shoulder, z]
  const spine = { hips: up(0.08), spine: up(0.3), chest: up(0.7), neck: up(1.1), head: up(1.25) }
  const armJoints = { clavicle: along(0.03), upperarm: along(width), forearm: along(width + 0.53 * arm) }
  const x = width / 2
  const legJoints = { thigh: [x, hip, 0], shin: [x, hip - leg / 2, 0], foot: [x, 0.08, 0], toe: [x, 0.02, 0.12] }
  return [
    { name: 'root', parent: null, at: [0, 0, 0] },
    ...line('root', spine, add(spine.head, [0, head, 0])),
    ...bothSides([
      ...line('chest', { ...armJoints, hand: along(wrist) }, along(wrist + 0.1)),
      ...Array.from({ length: fingers }, (_, i) => {
        const [knuckle, z] = [wrist + (i ? 0.09 : 0.03), 0.045 - 0.02 * i]
        return strand(`digit${i}_`, 'hand', along(knuckle, z), along(knuckle + 0.09, z), 3)
      }).flat(),
      ...line('hips', legJoints, [x, 0.02, 0.2]),
    ]),
  ]
}

export function dog() {
  const spine = { hips: [0, 0.6, -0.3], spine: [0, 0.6, 0], chest: [0, 0.6, 0.3], head: [0, 0.8, 0.5] }
  const leg = (part, z, knee) => ({
    [`${part}Upper`]: [0.1, 0.55, z],
    [`${part}Lower`]: [0.1, 0.32, z + knee],
    [`${part}Ankle`]: [0.1, 0.1, z - knee],
    [`${part}Paw`]: [0.1, 0.02, z],
  })
  return [
    ...line(null, spine, [0, 0.8, 0.7]),
    ...strand('tail', 'hips', [0, 0.6, -0.4], [0, 0.5, -0.8], 4),
    ...bothSides([
      ...line('chest', leg('front', 0.3, -0.02), [0.1, 0.02, 0.38]),
      ...line('hips', leg('hind', -0.3, 0.08), [0.1, 0.02, -0.22]),
    ]),
  ]
}

export const rope = (count) => strand('link', null, [0, 0, 0], [0, 1.2, 0], count)

const LIMB_BONES = [
  ['upperarm', 'forearm'],
  ['forearm', 'hand'],
  ['thigh', 'shin'],
  ['shin', 'foot'],
]

/** Puts a joint at some share of each bone, on both sides: in the line of the limb, or as a leaf beside it. */
function withJointsAlong(figure, bones, share, { inLine, suffix }) {
  const joints = figure.map((joint) => ({ ...joint }))
  for (const [side] of SIDES) {
    for (const [from, to] of bones) {
      const [first, next] = [jointOf(joints, `${from}.${side}`), jointOf(joints, `${to}.${side}`)]
      const at = mix(first.at, next.at, share)
      const name = `${first.name}${suffix}`
      joints.push({ name, parent: next.parent, at, skinAt: mix(at, next.at, 0.5) })
      if (inLine) next.parent = name
    }
  }
  return joints
}

/** Adds joints to the left and the right, given a function that finds where a joint of the figure is. */
const adding = (jointsOf) => (figure) => [...figure, ...bothSides(jointsOf((name) => jointOf(figure, name).at))]

/** What riggers add to a plain human in a T-pose. */
export const ADDITIONS = {
  'twist joints in line': (figure) => withJointsAlong(figure, LIMB_BONES, 0.5, { inLine: true, suffix: '.001' }),
  'twist joints beside the limb': (figure) =>
    withJointsAlong(figure, LIMB_BONES, 0.6, { inLine: false, suffix: '_twist' }),
  'hip joints at the pelvis': (figure) =>
    adding((at) => [{ name: 'hipJoint', parent: 'hips', at: at('hips') }])(figure).map((joint) =>
      /^thigh\..$/.test(joint.name) ? { ...joint, parent: joint.name.replace('thigh', 'hipJoint') } : joint,
    ),
  'pivot nodes on one side': (figure) =>
    figure.flatMap((joint) => {
      if (!/^(upperarm|forearm|thigh|foot)\.L$/.test(joint.name)) return joint
      const pivot = { name: `${joint.name}_pivot`, parent: joint.parent, at: joint.at }
      return [pivot, { ...joint, parent: pivot.name }]
    }),
  'IK handles and poles': adding((at) =>
    unskinned([
      ...line('root', { ik_foot: at('foot.L'), ik_toe: at('toe.L'), ik_heel: add(at('foot.L'), [0, -0.08, -0.05]) }),
      ...line('root', { ik_hand: at('hand.L') }),
      ...line('thigh.', { pole: add(at('shin.L'), [0, 0, 1]) }),
    ]),
  ),
  'unskinned copies of the limbs': adding((at) =>
    unskinned([
      ...line('hips', { fk_thigh: at('thigh.L'), fk_shin: at('shin.L'), fk_foot: at('foot.L') }),
      ...line('clavicle.', { fk_upperarm: at('upperarm.L'), fk_forearm: at('forearm.L'), fk_hand: at('hand.L') }),
    ]),
  ),
  'a skirt': adding((at) =>
    [-0.12, 0, 0.12].flatMap((z, i) =>
      strand(`skirt${i}_`, 'hips', add(at('hips'), [0.12, 0, z]), [0.25, at('shin.L')[1] * 0.6, 2 * z], 4),
    ),
  ),
  'a coat on the thighs': adding((at) =>
    strand('coat', 'thigh.', add(at('thigh.L'), [0.08, 0, -0.1]), [0.25, 0.15, -0.25], 5),
  ),
  sleeves: adding((at) => {
    const cuff = mix(at('forearm.L'), at('hand.L'), 0.5)
    return strand('sleeve', 'forearm.', cuff, add(cuff, [0, -0.45, 0]), 3)
  }),
  braids: adding((at) => strand('hair', 'head', add(at('head'), [0.12, 0.15, 0]), add(at('hips'), [0.3, 0, -0.1]), 4)),
  wings: adding((at) =>
    strand('wing', 'chest', add(at('chest'), [0.08, 0.1, -0.14]), add(at('head'), [1.1, 0, -0.5]), 4),
  ),
  'a tail': (figure) => [
    ...figure,
    ...strand('tail', 'hips', add(jointOf(figure, 'hips').at, [0, 0, -0.1]), [0, 0.3, -0.9], 7),
  ],
  'a sword in one hand': (figure) => {
    const grip = add(jointOf(figure, 'hand.R').at, [-0.06, 0, 0])
    return [...figure, ...strand('sword', 'hand.R', grip, add(grip, [0, 0, 1.1]), 2)]
  },
}

/** Two vertices at `skinAt`, or with `rings` that many rings of them from the joint to as far again. */
function skinOf({ at, skinAt, rings }) {
  if (!rings) return [-SKIN_RADIUS, SKIN_RADIUS].map((side) => add(skinAt, [side, side, side]))
  const turn = quat.rotationTo([], [0, 0, 1], vec3.normalize([], vec3.subtract([], skinAt, at)))
  return Array.from({ length: 4 * rings }, (_, i) => {
    const round = [SKIN_RADIUS * Math.cos((i * Math.PI) / 2), SKIN_RADIUS * Math.sin((i * Math.PI) / 2), 0]
    return add(mix(at, skinAt, (2 * (i >> 2)) / (rings - 1)), vec3.transformQuat([], round, turn))
  })
}

/**
 * A figure as a model, under a node with the given `turn`, `scale` and `position`, with every joint's axes at random.
 * `names` in the result are the figure's own, for each node, whatever `rename` makes of them.
 */
export function modelOf(figure, random, options = {}) {
  const { turn = [0, 0, 0, 1], scale = [1, 1, 1], position = [0, 0, 0], rename = (name) => name } = options
  const toFile = (point) => add(position, vec3.transformQuat([], vec3.multiply([], point, scale), turn))
  const children = new Map()
  for (const joint of figure) children.set(joint.parent, [...(children.get(joint.parent) ?? []), joint])
  const [names, parents, locals, vertices, owners] = [['armature'], [-1], [...position, ...turn, ...scale], [], []]

  const visit = (name, node, at, axes) => {
    const shuffled = (children.get(name) ?? []).map((joint) => [random(), joint]).sort(([a], [b]) => a - b)
    for (const [, joint] of shuffled) {
      const [undo, ownAxes] = [quat.conjugate([], axes), randomTurn(random)]
      const child = names.push(joint.name) - 1
      parents.push(node)
      locals.push(...vec3.transformQuat([], vec3.subtract([], joint.at, at), undo))
      locals.push(...quat.multiply([], undo, ownAxes), 1, 1, 1)
      for (const point of joint.skinAt && options.hasSkin !== false ? skinOf(joint) : []) {
        vertices.push(...toFile(point))
        owners.push(child)
      }
      visit(joint.name, child, joint.at, ownAxes)
    }
  }
  visit(null, 0, [0, 0, 0], [0, 0, 0, 1])

  const skeleton = {
    names: names.map(rename),
    parents: Int32Array.from(parents),
    subtreeEnds: subtreeEndsOf(Int32Array.from(parents)),
    restLocals: Float64Array.from(locals),
    joints: [...names.keys()].slice(1),
  }
  const surface = { positionsInFile: Float32Array.from(vertices), owners: Int32Array.from(owners) }
  return {
    names,
    model: {
      skeleton,
      fileNodes: Int32Array.from(names.keys()),
      animations: [],
      surface,
      humanoid: new Map(),
      expressions: [],
      constraints: [],
      warnings: [],
    },
  }
}
