import { type ReactNode, useMemo } from 'react'
import { Color } from 'three'
import { PALETTE } from '../panels/palette.ts'

const VERTEX_SHADER = `varying vec2 place;
  void main() {
    place = position.xy;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`

const FRAGMENT_SHADER = `uniform vec3 ground;
  uniform vec3 line;
  uniform float radius;
  uniform float cell;
  uniform float groundOpacity;
  varying vec2 place;
  void main() {
    vec2 cells = place / cell;
    vec2 pixelsToLine = abs(fract(cells - 0.5) - 0.5) / fwidth(cells);
    float onLine = 1.0 - min(min(pixelsToLine.x, pixelsToLine.y), 1.0);
    float fade = 1.0 - smoothstep(0.15, 1.0, length(place) / radius);
    gl_FragColor = vec4(mix(ground, line, onLine), fade * max(groundOpacity, onLine));
    #include <colorspace_fragment>
  }`

interface FloorProps {
  radius: number
  cell: number
  /** At zero, only the lines are drawn. */
  groundOpacity: number
}

/** A ruled disc at y = 0 that fades toward its edge. It hides nothing that is under it. */
export function Floor({ radius, cell, groundOpacity }: FloorProps): ReactNode {
  const uniforms = useMemo(
    () => ({
      ground: { value: new Color(PALETTE.floor) },
      line: { value: new Color(PALETTE.line) },
      radius: { value: radius },
      cell: { value: cell },
      groundOpacity: { value: groundOpacity },
    }),
    [radius, cell, groundOpacity],
  )
  return (
    <mesh rotation-x={-Math.PI / 2} renderOrder={-2}>
      <planeGeometry args={[2 * radius, 2 * radius]} />
      <shaderMaterial
        args={[{ uniforms, vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER }]}
        transparent
        depthWrite={false}
      />
    </mesh>
  )
}
