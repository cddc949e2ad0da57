// This function runs in the page before its own scripts, so it can use nothing from outside itself.

/** Hands, controllers and gaze pointers, with the ways in which real ones misbehave. */
export function installInputs(device) {
  const { P_DEVICE, P_HAND_INPUT, P_SPACE, XRInputSource, XRSpace } = window.IWER
  const inputOn = (side) => (device.primaryInputMode === 'hand' ? device.hands : device.controllers)[side]
  const quirks = {}
  const gazes = new Map()

  // The emulator sends select as a press begins. WebXR sends it just before selectend. Likewise squeeze.
  XRSession.prototype.dispatchEvent = function (event) {
    const send = (next) => EventTarget.prototype.dispatchEvent.call(this, next)
    const [, action, phase] = /^(select|squeeze)(start|end)?$/.exec(event.type) ?? []
    const { frame, inputSource } = event
    if (action && (!phase || (inputSource.hand && quirks.areHandsSilent))) return true
    if (phase === 'end' && !quirks.callsOffPresses) send(new XRInputSourceEvent(action, { frame, inputSource }))
    return send(event)
  }

  const trackingOf = (space) => {
    const owns = (side) => [space, space[P_SPACE].parentSpace].includes(inputOn(side).inputSource.targetRaySpace)
    return quirks[['left', 'right'].find(owns)] ?? 'tracked'
  }
  for (const method of ['getPose', 'getJointPose']) {
    const original = XRFrame.prototype[method]
    XRFrame.prototype[method] = function (space, base) {
      if (trackingOf(space) === 'lost') return null
      const value = trackingOf(space) === 'guessed'
      return Object.defineProperty(original.call(this, space, base), 'emulatedPosition', { value })
    }
  }

  Object.defineProperty(device, 'inputSources', {
    get() {
      const sources = [...gazes.values(), ...device.activeInputs.map(({ inputSource }) => inputSource)]
      return quirks.isOrderReversed ? sources.reverse() : sources
    },
  })
  const tell = (type, inputSource) => {
    // An event's frame is active while the event is heard.
    const frame = new XRFrame(device.activeSession, 0, true, false, 0)
    device.activeSession.dispatchEvent(new XRInputSourceEvent(type, { frame, inputSource }))
  }

  return {
    set: (more) => void Object.assign(quirks, more),
    reset() {
      for (const name of Object.keys(quirks)) delete quirks[name]
      gazes.clear()
      for (const input of [...Object.values(device.hands), ...Object.values(device.controllers)]) input.connected = true
      for (const hand of Object.values(device.hands)) {
        hand.poseId = 'default'
        hand.updatePinchValue(0)
      }
    },
    announceRecentring: () => (device[P_DEVICE].pendingReferenceSpaceReset = true),
    setConnected: (side, isConnected) => (inputOn(side).connected = isConnected),
    setFingers: (side, poseId) => (device.hands[side].poseId = poseId),
    setButton(side, button, value) {
      if (button === 'pinch') device.hands[side].updatePinchValue(value)
      else device.controllers[side].updateButtonValue(button, value)
    },
    setRay(side, origin, rotation) {
      inputOn(side).position.set(...origin)
      inputOn(side).quaternion.set(...rotation)
      inputOn(side).updateTargetRaySpace()
    },
    /** From the ray's origin, in its axes. */
    partsOf(side) {
      const { inputSource, [P_HAND_INPUT]: hand } = inputOn(side)
      if (!hand) return { hold: [...inputSource.gripSpace[P_SPACE].offsetMatrix.slice(12, 15)] }
      const column = (pose, joint, index) => {
        const [x, y, z] = hand.poses[pose].jointTransforms[joint].offsetMatrix.slice(4 * index)
        return [side === 'left' ? x : -x, y, z] // The poses are of a left hand.
      }
      const tip = (pose, finger) => column(pose, `${finger}-tip`, 3)
      const hold = tip('pinch', 'thumb').map((value, axis) => (value + tip('pinch', 'index-finger')[axis]) / 2)
      return { hold, fingertip: tip('default', 'index-finger'), outOfBack: column('pinch', 'wrist', 1) }
    },
    /** As on a Vision Pro: the ray runs from the eyes, and the grip rides on the hand's pinch. */
    beginGaze(side, rayMatrix, gripMatrix) {
      const ray = new XRSpace(device[P_DEVICE].globalSpace, rayMatrix)
      const grip = new XRSpace(device.hands[side].inputSource.targetRaySpace, gripMatrix)
      gazes.set(side, new XRInputSource('none', 'transient-pointer', [], ray, undefined, grip))
      tell('selectstart', gazes.get(side))
    },
    endGaze(side) {
      tell('selectend', gazes.get(side))
      gazes.delete(side)
    },
  }
}
