import { useFrame } from '@react-three/fiber'
import { type ReactNode, useEffect, useMemo } from 'react'
import { Color, Mesh, PlaneGeometry, ShaderMaterial, Vector2 } from 'three'
import type { Vec3 } from '../math/types.ts'
import { PALETTE } from '../panels/palette.ts'

const VERTEX_SHADER = `varying vec2 place;
  void main() {
    place = position.xy;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`

const FRAGMENT_SHADER = `uniform vec3 ground;
  uniform vec3 line;
  uniform vec2 offset;
  uniform float radius;
  uniform float fadesFrom;
  uniform float cell;
  uniform float groundOpacity;
  varying vec2 place;
  void main() {
    vec2 cells = (place + offset) / cell;
    vec2 pixelsToLine = abs(fract(cells - 0.5) - 0.5) / fwidth(cells);
    float onLine = 1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0);
    float fade = 1.0 - smoothstep(fadesFrom, 1.0, length(place) / radius);
    gl_FragColor = vec4(mix(ground, line, onLine), fade * max(groundOpacity, onLine));
    #include <colorspace_fragment>
  }`

interface FloorProps {
  radius: number
  cell: number
  /** At zero, only the lines are drawn. */
  groundOpacity: number
  /** Read on every frame. The disc goes with it, and the lines stay where they are. */
  centre?: Readonly<Vec3>
  /** A share of the radius. */
  fadesFrom?: number
}

/** The desktop's, for a character of this size. */
export const stageFloorOf = (extent: number): FloorProps => ({
  radius: 3.5 * extent,
  cell: 10 ** Math.round(Math.log10(extent)) / 2,
  groundOpacity: 1,
})

/** A ruled disc at y = 0 that fades toward its edge. It hides nothing that is under it. */
export class FloorMesh extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor({ radius, cell, groundOpacity, fadesFrom = 0.15 }: FloorProps) {
    const uniforms = {
      ground: { value: new Color(PALETTE.floor) },
      line: { value: new Color(PALETTE.line) },
      radius: { value: radius },
      offset: { value: new Vector2() },
      fadesFrom: { value: fadesFrom },
      cell: { value: cell },
      groundOpacity: { value: groundOpacity },
    }
    const shaders = { vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER }
    super(
      new PlaneGeometry(2 * radius, 2 * radius),
      new ShaderMaterial({ uniforms, ...shaders, transparent: true, depthWrite: false }),
    )
    this.rotation.x = -Math.PI / 2
    this.renderOrder = -2
  }

  centreOn([x, , z]: Readonly<Vec3>): void {
    this.position.set(x, 0, z)
    this.material.uniforms.offset.value.set(x, -z)
  }

  override dispose(): void {
    this.geometry.dispose()
    this.material.dispose()
  }
}

export function Floor({ radius, cell, groundOpacity, centre, fadesFrom }: FloorProps): ReactNode {
  const mesh = useMemo(
    () => new FloorMesh({ radius, cell, groundOpacity, fadesFrom }),
    [radius, cell, groundOpacity, fadesFrom],
  )
  useEffect(() => () => mesh.dispose(), [mesh])
  useFrame(() => centre && mesh.centreOn(centre))
  return <primitive object={mesh} />
}
