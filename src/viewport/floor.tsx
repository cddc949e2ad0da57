import { useFrame } from '@react-three/fiber'
import { type ReactNode, useMemo, useRef } from 'react'
import { Color, type Mesh, Vector2 } from 'three'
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

/** A ruled disc at y = 0 that fades toward its edge. It hides nothing that is under it. */
export function Floor({ radius, cell, groundOpacity, centre, fadesFrom = 0.15 }: FloorProps): ReactNode {
  const mesh = useRef<Mesh>(null)
  const uniforms = useMemo(
    () => ({
      ground: { value: new Color(PALETTE.floor) },
      line: { value: new Color(PALETTE.line) },
      radius: { value: radius },
      offset: { value: new Vector2() },
      fadesFrom: { value: fadesFrom },
      cell: { value: cell },
      groundOpacity: { value: groundOpacity },
    }),
    [radius, cell, groundOpacity, fadesFrom],
  )
  useFrame(() => {
    if (!centre) return
    mesh.current?.position.fromArray(centre)
    uniforms.offset.value.set(centre[0], -centre[2])
  })
  return (
    <mesh ref={mesh} rotation-x={-Math.PI / 2} renderOrder={-2}>
      <planeGeometry args={[2 * radius, 2 * radius]} />
      <shaderMaterial
        args={[{ uniforms, vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER }]}
        transparent
        depthWrite={false}
      />
    </mesh>
  )
}
