import type { Actor } from '../document/document.ts'
import { type Bounds, boundsInScene, type MeshPart } from '../rig/parts.ts'
import { type Stature, statureOf } from '../rig/stature.ts'
import type { Session } from './session.ts'

// How big an actor of the open project is, at rest and at home.

export const statureIn = ({ project }: Session, actor: Actor): Stature =>
  statureOf(project.assets.modelOf(actor), actor.fileToScene)

export const boundsIn = ({ project }: Session, actor: Actor, part?: MeshPart): Bounds =>
  boundsInScene(project.assets.modelOf(actor), actor.fileToScene, part)

/** The first actor's, by which the stage is framed and furnished. */
export const leadStature = (session: Session): Stature => statureIn(session, session.document.actors[0])
