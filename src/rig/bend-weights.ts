// Written by scripts/fit-bend.js, from CMU motion capture. docs/bending.md gives the method.
// The CMU data was obtained from mocap.cs.cmu.edu. The database was created with funding from NSF EIA-0196217.

/** For each term in natural-bend.ts: radians on a straight limb, and how many more on a fully folded one. */
export const BEND_WEIGHTS = {
  arm: {
    direction: [
      [-0.16, 1.355],
      [-0.661, 0.142],
      [-0.456, -0.513],
      [0.044, -0.384],
      [1.276, -2.745],
      [-0.732, 1.608],
      [0.747, -0.073],
      [0.969, -3.278],
      [0.084, -1.691],
    ],
    turn: [
      [1.242, -0.089],
      [1.123, -1.236],
      [-0.059, 0.099],
      [-0.303, -0.331],
      [0.391, -0.351],
      [-0.208, 0.137],
      [0.009, -0.124],
      [0.387, 0.073],
      [0.292, 0.182],
    ],
  },
  leg: {
    direction: [
      [-0.035, -0.285],
      [0.26, -0.213],
      [-0.236, 0.22],
      [0.136, -0.337],
      [-0.12, 0.18],
      [0.01, 0.042],
      [0.045, 0.275],
      [-0.52, -0.225],
      [-0.093, 0.044],
    ],
    turn: [
      [1.188, 1.317],
      [1.647, -1.502],
      [-0.721, -0.039],
      [1.1, 1.009],
    ],
  },
}
