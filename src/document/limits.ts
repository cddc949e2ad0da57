/** Input past any of these is refused. Each is well above real use. */
export const LIMITS = {
  fileBytes: 512 * 1024 * 1024,
  /** A project may hold several models. */
  projectBytes: 2000 * 1024 * 1024,
  bvhBytes: 128 * 1024 * 1024,
  soundBytes: 128 * 1024 * 1024,
  /** A sound is played from memory, at about 20 MB a minute. */
  soundSeconds: 15 * 60,
  nodes: 50_000,
  hierarchyDepth: 1_000,
  clipSeconds: 24 * 60 * 60,
  /** A retargeted motion is stored frame by frame, at up to 4 MB a minute. */
  retargetSeconds: 30 * 60,
  /** How far from the origin a control may be, along each axis. */
  metres: 100_000,
  degrees: 36_000,
  chainJoints: 500,
  nameLength: 200,
  framesPerSecond: 1_000,
} as const
