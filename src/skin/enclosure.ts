import type { Vec3 } from '../math/types.ts'
import { BLOCK_STEPS, stridesOf } from './grid.ts'

/** One way along each of the 13 lines from a cell through its neighbours. */
const LINES = BLOCK_STEPS.slice(14)

/**
 * The cells of a surface and those within it. A flood from outside would pour in at an open neck, so a cell is
 * within when the surface rings it in some slice and no line through it is clear at both ends, as one is between
 * a hip and the arm that rests on it. The bore of an open tube is seen through, and is known by its walls.
 */
export function enclosedCells(isSurface: Uint8Array, isWalled: Uint8Array, counts: Vec3): Uint8Array {
  const strides = stridesOf(counts)
  const isOutermost = outermostCells(counts)
  const isSeenThrough = new Uint8Array(isSurface.length)
  for (const line of LINES) {
    const [x, y, z] = line.map((step, axis) => step * strides[axis])
    const ahead = clearCells(isSurface, isOutermost, x, y, z)
    const behind = clearCells(isSurface, isOutermost, -x, -y, -z)
    for (let cell = 0; cell < isSurface.length; cell++) {
      isSeenThrough[cell] |= ahead[cell] & behind[cell]
    }
  }
  const [x, y, z] = strides.map((_, axis) =>
    openInSlices(isSurface, isOutermost, strides[(axis + 1) % 3], strides[(axis + 2) % 3]),
  )
  return isSurface.map((_, cell) => {
    const isRinged = !(x[cell] && y[cell] && z[cell])
    return isRinged && (!isSeenThrough[cell] || isWalled[cell]) ? 1 : 0
  })
}

function outermostCells([countX, countY, countZ]: Vec3): Uint8Array {
  const isOutermost = new Uint8Array(countX * countY * countZ).fill(1)
  for (let z = 1; z < countZ - 1; z++) {
    for (let y = 1; y < countY - 1; y++) {
      const first = (z * countY + y) * countX
      isOutermost.fill(0, first + 1, first + countX - 1)
    }
  }
  return isOutermost
}

/** Whether a ray from each cell leaves the grid. It steps one axis at a time, so as not to slip between corners. */
function clearCells(isSurface: Uint8Array, isOutermost: Uint8Array, x: number, y: number, z: number): Uint8Array {
  const isClear = isOutermost.slice()
  const step = x + y + z
  for (let done = 0; done < isClear.length; done++) {
    const cell = step < 0 ? done : isClear.length - 1 - done
    if (isOutermost[cell] || isSurface[cell]) continue
    isClear[cell] = isClear[cell + step] & ~(isSurface[cell + x] | isSurface[cell + x + y])
  }
  return isClear
}

/** The cells that a flood from outside reaches by two of the three axes. */
function openInSlices(isSurface: Uint8Array, isOutermost: Uint8Array, across: number, along: number): Uint8Array {
  const isOpen = isOutermost.slice()
  const queue = new Int32Array(isOpen.length)
  let queued = 0
  for (let cell = 0; cell < isOpen.length; cell++) if (isOpen[cell]) queue[queued++] = cell
  const steps = [across, -across, along, -along]
  for (let next = 0; next < queued; next++) {
    for (const step of steps) {
      const cell = queue[next] + step
      if (cell < 0 || cell >= isOpen.length || isOpen[cell] || isSurface[cell]) continue
      isOpen[cell] = 1
      queue[queued++] = cell
    }
  }
  return isOpen
}
