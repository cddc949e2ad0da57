// Other people's readers, to check ours against.
import validator from 'gltf-validator'
import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

export async function validatorErrors(bytes) {
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 })
  return issues.messages.filter(({ severity }) => severity === 0).map(({ code, pointer }) => `${code} at ${pointer}`)
}

export async function loadInThree(bytes) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder)
  loader.register(() => ({ name: 'no-images', loadTexture: async () => new Texture() }))
  const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(bytes).buffer, '')
  const nodes = await parser.getDependencies('node')
  const mixer = new AnimationMixer(scene)
  scene.updateMatrixWorld(true)
  return {
    animations,
    nodes,
    play(name, time) {
      mixer.stopAllAction()
      const action = mixer.clipAction(animations.find((animation) => animation.name === name))
      action.setLoop(LoopOnce).play().clampWhenFinished = true
      mixer.setTime(time)
      scene.updateMatrixWorld(true)
    },
    pointOf: (fileNode, pointInNode = [0, 0, 0]) => nodes[fileNode].localToWorld(new Vector3(...pointInNode)).toArray(),
    vertexOf: (fileNode, vertex) =>
      nodes[fileNode].localToWorld(nodes[fileNode].getVertexPosition(vertex, new Vector3())).toArray(),
  }
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2])
