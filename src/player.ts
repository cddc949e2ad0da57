// `bunraku/player`: plays a saved project in a game's own three scene, with none of the editor.
import { actorOf, durationOf } from './document/queries.ts'
import { readProjectFile } from './formats/project-file.ts'
import { type BoundPlayer, bindPlayer } from './game/bound-player.ts'
import type { SceneObject } from './game/scene-object.ts'
import { readAssets } from './project/read-assets.ts'

export type { MotionLayerFile as MotionLayer } from './document/motion-layer.ts'
export type { BoundPlayer, PlayOptions } from './game/bound-player.ts'

export interface Cast {
  readonly actors: readonly string[]
  readonly clips: readonly { name: string; duration: number }[]
  /** An actor's model, for three's `GLTFLoader`. The first actor's by default. */
  glb(actor?: string): Promise<ArrayBuffer>
  /** A player for the scene of an actor's GLB, or a clone of it. It begins on the current clip, from time zero. */
  bind(character: SceneObject, actor?: string): BoundPlayer
}

/** Reads a `.bunraku` file. Bad input throws an error that names the cause. */
export async function loadCast(bytes: Uint8Array | ArrayBuffer): Promise<Cast> {
  const stored = readProjectFile('The file', new Uint8Array(bytes))
  const { document } = stored
  const assets = await readAssets(stored, 'The file')
  return {
    actors: document.actors.map(({ name }) => name),
    clips: document.clips.map((clip) => ({ name: clip.name, duration: durationOf(clip, document, assets) })),
    async glb(actor) {
      const { actorFileOf } = await import('./export/actor-file.ts')
      return actorFileOf({ document, assets }, actorOf(document, actor)).glb.slice().buffer
    },
    bind: (character, actor) => bindPlayer(character, actorOf(document, actor), document, assets),
  }
}
