/** A motion layer, as the studio saves one. */
export const RECOIL = {
  format: 'bunraku-motion-layer',
  version: 1,
  name: 'Recoil',
  bone: 'leftArm.target',
  translation: {
    z: [
      { time: 0, value: 0, tween: 'linear' },
      { time: 0.08, value: -0.12 },
      { time: 0.5, value: 0 },
    ],
  },
}
