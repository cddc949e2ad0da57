import { createContext, use, useEffect, useReducer } from 'react'
import type { Object3D } from 'three'
import { type StoreApi, useStore } from 'zustand'
import type { Session } from '../editor/session.ts'
import { type Studio, subscribeToStudio } from '../editor/studio.ts'
import type { Follow } from '../interaction/follow.ts'
import type { Handles } from '../interaction/handles.ts'
import type { Stage } from '../interaction/stage.ts'
import type { Tools } from '../interaction/tools/tools.ts'

/** The studio, and how it is laid before the person. */
export interface View extends Studio {
  follow: Follow
  handles: Handles
  stage: Stage
  tools: Tools
}

/** Where the scene is shown. It is struggling once frames have been dropped there. */
export type Presence = Pick<
  StoreApi<{ isInHeadset: boolean; isStruggling: boolean }>,
  'getState' | 'getInitialState' | 'subscribe'
>

export const ViewContext = createContext<View | null>(null)

export function useView(): View {
  const view = use(ViewContext)
  if (!view) throw new Error('This component must be inside a ViewContext.')
  return view
}

export function useSession<Selected>(select: (session: Session) => Selected): Selected {
  return useStore(useView().editor.session, select)
}

/** A panel's description, or any other that is made from the studio, kept up to date. */
export function usePanel<Description>(source: (studio: Studio) => Description): Description {
  const view = useView()
  const [, refresh] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    refresh()
    return subscribeToStudio(view, refresh)
  }, [view])
  return source(view)
}

/** The order of one frame. Everything that only draws comes at 0, and what comes after that draws the screen itself. */
export const FRAME_ORDER = { input: -30, tick: -20, camera: -10, drawInstead: 1 } as const

/** Gives an object the stage's place in the room, so that what is in it is in scene space. */
export function standAsStage(object: Object3D | null, { position, rotation, scale }: Stage): void {
  object?.position.fromArray(position)
  object?.quaternion.fromArray(rotation)
  object?.scale.setScalar(scale)
}
