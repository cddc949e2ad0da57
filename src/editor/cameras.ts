import { quat, vec3 } from 'gl-matrix'
import { createStore } from 'zustand/vanilla'
import type { Command } from '../commands/run.ts'
import type { Actor, CameraProp } from '../document/document.ts'
import { freeName } from '../document/names.ts'
import { isCamera } from '../document/queries.ts'
import { newQuat, newVec3, turnBetween } from '../math/geometry.ts'
import type { Quat, Vec3 } from '../math/types.ts'
import type { Editor } from './editor.ts'
import { type Shot, subjectOf } from './shot.ts'

/** From the character, in its own lengths: within reach of someone who has it as a puppet, and not in their way. */
const NEW_CAMERA = { offset: [-0.6, 0.12, 0.8] as Vec3, fovDegrees: 65 }

export interface CamerasState {
  /** The camera that films. With none, the present view does. */
  chosen: string | null
  /** Whether what it sees is shown: in the desktop's viewport, or on the headset's viewfinder. */
  isLookingThrough: boolean
}

/** Which camera is in use, and the ways to place one. */
export class Cameras {
  readonly store = createStore<CamerasState>(() => ({ chosen: null, isLookingThrough: false }))
  /** What the person sees. The viewport sets this. */
  presentView = (): Shot => ({ position: newVec3(), rotation: newQuat(), fovDegrees: NEW_CAMERA.fovDegrees })
  /** Whether that view goes along with a character that travels. */
  isViewFollowing = (): boolean => false
  /** A new camera goes on the side where the headset's tools are not. */
  isLeftHanded = false
  private readonly editor: Editor

  constructor(editor: Editor) {
    this.editor = editor
    editor.session.subscribe((now, before) => {
      if (now.mode !== before.mode || now.project !== before.project) this.lookThrough(false)
      if (now.selection !== before.selection && this.all.some(({ name }) => name === now.selection?.actor))
        this.store.setState({ chosen: now.selection?.actor })
      else if (now.project !== before.project || now.document.actors !== before.document.actors)
        this.followActors(now.project === before.project ? before.document.actors : [])
    })
    this.followActors([])
  }

  get state(): CamerasState {
    return this.store.getState()
  }

  get all(): (Actor & { prop: CameraProp })[] {
    return this.editor.state.document.actors.filter(isCamera)
  }

  choose(name: string | null): void {
    this.store.setState({ chosen: name, isLookingThrough: name !== null && this.state.isLookingThrough })
    if (name !== null) this.editor.select({ actor: name, control: 'root' })
  }

  lookThrough(isLookingThrough: boolean): void {
    const chosen = this.state.chosen ?? (isLookingThrough ? this.all[0]?.name : null) ?? null
    this.store.setState({ chosen, isLookingThrough: isLookingThrough && chosen !== null })
  }

  /** Beside the character, looking at it. */
  add(): void {
    const { middle, extent } = subjectOf(this.editor)
    // Feet are nearer to its edge than a head is.
    middle[1] -= 0.03 * extent
    const [x, y, z] = NEW_CAMERA.offset
    const position = vec3.scaleAndAdd(newVec3(), middle, [this.isLeftHanded ? -x : x, y, z], extent) as Vec3
    // Each goes above the last, as two in one place could not be told apart.
    position[1] += 0.15 * extent * this.all.length
    this.addAs({ position, lookAt: middle, fovDegrees: NEW_CAMERA.fovDegrees })
  }

  addAtView(): void {
    const { position, rotation, fovDegrees } = this.presentView()
    if (this.addAs({ position, rotation, fovDegrees })) this.lookThrough(true)
  }

  /** Puts the chosen camera at the present view, as a drag of its handle would. */
  moveToView(): void {
    const { editor } = this
    const camera = this.all.find(({ name }) => name === this.state.chosen)
    if (!camera) return
    const { position, rotation } = this.presentView()
    editor.transport.stop()
    editor.place([{ actor: camera.name, control: 'root', position, rotation: rootTurnOf(camera, rotation) }])
  }

  private addAs(fields: Omit<Extract<Command, { do: 'addCamera' }>, 'do' | 'name'>): boolean {
    const name = freeName(this.editor.state.document.actors, 'Camera')
    const wasAdded = this.editor.run([{ do: 'addCamera', name, ...fields }])
    if (wasAdded) this.choose(name)
    return wasAdded
  }

  /** A camera that is renamed stays chosen. The first of a project, or one in place of a removed one, is chosen unasked. */
  private followActors(before: readonly Actor[]): void {
    const { all, state } = this
    const hadCameras = before.some(isCamera)
    const isKept = state.chosen === null || all.some(({ name }) => name === state.chosen)
    if (hadCameras && isKept) return
    const renamed = all.find(({ model }) => model === before.find(({ name }) => name === state.chosen)?.model)
    const chosen = (renamed ?? all[0])?.name ?? null
    this.store.setState({ chosen, isLookingThrough: state.isLookingThrough && renamed !== undefined })
  }
}

/** What `root` must be given for a camera to have a turn in the scene, as root's turn counts from home. */
export function rootTurnOf({ fileToScene }: Actor, turnInScene: Readonly<Quat>): Quat {
  const turn = turnBetween(newQuat(), fileToScene.rotation, turnInScene)
  return quat.normalize(turn, turn) as Quat
}
