import type { VanillaComponent } from '@react-three/uikit'
import { vec3 } from 'gl-matrix'
import { type RefObject, useLayoutEffect, useMemo, useRef, useState } from 'react'
import type { Object3D } from 'three'
import type { Widget, WidgetAction } from '../../interaction/room/widgets.ts'
import { newVec3 } from '../../math/geometry.ts'
import { type Surface, surfaces } from '../surfaces.ts'

export type WidgetState = Parameters<Widget['show']>[0]

/** Makes the component that is given the ref something that pointers can act on. */
export function useSurface<Component extends VanillaComponent>(
  id: string,
  action: WidgetAction,
): [ref: RefObject<Component | null>, state: WidgetState] {
  const ref = useRef<Component>(null)
  const [state, setState] = useState<WidgetState>('idle')
  const surface = useMemo(
    (): Surface => ({
      id,
      action: { kind: 'backdrop' },
      isShown: false,
      centre: newVec3(),
      toRight: newVec3(),
      toTop: newVec3(),
      normal: newVec3(),
      show: setState,
      measure() {
        const component = ref.current
        this.isShown = component !== null && isLaidOutAndVisible(component)
        if (component && this.isShown) measureRectangle(this, component)
      },
    }),
    [id],
  )
  useLayoutEffect(() => {
    surface.action = action
  })
  useLayoutEffect(() => {
    surfaces.add(surface)
    return () => {
      surface.isShown = false
      surfaces.delete(surface)
    }
  }, [surface])
  return [ref, state]
}

function isLaidOutAndVisible(component: VanillaComponent): boolean {
  if (!component.size.peek() || !component.isVisible.peek()) return false
  let holder: Object3D | null = component.root.peek().component.parent
  while (holder?.visible) holder = holder.parent
  return holder === null
}

/** A component's matrix takes a unit square to its rectangle. */
function measureRectangle({ centre, toRight, toTop, normal }: Surface, component: VanillaComponent): void {
  component.updateWorldMatrix(true, false)
  const { elements } = component.matrixWorld
  vec3.set(toRight, elements[0] / 2, elements[1] / 2, elements[2] / 2)
  vec3.set(toTop, elements[4] / 2, elements[5] / 2, elements[6] / 2)
  vec3.set(centre, elements[12], elements[13], elements[14])
  vec3.normalize(normal, vec3.cross(normal, toRight, toTop))
}
