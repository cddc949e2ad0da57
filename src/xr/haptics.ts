/** The Gamepad specification has `vibrationActuator`. Headsets also have the `pulse` of a draft, and either may refuse. */
export function vibrate(gamepad: Gamepad, strength: number, milliseconds: number): void {
  const effect = { duration: milliseconds, strongMagnitude: strength, weakMagnitude: strength }
  const playing =
    gamepad.hapticActuators?.[0]?.pulse?.(strength, milliseconds) ??
    gamepad.vibrationActuator?.playEffect?.('dual-rumble', effect)
  playing?.catch(() => {})
}
