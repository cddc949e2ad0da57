import type { Command } from '../commands/run.ts'
import type { Actor } from '../document/document.ts'
import { isPosed } from '../document/queries.ts'
import { statureIn } from './actor-size.ts'
import type { Editor } from './editor.ts'

/** A model that is no higher than this share of its width is a landscape, and no piece of furniture. */
const LANDSCAPE_HEIGHT = 0.35

/** A landscape was stood to one side as it was added, and a large one was taken to be in centimetres. */
export function makeGround(editor: Editor, model: Actor, walker: Actor): void {
  const { height, extent } = statureIn(editor.state, model)
  const isLandscape = height < LANDSCAPE_HEIGHT * extent && !isPosed(editor.state.document, model)
  const actor = model.name
  const toMetres: Command[] = isLandscape && model.fileToScene.scale < 1 ? [{ do: 'orient', actor, unit: 'm' }] : []
  const home = isLandscape ? walker.home : undefined
  if (editor.run([...toMetres, { do: 'setActor', actor, ground: true, clearWarnings: true, home }]))
    editor.tell('info', `${actor} is ground. Press "Follow the ground" to walk on it.`, { speaksOfUndo: true })
}
