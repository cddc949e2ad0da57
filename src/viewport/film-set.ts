import {
  CircleGeometry,
  Color,
  DirectionalLight,
  Mesh,
  Scene,
  ShadowMaterial,
  SRGBColorSpace,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three'
import type { Shot } from '../editor/shot.ts'
import type { ActorEvaluator } from '../evaluate/actor-evaluator.ts'
import { newVec3 } from '../math/geometry.ts'
import { PALETTE } from '../panels/palette.ts'
import type { Cast } from './cast.ts'
import { drawingInto } from './drawing-into.ts'
import { FloorMesh, stageFloorOf } from './floor.tsx'
import { GroundLine } from './ground-line.ts'
import { fitShadow, KEY_LIGHT, SHADOW_OPACITY } from './lights.tsx'
import { ViewCamera } from './view-camera.ts'

const [hips, hipsInScene] = [new Vector3(), newVec3()]

/** A cast with the page's floor and light, and nothing else: no handles, overlays or panels. */
export class FilmSet {
  private readonly scene = new Scene()
  private readonly camera = new ViewCamera()
  private readonly light = new DirectionalLight(KEY_LIGHT.colour, KEY_LIGHT.intensity)
  private readonly groundLine = new GroundLine()
  private readonly floor: FloorMesh
  private readonly catcher: Mesh<CircleGeometry, ShadowMaterial>
  private readonly cast: Cast
  private readonly extent: number

  /** `page` lends its light from all round. `extent` is the first actor's size. The cast is disposed of with the set. */
  constructor(cast: Cast, page: Scene, extent: number, hasShadow = true) {
    const { scene, light } = this
    this.cast = cast
    this.extent = extent
    this.floor = new FloorMesh(stageFloorOf(extent))
    this.catcher = new Mesh(
      new CircleGeometry(1.5 * extent, 16),
      new ShadowMaterial({ opacity: SHADOW_OPACITY, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2 }),
    )
    Object.assign(this.catcher, { renderOrder: -1, receiveShadow: true, visible: hasShadow }).rotateX(-Math.PI / 2)
    // With the same lights as the page, materials need no other programs.
    light.castShadow = true
    light.shadow.mapSize.setScalar(hasShadow ? KEY_LIGHT.mapSize : 1)
    Object.assign(light.shadow, { radius: KEY_LIGHT.softness, intensity: Number(hasShadow) })
    Object.assign(light.shadow, { autoUpdate: hasShadow, needsUpdate: true })
    fitShadow(light, extent)
    Object.assign(this.camera, { near: extent / 100, far: extent * 400 })
    scene.background = new Color(PALETTE.backdrop)
    scene.environment = page.environment
    scene.environmentIntensity = page.environmentIntensity
    scene.add(cast, light, light.target, this.floor, this.groundLine, this.catcher)
  }

  /** Into whatever the renderer is set to draw to. */
  draw(renderer: WebGLRenderer, evaluators: readonly ActorEvaluator[], shot: Shot, aspect: number): void {
    const { light, camera } = this
    const [{ actor, pose }] = evaluators
    this.cast.show(evaluators)
    light.target.position.copy(hips.fromArray(pose.positionOf(actor.rig.hips ?? 0, hipsInScene)))
    light.position.copy(hips).addScaledVector(KEY_LIGHT.toward, 2 * this.extent)
    this.catcher.position.set(hips.x, 0, hips.z)
    this.floor.centreOn(hipsInScene)
    camera.aspect = aspect
    camera.show(shot)
    this.groundLine.follow(camera)
    renderer.render(this.scene, camera)
  }

  drawInto(
    target: WebGLRenderTarget,
    renderer: WebGLRenderer,
    evaluators: readonly ActorEvaluator[],
    shot: Shot,
  ): void {
    drawingInto(target, renderer, () => this.draw(renderer, evaluators, shot, target.width / target.height))
  }

  dispose(): void {
    const { cast, light, floor, groundLine, catcher } = this
    for (const each of [cast, light, floor, groundLine, catcher.geometry, catcher.material]) each.dispose()
  }
}

/** It holds the bytes that a screen would: three maps tones and encodes sRGB only for a screen, or for a headset's. */
export function screenLikeTarget(width: number, height: number): WebGLRenderTarget {
  const target = new WebGLRenderTarget(width, height, {
    samples: 4,
    colorSpace: SRGBColorSpace,
    internalFormat: 'RGBA8',
  })
  return Object.assign(target, { isXRRenderTarget: true })
}
