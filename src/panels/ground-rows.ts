// Taking a motion over uneven ground, and holding its feet.

import { currentPartOf } from '../commands/context.ts'
import { hasLocks } from '../commands/foot-lock/locks.ts'
import type { Actor } from '../document/document.ts'
import { isProp, keyTracksOf } from '../document/queries.ts'
import type { Editor } from '../editor/editor.ts'
import { makeGround } from '../editor/make-ground.ts'
import type { Studio } from '../editor/studio.ts'
import { type Button, button, noteRow, type Row } from './items.ts'
import { shortLabel } from './wording.ts'

const MOST_OFFERED = 2
const NO_GROUND = 'There is no ground yet. Add a model of some, or a box or a ramp.'

export function groundRows(studio: Studio): Row[] {
  const { editor, files } = studio
  const { document } = editor.state
  const actor = walkerOf(editor)
  if (!actor) return [noteRow('noWalker', 'There is no character with legs to walk on the ground.')]
  const add = button({
    id: 'addGround',
    label: 'Add ground…',
    tip: `Lay a model of a landscape under ${actor.name}.`,
    icon: 'open',
    needsDesktop: true,
    run: async () => {
      await files.add()
      const added = editor.state.document.actors.slice(document.actors.length).find(isProp)
      if (added) makeGround(editor, added, actor)
    },
  })
  const offers = document.actors
    .filter((each) => isProp(each) && !each.prop && !each.isGround)
    .slice(-MOST_OFFERED)
    .map((model, i): Row => {
      const [id, label] = [`useAsGround${i}`, `Use ${shortLabel(model.name)} as ground`]
      const run = (): void => makeGround(editor, model, actor)
      return { id, items: [button({ id, label, tip: `Let ${actor.name} walk on it.`, run })] }
    })
  const hasGround = document.actors.some(({ isGround }) => isGround)
  return [
    { id: 'addGround', items: [add] },
    ...offers,
    { id: 'followGround', items: [followGroundButton(studio, actor, hasGround)] },
    { id: 'lockOnGround', items: [lockButton(studio, actor, 'lockOnGround')] },
    hasGround
      ? nextStepRow(studio, actor)
      : noteRow('groundNote', offers.length > 0 ? 'Choose what is ground.' : NO_GROUND),
  ]
}

function nextStepRow({ editor, layers }: Studio, actor: Actor): Row {
  const { document } = editor.state
  if (layers.concerns.some(({ remedy }) => remedy.command.do === 'followGround'))
    return noteRow('groundNote', 'The path or the ground has changed. Follow the ground again.', 'warning')
  if (!currentPartOf(document, actor).layers.some(({ role }) => role === 'ground'))
    return noteRow('groundNote', `Following the ground raises and tilts each step of ${actor.name} in this clip.`)
  return hasLocks(document, actor)
    ? noteRow('groundNote', 'To move one step, drag its foot while it stands.')
    : noteRow('groundNote', 'Now lock the feet, so that they do not slide.')
}

/** The selected actor, or else the first that has legs. */
export function walkerOf({ state: { document, selection } }: Editor): Actor | undefined {
  const walkers = document.actors.filter(({ rig }) => rig.chains.some(({ type }) => type === 'leg'))
  return walkers.find(({ name }) => name === selection?.actor) ?? walkers[0]
}

export function lockButton({ editor, longCommands }: Studio, actor: Actor, id: string): Button {
  const told = (): string => {
    const isOnTheSpot = currentPartOf(editor.state.document, actor).pins.some(({ velocity }) => velocity)
    return `The feet are locked.${isOnTheSpot ? ' It walks on the spot, so they go back at one even speed.' : ''}`
  }
  return button({
    id,
    label: 'Lock feet',
    tip: `Find where the feet of ${actor.name} stand, and keep them from sliding there.`,
    run: () => longCommands.run('Locking the feet', { do: 'lockFeet', actor: actor.name }, told),
  })
}

function followGroundButton({ editor, longCommands }: Studio, actor: Actor, hasGround: boolean): Button {
  const isAimed = (): boolean =>
    keyTracksOf(currentPartOf(editor.state.document, actor)).some(({ control }) => control === 'root')
  return button({
    id: 'followGround',
    label: 'Follow the ground',
    tip: `Carry the hips and the steps of ${actor.name} up and down over the ground that this clip crosses.`,
    isDisabled: !hasGround,
    run: () => {
      const wasAimed = isAimed()
      const told = (): string =>
        `${actor.name} follows the ground.${isAimed() && !wasAimed ? ' Its Root was keyed to aim the path across it.' : ''}`
      longCommands.run('Following the ground', { do: 'followGround', actor: actor.name }, told)
    },
  })
}
