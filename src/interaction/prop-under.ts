import { vec3 } from 'gl-matrix'
import { Ray as ThreeRay, Vector3 } from 'three'
import type { Editor } from '../editor/editor.ts'
import { isSolid } from '../editor/props.ts'
import type { ControlRef } from '../editor/session.ts'
import { newVec3, unrotate } from '../math/geometry.ts'
import type { Vec3 } from '../math/types.ts'
import type { Ray } from './ray.ts'

/** The nearest prop whose surface a ray meets. Imported ground is left out, as it is the backdrop. */
export function propUnder({ evaluators, state }: Editor, { origin, direction }: Ray): ControlRef | null {
  let nearest: { actor: string; metres: number } | null = null
  const [a, b, c, hit] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()]
  for (const { actor, actorSpace } of evaluators) {
    if (!isSolid(actor) || (actor.isGround && !actor.prop)) continue
    const { position, rotation, scale } = actor.fileToScene
    const inFile = (inScene: Readonly<Vec3>): Vector3 => {
      const point: Vec3 = [...inScene]
      actorSpace.fromScene('position', point)
      vec3.subtract(point, vec3.add(point, point, actor.home), position)
      return new Vector3(...unrotate(point, point, rotation)).divideScalar(scale)
    }
    const ray = new ThreeRay(inFile(origin)).lookAt(inFile(vec3.add(newVec3(), origin, direction) as Vec3))
    const { positionsInFile, triangles } = state.project.assets.modelOf(actor).surface
    for (let at = 0; at < triangles.length; at += 3) {
      a.fromArray(positionsInFile, 3 * triangles[at])
      b.fromArray(positionsInFile, 3 * triangles[at + 1])
      c.fromArray(positionsInFile, 3 * triangles[at + 2])
      if (!ray.intersectTriangle(a, b, c, false, hit)) continue
      const metres = hit.distanceTo(ray.origin) * scale
      if (metres < (nearest?.metres ?? Infinity)) nearest = { actor: actor.name, metres }
    }
  }
  return nearest && { actor: nearest.actor, control: 'root' }
}
