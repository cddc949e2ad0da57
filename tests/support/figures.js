// Bare meshes made of overlapping capsules and boxes, each with the joints that it was built round.
import { BoxGeometry, CapsuleGeometry, CylinderGeometry, Quaternion, Vector3 } from 'three'

const vector = (point) => new Vector3(...point)
const along = (from, direction, length) => vector(direction).setLength(length).add(vector(from)).toArray()

export function capsule(from, to, radius) {
  const axis = vector(to).sub(vector(from))
  return new CapsuleGeometry(radius, axis.length(), 4, 10)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis.normalize()))
    .translate(...vector(from).lerp(vector(to), 0.5))
}

export const box = (centre, size) => new BoxGeometry(...size).translate(...centre)

/** Upright, and open at both ends. */
export const cone = (bottomY, topY, bottomRadius, topRadius) =>
  new CylinderGeometry(topRadius, bottomRadius, topY - bottomY, 16, 1, true).translate(0, (bottomY + topY) / 2, 0)

function meshOf(pieces) {
  const positions = []
  const triangles = []
  for (const { attributes, index } of pieces) {
    triangles.push(...Array.from(index.array, (vertex) => vertex + positions.length / 3))
    positions.push(...attributes.position.array)
  }
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) }
}

function figureOf(pieces, sideOf) {
  const sides = Object.entries({ Left: sideOf(1), Right: sideOf(-1) })
  const joints = sides.flatMap(([side, { joints }]) => Object.entries(joints).map(([name, at]) => [side + name, at]))
  return { mesh: meshOf([...pieces, ...sides.flatMap(([, side]) => side.pieces)]), joints: Object.fromEntries(joints) }
}

/** The same figure, with each point of it moved. */
export function moved({ mesh, joints }, move) {
  const positions = mesh.positions.slice()
  for (let at = 0; at < positions.length; at += 3) positions.set(move([...positions.subarray(at, at + 3)]), at)
  return {
    mesh: { positions, triangles: mesh.triangles },
    joints: Object.fromEntries(Object.entries(joints).map(([name, at]) => [name, move(at)])),
  }
}

/** 1.8 m tall as it comes. `arm` gives the directions of a side's upper arm and forearm. */
export function person({
  arm = (side) => [[side, 0, 0]],
  hipY = 0.93,
  headRadius = 0.11,
  footX = 0.13,
  extras = [],
} = {}) {
  const neckY = hipY + 0.58
  const headY = neckY + 0.06 + headRadius
  const trunk = [
    ...[-0.05, 0.05].map((x) => capsule([x, hipY + 0.03, 0], [x, neckY - 0.12, 0], 0.11)),
    capsule([0, neckY - 0.05, 0], [0, headY, 0], 0.05),
    capsule([0, headY, 0], [0, headY + 0.01, 0], headRadius),
  ]
  return figureOf([...trunk, ...extras], (side) => {
    const [upper, lower = upper] = arm(side)
    const UpperArm = [side * 0.19, neckY - 0.07, 0]
    const LowerArm = along(UpperArm, upper, 0.29)
    const Hand = along(LowerArm, lower, 0.26)
    const [UpperLeg, Foot] = [
      [side * 0.09, hipY, 0],
      [side * footX, 0.09, 0],
    ]
    const LowerLeg = vector(UpperLeg).lerp(vector(Foot), 0.5).toArray()
    return {
      joints: { UpperArm, LowerArm, Hand, UpperLeg, LowerLeg, Foot },
      pieces: [
        capsule([0, UpperArm[1], 0], UpperArm, 0.055),
        capsule(UpperArm, LowerArm, 0.048),
        capsule(LowerArm, Hand, 0.036),
        capsule(along(Hand, lower, 0.05), along(Hand, lower, 0.13), 0.042),
        capsule(UpperLeg, LowerLeg, 0.075),
        capsule(LowerLeg, Foot, 0.055),
        box([side * footX, 0.035, 0.06], [0.1, 0.07, 0.25]),
      ],
    }
  })
}

/** Six boxes, 2 m tall, with a gap between each two. */
export function blockPerson(gap) {
  return figureOf([box([0, 1.125, 0], [0.5, 0.75, 0.25]), box([0, 1.75 + gap, 0], [0.5, 0.5, 0.5])], (side) => {
    const [armX, legX] = [side * (0.375 + gap), side * (0.125 + gap / 2)]
    return {
      joints: {
        UpperArm: [armX, 1.39, 0],
        LowerArm: [armX, 1.13, 0],
        Hand: [armX, 0.9, 0],
        UpperLeg: [legX, 0.8, 0],
        LowerLeg: [legX, 0.45, 0],
        Foot: [legX, 0.12, 0],
      },
      pieces: [box([armX, 1.125, 0], [0.25, 0.75, 0.25]), box([legX, 0.375 - gap, 0], [0.25, 0.75, 0.25])],
    }
  })
}

/** A metre from hips to shoulders. The head and the tail's tip are given from the height of the spine. */
export function animal({ legLength = 0.7, girth = 0.22, head = [0.4, 0.9], tail = [-0.1, -1.3], stride = 0 } = {}) {
  const y = legLength + girth
  const skull = [0, y + head[0], head[1]]
  const trunk = [
    capsule([0, y, -0.45], [0, y, 0.45], girth),
    capsule([0, y, 0.5], skull, 0.11),
    capsule(skull, along(skull, [0, -0.4, 1], 0.22), 0.12),
    ...(tail ? [capsule([0, y + 0.08, -0.55], [0, y + tail[0], tail[1]], 0.04)] : []),
  ]
  return figureOf(trunk, (side) => {
    const at = (share, z) => [side * 0.6 * girth, share * y, z + side * stride * (1 - share)]
    const front = { FrontUpperLeg: at(0.95, 0.5), FrontLowerLeg: at(0.55, 0.45), FrontFoot: at(0.09, 0.48) }
    const hind = {
      HindUpperLeg: at(1, -0.47),
      HindLowerLeg: at(0.66, -0.38),
      HindHock: at(0.34, -0.55),
      HindFoot: at(0.09, -0.5),
    }
    const bones = (leg) =>
      Object.values(leg).flatMap((joint, i, all) => (i ? capsule(all[i - 1], joint, 0.075 - 0.01 * i) : []))
    const paw = ([x, , z]) => box([x, 0.04 * y, z + 0.02], [0.1, 0.08 * y, 0.14])
    return {
      joints: { ...front, ...hind },
      pieces: [...bones(front), ...bones(hind), paw(front.FrontFoot), paw(hind.HindFoot)],
    }
  })
}
