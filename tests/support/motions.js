// Motions to retarget: a walk whose feet are planted by construction, as a BVH and as a VRMA.
import { strToU8 } from 'fflate'
import { MathUtils, Quaternion, Vector3 } from 'three'
import { bvhText, PERSON, turn } from './bvh-files.js'
import { GltfFile } from './gltf-files.js'

const [THIGH, SHIN, STEP] = [44, 42, 40]
const X = [1, 0, 0]

/** The frames, twenty a second, between which each foot is planted. */
export const PLANTED = { leftLeg: [1, 9], rightLeg: [11, 19] }

/** Two steps in a second along +Z, in centimetres, with hips that swivel. `floorAt` gives the floor under a point. */
export function plantedWalk(floorAt = () => 0) {
  return Array.from({ length: 21 }, (_, frame) => {
    const position = new Vector3(0, 90 + floorAt(4 * frame), 4 * frame)
    const hips = turn([0, 1, 0], 12 * Math.sin((frame * Math.PI) / 10))
    const turns = { Hips: hips, 'Left Arm': turn([0, 0, 1], -70), 'Right Arm': turn([0, 0, 1], 70) }
    turns['Left Forearm'] = turn([0, 1, 0], -2 * frame)
    for (const [side, x, swingFrom, start] of [
      ['Left', 10, 10, STEP / 2],
      ['Right', -10, 0, -STEP / 2],
    ]) {
      const swing = MathUtils.clamp((frame - swingFrom) / 10, 0, 1)
      const z = start + 2 * STEP * MathUtils.smoothstep(swing, 0, 1)
      const ankle = new Vector3(x, 7 + floorAt(z) + 12 * Math.sin(Math.PI * swing), z)
      const span = ankle
        .sub(position)
        .applyQuaternion(hips.clone().invert())
        .sub(new Vector3(x, -5, 0))
      const angleAt = (a, b, opposite) => MathUtils.radToDeg(Math.acos((a * a + b * b - opposite ** 2) / (2 * a * b)))
      const thigh = new Quaternion().setFromUnitVectors(new Vector3(0, -1, 0), span.clone().normalize())
      thigh.multiply(turn(X, -angleAt(THIGH, span.length(), SHIN)))
      const shin = turn(X, 180 - angleAt(THIGH, SHIN, span.length()))
      const foot = hips.clone().multiply(thigh).multiply(shin).invert()
      Object.assign(turns, { [`${side} Thigh`]: thigh, [`${side} Shin`]: shin, [`${side} Foot`]: foot })
    }
    return { position, turns }
  })
}

export const walkBvh = (frames = plantedWalk()) => strToU8(bvhText({ frames }))

const VRM_PARTS = { Thigh: 'UpperLeg', Shin: 'LowerLeg', Collar: 'Shoulder', Arm: 'UpperArm', Forearm: 'LowerArm' }

/** The walk on joints with no names, and a smile that comes and goes. */
export function walkVrma() {
  const frames = plantedWalk()
  const times = frames.map((_, frame) => frame / 20)
  const nodes = PERSON.map(([name, parent, offset]) => {
    const children = [...PERSON.keys()].filter((child) => PERSON[child][1] === name)
    return { translation: parent ? offset.map((cm) => cm / 100) : [0, 0.98, 0], ...(children.length && { children }) }
  })
  const boneOf = ([side, part]) => side.toLowerCase() + (VRM_PARTS[part] ?? part ?? '')
  const humanBones = Object.fromEntries(PERSON.map(([name], node) => [boneOf(name.split(' ')), { node }]))
  const happy = nodes.push({}) - 1
  const file = new GltfFile(nodes).animate('', [
    { node: 0, path: 'translation', times, values: frames.map(({ position }) => [...position.divideScalar(100)]) },
    ...PERSON.flatMap(([name], node) =>
      frames[0].turns[name]
        ? { node, path: 'rotation', times, values: frames.map(({ turns }) => [...turns[name]]) }
        : [],
    ),
    { node: happy, path: 'translation', times: [0, 0.5, 1], values: [0, 0, 0, 0.8, 0, 0, 0, 0, 0] },
  ])
  const expressions = { preset: { happy: { node: happy } } }
  file.json.scenes[0].nodes.push(happy)
  file.json.extensionsUsed = ['VRMC_vrm_animation']
  file.json.extensions = { VRMC_vrm_animation: { specVersion: '1.0', humanoid: { humanBones }, expressions } }
  return file.glb()
}
