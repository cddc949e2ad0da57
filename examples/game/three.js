// The mannequin waves with one hand, and keeps the other wrist at a circling ball. A click gives that hand a recoil.
import { loadCast } from 'bunraku/player'
import {
  HemisphereLight,
  Mesh,
  MeshNormalMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  WebGLRenderer,
} from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { RECOIL } from './recoil.js'

const cast = await loadCast(await (await fetch('mannequin.bunraku')).arrayBuffer())
const { scene: character } = await new GLTFLoader().parseAsync(await cast.glb(), '')
const player = cast.bind(character)
character.rotation.y = -0.4

const ball = new Mesh(new SphereGeometry(0.03), new MeshNormalMaterial())
ball.name = 'ball'
const scene = new Scene().add(character, ball, new HemisphereLight('white', 'slategray', 3))
const camera = new PerspectiveCamera(40, innerWidth / innerHeight)
camera.position.set(0, 0.95, 3.3)
const renderer = new WebGLRenderer({ antialias: true, alpha: true })
renderer.setSize(innerWidth, innerHeight)
document.getElementById('game').append(renderer.domElement)

let seconds = 0
addEventListener('pointerdown', () => player.linkLayer(RECOIL, seconds))
renderer.setAnimationLoop((milliseconds) => {
  seconds = milliseconds / 1000
  ball.position.set(0.15 + 0.08 * Math.cos(seconds), 1.25 + 0.08 * Math.sin(seconds), 0.38)
  player.hold('leftArm.target', ball.position.toArray())
  player.evaluate(seconds)
  renderer.render(scene, camera)
})
