export const Headset = (_: { onStruggling(): void }) => null
