import type { Command } from '../commands/run.ts'
import type { Player } from '../evaluate/player.ts'
import type { Pose } from '../evaluate/pose.ts'
import type { Exported } from '../export/job.ts'
import type { ExportOptions } from '../export/options.ts'
import type { ExportFormat } from '../export/writers.ts'
import type { Report } from '../review/fault.ts'
import type { Controller, Finger, Spring } from '../rig/rig.ts'

export interface Project {
  /** A model joins as another actor, with its clips. A motion is retargeted, and becomes the current clip. It is one undo step. */
  add(fileName: string, bytes: Uint8Array, sideFiles?: SideFiles, options?: AddOptions): Promise<void>
  /** Runs the commands in order, all or none, as one undo step. */
  run(commands: Command[]): void
  undo(): void
  redo(): void
  inspect(): Inspection
  /** The foot slide, pops, ground penetration and tracking gaps of the current clip. */
  check(): Report
  /** The first actor in the current clip. The same time gives the same pose, whatever was asked before. */
  pose(time: number): Pose
  /** A player of the first actor in the current clip, as they are now. What it holds does not change the project. */
  player(): Player
  /** A `.bunraku` holds the whole project. A GLB or an FBX holds every clip, and a BVH or a VRMA the current one. */
  export(format: ExportFormat, options?: ExportOptions): Promise<Uint8Array>
  /** The same bytes, with the keys that were kept of each clip, its worst error, and what the format left out. */
  exportWithReport(format: ExportFormat, options?: ExportOptions): Promise<Exported>
}

/** The buffers and textures that a model names, by their paths from its folder. */
export type SideFiles = Record<string, Uint8Array>

export interface AddOptions {
  /** By default, a file is a motion if it has animation and no mesh, or if another of these options is given. */
  as?: 'motion' | 'actor'
  /** Who performs a motion. The first actor by default. */
  actor?: string
  /** Whether a motion's travel over the ground is taken out. */
  inPlace?: boolean
}

export interface Inspection {
  actors: {
    name: string
    /** A prop was made here, or is a model with no joints to pose. */
    kind: 'character' | 'prop' | 'camera'
    body: 'biped' | 'quadruped' | 'other'
    /** Whether it is a flat puppet. */
    flat: boolean
    /** Sixteen numbers, column by column, from the file's space to the scene's. */
    matrix: number[]
    joints: { name: string; parent: string | null }[]
    hips: string | null
    chest: string | null
    head: string | null
    /** A limb's joints are its upper, lower and end joint; a three-segment leg has four. A long chain lists all. */
    chains: {
      name: string
      type: 'simple' | 'arm' | 'leg' | 'long'
      joints: string[]
      clavicle: string | null
      /** Joints that are parented elsewhere, and go with its end. */
      carried: string[]
      fingers: { name: Finger['name']; joints: string[] }[]
    }[]
    /** With the names of controllers, which stand for controls. */
    controls: string[]
    controllers: Controller[]
    springs: (Omit<Spring, 'joints'> & { joints: string[] })[]
  }[]
  clips: { name: string; duration: number }[]
  /** The current one. */
  clip: string
  warnings: string[]
}
