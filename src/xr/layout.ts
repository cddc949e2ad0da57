import { quat, vec3 } from 'gl-matrix'
import type { Stage } from '../interaction/stage.ts'
import { newQuat, newVec3, Y_AXIS } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Stature } from '../rig/stature.ts'
import type { Comfort } from './comfort.ts'

const PUPPET_METRES = 0.42
/** Any deeper, and an animal's paws would stand in the transport panel. */
const PUPPET_DEPTH_METRES = 0.24
/** Measured from the head, level and facing -Z, for a right-handed person who stands. */
const FROM_HEAD: Record<Layout['size'] | PanelName, Vec3> = {
  puppet: [0, -0.29, -0.55],
  lifeSize: [0, 0, -1.1],
  transport: [0, -0.375, -0.45],
  tools: [0.5, -0.02, -0.38],
  sheet: [-0.47, 0.02, -0.43],
  viewfinder: [-0.3, 0.05, -0.64],
  viewfinderOverSheet: [-0.46, 0.31, -0.54],
  message: [0, 0.24, -0.66],
}

/** One who sits cannot step closer, and has a lap or a desk in the way. So things are nearer, and the low ones higher. */
const FROM_SEATED_HEAD: typeof FROM_HEAD = {
  ...FROM_HEAD,
  puppet: [0, -0.23, -0.5],
  lifeSize: [0, 0, -0.7],
  transport: [0, -0.315, -0.4],
  tools: [0.46, 0.08, -0.35],
}
/** For one who sits, the floor sinks to this far below the eyes, so that a life-size character is met face to face. */
const STANDING_EYES_METRES = 1.6

const PANEL_NAMES = ['transport', 'tools', 'sheet', 'viewfinder', 'viewfinderOverSheet', 'message'] as const
type PanelName = (typeof PANEL_NAMES)[number]

/** Where a panel hangs in the room. It faces the place from which it was last arranged or moved. */
export interface PanelPlace {
  position: Vec3
  facing: Vec3
}

/** Where the head is, and where the stage and the panels are put before it. The person is never moved. */
export class Layout {
  readonly head: Vec3 = [0, 1.6, 0]
  readonly headRotation: Quat = newQuat()
  readonly panels = Object.fromEntries(
    PANEL_NAMES.map((name) => [name, { position: newVec3(), facing: newVec3() }]),
  ) as Record<PanelName, PanelPlace>
  size: 'puppet' | 'lifeSize' = 'puppet'
  comfort: Comfort = { isLeftHanded: false, isSeated: false }
  /** The height at which the room's floor is drawn. */
  floorMetres = 0

  arrangePanels(): void {
    for (const name of PANEL_NAMES) {
      this.fromHead(this.panels[name].position, name)
      vec3.copy(this.panels[name].facing, this.head)
    }
  }

  /** Stands the point `footInScene` before the person, with the character facing them. */
  arrangeStage(stage: Stage, footInScene: Readonly<Vec3>, { extent, depth }: Stature): void {
    const foot = this.fromHead(newVec3(), this.size)
    const isSunk = this.size === 'lifeSize' && this.comfort.isSeated
    this.floorMetres = isSunk ? Math.min(this.head[1] - STANDING_EYES_METRES, 0) : 0
    if (this.size === 'lifeSize') foot[1] = this.floorMetres
    const scale = this.size === 'puppet' ? Math.min(PUPPET_METRES / extent, PUPPET_DEPTH_METRES / depth) : 1
    stage.stand(footInScene, foot, this.yawRadians, scale)
  }

  /** For when `moveHead` only gives the head new coordinates: the stage and the panels stay where the person sees them. */
  keepInView(stage: Stage, moveHead: () => void): void {
    const [headBefore, yawBefore] = [vec3.clone(this.head), this.yawRadians]
    moveHead()
    const turnRadians = this.yawRadians - yawBefore
    const turn = quat.setAxisAngle(newQuat(), Y_AXIS, turnRadians)
    const places = Object.values(this.panels).flatMap(({ position, facing }) => [position, facing])
    for (const place of [stage.position, ...places]) {
      vec3.add(place, this.head, vec3.transformQuat(place, vec3.subtract(place, place, headBefore), turn))
    }
    stage.place(stage.position, stage.yawRadians + turnRadians, stage.scale)
  }

  private get yawRadians(): number {
    // The ear-to-ear line stays level however far the head looks up or down.
    const [x, , z] = vec3.transformQuat(newVec3(), [1, 0, 0], this.headRotation)
    return Math.atan2(-z, x)
  }

  private fromHead(out: Vec3, name: keyof typeof FROM_HEAD): Vec3 {
    const { isLeftHanded, isSeated } = this.comfort
    const [x, y, z] = (isSeated ? FROM_SEATED_HEAD : FROM_HEAD)[name]
    const offset: Vec3 = [isLeftHanded ? -x : x, y, z]
    vec3.add(out, this.head, vec3.transformQuat(out, offset, quat.setAxisAngle(newQuat(), Y_AXIS, this.yawRadians)))
    return out
  }
}
