import { vec3 } from 'gl-matrix'

const meshOf = (positions, triangles) => ({
  positions: Float32Array.from(positions),
  triangles: Uint32Array.from(triangles),
})

/** A sheet of quads, placed by a function of two shares from 0 to 1. */
export function sheet(columns, rows, pointAt) {
  const positions = []
  const triangles = []
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const here = positions.length / 3
      const above = here + columns + 1
      positions.push(...pointAt(column / columns, row / rows))
      if (row < rows && column < columns) triangles.push(here, here + 1, above + 1, here, above + 1, above)
    }
  }
  return meshOf(positions, triangles)
}

/** A tube along a line in the XY plane, with doubled vertices down one seam. */
export function tube(from, to, radius, { sides = 12, rings = 12, isOpen = false } = {}) {
  const [alongX, alongY] = vec3.normalize([], vec3.subtract([], to, from))
  const rows = isOpen ? rings : rings + 2
  return sheet(sides, rows, (around, along) => {
    const ring = Math.round(along * rows) - (isOpen ? 0 : 1)
    const reach = ring < 0 || ring > rings ? 0 : radius
    const angle = 2 * Math.PI * (around % 1)
    const center = vec3.lerp([], from, to, Math.min(1, Math.max(0, ring / rings)))
    return vec3.scaleAndAdd([], center, [alongY * Math.cos(angle), -alongX * Math.cos(angle), Math.sin(angle)], reach)
  })
}

export function ball([x, y, z], radius, sides = 12) {
  return sheet(sides, sides, (around, down) => {
    const reach = down % 1 === 0 ? 0 : radius * Math.sin(Math.PI * down)
    const angle = 2 * Math.PI * (around % 1)
    return [x + reach * Math.cos(angle), y + radius * Math.cos(Math.PI * down), z + reach * Math.sin(angle)]
  })
}

/** A flat rectangle that faces along Z. */
export function card([left, bottom], [right, top], z = 0, columns = 1, rows = 1) {
  return sheet(columns, rows, (across, up) => [left + (right - left) * across, bottom + (top - bottom) * up, z])
}

export function merged(...meshes) {
  const positions = []
  const triangles = []
  for (const mesh of meshes) {
    for (const vertex of mesh.triangles) triangles.push(vertex + positions.length / 3)
    for (const value of mesh.positions) positions.push(value)
  }
  return meshOf(positions, triangles)
}

export const insideOut = (mesh) => ({ ...mesh, triangles: mesh.triangles.toReversed() })
