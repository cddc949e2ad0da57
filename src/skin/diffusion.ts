import type { Patch } from './surface.ts'

/** A sparse symmetric matrix: the surface's Laplacian, with the patches' holds added to its diagonal. */
interface System {
  diagonal: Float64Array
  firstLinks: Int32Array
  neighbours: Int32Array
  conductances: Float64Array
}

/** The solve ends when no patch is out of balance by more than this weight. */
const TOLERANCE = 0.005
const MOST_STEPS = 300

/**
 * Gives a function that spreads one bone's shares of the patches over the surface as heat spreads. It solves
 * (Laplacian + holds) weights = holds × shares by conjugate gradients, scaled by the diagonal.
 */
export function diffusionOver(patches: Patch[], holds: Float64Array): (shares: Map<number, number>) => Float64Array {
  const system = systemOf(patches, holds)
  const { diagonal } = system
  const count = holds.length
  const allowed = holds.map((hold, patch) => TOLERANCE * (hold + 0.01 * diagonal[patch]))
  return (shares) => {
    const [weights, residual, direction, product] = Array.from({ length: 4 }, () => new Float64Array(count))
    for (const [patch, share] of shares) residual[patch] = share * holds[patch]
    let lastEnergy = Infinity
    for (let step = 0; step < MOST_STEPS; step++) {
      let energy = 0
      let isBalanced = true
      for (let patch = 0; patch < count; patch++) {
        energy += (residual[patch] * residual[patch]) / diagonal[patch]
        if (Math.abs(residual[patch]) > allowed[patch]) isBalanced = false
      }
      if (isBalanced) break
      const kept = energy / lastEnergy
      for (let patch = 0; patch < count; patch++)
        direction[patch] = residual[patch] / diagonal[patch] + kept * direction[patch]
      const length = energy / multiply(product, system, direction)
      for (let patch = 0; patch < count; patch++) {
        weights[patch] += length * direction[patch]
        residual[patch] -= length * product[patch]
      }
      lastEnergy = energy
    }
    return weights
  }
}

function systemOf(patches: Patch[], holds: Float64Array): System {
  const firstLinks = new Int32Array(patches.length + 1)
  patches.forEach(({ conductances }, patch) => {
    firstLinks[patch + 1] = firstLinks[patch] + conductances.size
  })
  const neighbours = new Int32Array(firstLinks[patches.length])
  const conductances = new Float64Array(neighbours.length)
  const diagonal = holds.map((hold, patch) => {
    let link = firstLinks[patch]
    let sum = hold
    for (const [neighbour, conductance] of patches[patch].conductances) {
      neighbours[link] = neighbour
      conductances[link++] = conductance
      sum += conductance
    }
    return sum
  })
  return { diagonal, firstLinks, neighbours, conductances }
}

/** Writes the product of the system and a vector, and returns its dot product with that vector. */
function multiply(
  out: Float64Array,
  { diagonal, firstLinks, neighbours, conductances }: System,
  vector: Float64Array,
): number {
  let dot = 0
  for (let patch = 0; patch < out.length; patch++) {
    let sum = diagonal[patch] * vector[patch]
    for (let link = firstLinks[patch]; link < firstLinks[patch + 1]; link++)
      sum -= conductances[link] * vector[neighbours[link]]
    out[patch] = sum
    dot += sum * vector[patch]
  }
  return dot
}
