// Written by scripts/fit-bend.js, from CMU motion capture. docs/bending.md gives the method.
// The CMU data was obtained from mocap.cs.cmu.edu. The database was created with funding from NSF EIA-0196217.

/** For each term in natural-bend.ts: radians on a straight limb, and how many more on a fully folded one. */
export const BEND_WEIGHTS = {
  arm: {
    direction: {
      straight: [-0.16, -0.661, -0.456, 0.044, 1.276, -0.732, 0.747, 0.969, 0.084],
      folded: [1.355, 0.142, -0.513, -0.384, -2.745, 1.608, -0.073, -3.278, -1.691],
    },
    turn: {
      straight: [1.242, 1.123, -0.059, -0.303, 0.391, -0.208, 0.009, 0.387, 0.292],
      folded: [-0.089, -1.236, 0.099, -0.331, -0.351, 0.137, -0.124, 0.073, 0.182],
    },
  },
  leg: {
    direction: {
      straight: [-0.035, 0.26, -0.236, 0.136, -0.12, 0.01, 0.045, -0.52, -0.093],
      folded: [-0.285, -0.213, 0.22, -0.337, 0.18, 0.042, 0.275, -0.225, 0.044],
    },
    turn: {
      straight: [1.188, 1.647, -0.721, 1.1],
      folded: [1.317, -1.502, -0.039, 1.009],
    },
  },
}
