// How each kind of batch reads an instance's `form`. All but rings show through the body.
import { DoubleSide, ShaderMaterial, type ShaderMaterialParameters } from 'three'

/** `shaping` sets `point` from the geometry, and may change `colour`. `shading` may change `gl_FragColor`. */
function batchMaterial(shaping: string, more: ShaderMaterialParameters = {}, shading = ''): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: `attribute vec3 origin, form;
      attribute vec4 turn, tint;
      attribute float size;
      varying vec4 colour;
      varying vec2 place;
      vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
      void main() {
        vec3 point;
        colour = tint;
        place = uv;
        ${shaping}
        gl_Position = projectionMatrix * modelViewMatrix * vec4(origin + turned(point), 1.0);
      }`,
    fragmentShader: `varying vec4 colour;
      varying vec2 place;
      void main() {
        gl_FragColor = colour;
        ${shading}
        #include <colorspace_fragment>
      }`,
    transparent: true,
    depthTest: false,
    depthWrite: false,
    ...more,
  })
}

/** Form: its own glow, and how much light from above the viewer adds. */
export const knobMaterial = (): ShaderMaterial =>
  batchMaterial(`point = position * size;
    float light = dot(normalize(normalMatrix * turned(normal)), normalize(vec3(0.35, 0.75, 0.55)));
    colour.rgb *= form.x + form.y * max(light, 0.0);`)

/** Form: its radius. */
export const rodMaterial = (): ShaderMaterial => batchMaterial('point = position * vec3(form.x, size, form.x);')

/** A tube about Z, centred on +X, from a sheet. Form: the radians that it spans, and the tube's radius. */
export const ringMaterial = (): ShaderMaterial =>
  batchMaterial(
    `float along = (uv.x - 0.5) * form.x, about = uv.y * 6.2831853;
    point = vec3(vec2(cos(along), sin(along)) * (size + form.y * cos(about)), form.y * sin(about));`,
    { depthTest: true },
  )

/** What a bone sweeps as it turns about Z, from a sheet. Form: radians from +X at each end, and the bone's from Z. */
export const fanMaterial = (): ShaderMaterial =>
  batchMaterial(
    `float along = mix(form.x, form.y, uv.x);
    point = vec3(vec2(cos(along), sin(along)) * sin(form.z), cos(form.z)) * size * uv.y;`,
    { side: DoubleSide, forceSinglePass: true },
    'gl_FragColor.a *= mix(0.38, 1.0, smoothstep(0.9, 0.95, place.y));',
  )
