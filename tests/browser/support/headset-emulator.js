// These functions run in the page before its own scripts, so they can use nothing else in this file.

/** Installs an emulated Quest 3, corrected where it would mislead a page. */
export function createDevice() {
  const { XRDevice, metaQuest3, P_HAND_INPUT } = window.IWER
  const device = new XRDevice(metaQuest3)
  // Chromium has a navigator.xr even with no headset, and the emulator gives way to it unless forced.
  device.installRuntime({ forceInstall: true })

  // Its open hand lies centimetres from its pinched one. Here only two fingertips part, evenly, by 4 cm.
  const { poses } = device.hands.left[P_HAND_INPUT]
  const withTips = (thumbRise, indexRise) => {
    const pose = structuredClone(poses.pinch)
    pose.jointTransforms['thumb-tip'].offsetMatrix[13] += thumbRise
    pose.jointTransforms['index-finger-tip'].offsetMatrix[13] += indexRise
    return pose
  }
  Object.assign(poses, { default: withTips(-0.02, 0.02), slack: withTips(0, 0.015) })
  return device
}

/** A session gets frames only when a test asks, on a clock of its own, so a slow machine gives the same results. */
export function installDisplay(device) {
  const display = { isDrawing: false, drawCalls: 0, triangles: 0, milliseconds: 0 }
  const { requestAnimationFrame } = window
  let nextFrame = null
  window.requestAnimationFrame = (callback) => {
    if (callback.name !== 'onDeviceFrame') return requestAnimationFrame(callback)
    nextFrame = callback
    return 0
  }
  Object.defineProperty(XRFrame.prototype, 'predictedDisplayTime', { get: () => display.milliseconds })

  for (const method of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const original = WebGL2RenderingContext.prototype[method]
    WebGL2RenderingContext.prototype[method] = function (...args) {
      if (method !== 'clear') {
        display.drawCalls++
        const corners = args[method.startsWith('drawArrays') ? 2 : 1]
        display.triangles += (corners / 3) * (method.endsWith('Instanced') ? args.at(-1) : 1)
      }
      if (display.isDrawing) original.apply(this, args)
    }
  }

  /** Runs one frame for both eyes. Half of the shadow pass is counted against each. */
  display.count = () => {
    device.stereoEnabled = true
    display.drawCalls = display.triangles = 0
    nextFrame()
    device.stereoEnabled = false
    return { drawCallsAnEye: display.drawCalls / 2, trianglesAnEye: display.triangles / 2 }
  }
  display.paint = () => {
    display.isDrawing = true
    const counts = display.count()
    display.isDrawing = false
    const [gl, corner] = [device.activeSession.renderState.baseLayer.context, new Uint8Array(4)]
    gl.readPixels(0, gl.drawingBufferHeight - 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, corner)
    return { corner: [...corner], ...counts }
  }
  display.frames = async (count, secondsEach) => {
    for (let frame = 0; frame < count; frame++) {
      display.milliseconds += secondsEach * 1000
      nextFrame?.()
      // React renders in tasks of its own, which all come before this one.
      await scheduler.postTask(() => {}, { priority: 'background' })
    }
  }
  return display
}

/** Notes each haptic pulse, the first pitch of each tone, and which handles are lit. */
export function installSenses(device) {
  const senses = { pulses: [], tones: [] }
  for (const [side, { inputSource }] of Object.entries(device.controllers)) {
    inputSource.gamepad.hapticActuators[0].pulse = async (strength) => senses.pulses.push({ side, strength })
  }
  // A test machine may have no sound card to start.
  Object.defineProperty(AudioContext.prototype, 'state', { value: 'running' })
  const pitches = new WeakMap()
  const { setValueAtTime } = AudioParam.prototype
  AudioParam.prototype.setValueAtTime = function (value, time) {
    pitches.set(this, value)
    return setValueAtTime.call(this, value, time)
  }
  const { start } = OscillatorNode.prototype
  OscillatorNode.prototype.start = function () {
    senses.tones.push(pitches.get(this.frequency))
    start.call(this)
  }

  // three announces its scenes to whatever listens here.
  const scenes = []
  window.__THREE_DEVTOOLS__ = new EventTarget()
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => detail.isScene && scenes.push(detail))
  senses.litHandles = () => {
    const lit = []
    for (const scene of scenes) scene.traverseVisible(({ userData }) => lit.push(...(userData.litHandles ?? [])))
    return lit.filter(({ hoverCount }) => hoverCount > 0).map(({ ref }) => ref.control)
  }
  return senses
}

/** Counts React's renders and the bytes of textures, and times the page's part of each frame: its own script, and the renderer's. */
export function installMeters() {
  const meters = { reactRenderers: 0, reactCommits: 0, frameMilliseconds: 0, rendererMilliseconds: 0 }
  window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
    supportsFiber: true,
    inject: () => ++meters.reactRenderers,
    onCommitFiberRoot: () => meters.reactCommits++,
  }
  // At four bytes a texel, with a third more for smaller copies. Morph targets are in layers of four floats.
  const gl = WebGL2RenderingContext.prototype
  const { bindTexture, deleteTexture, texStorage2D, texStorage3D } = gl
  const bytesOf = new Map()
  let bound
  Object.assign(gl, {
    bindTexture(target, texture) {
      bound = texture
      bindTexture.call(this, target, texture)
    },
    texStorage2D(target, levels, format, width, height) {
      bytesOf.set(bound, width * height * 4 * (levels > 1 ? 4 / 3 : 1))
      texStorage2D.call(this, target, levels, format, width, height)
    },
    texStorage3D(target, levels, format, width, height, depth) {
      bytesOf.set(bound, width * height * depth * 16)
      texStorage3D.call(this, target, levels, format, width, height, depth)
    },
    deleteTexture(texture) {
      bytesOf.delete(texture)
      deleteTexture.call(this, texture)
    },
  })
  Object.defineProperty(meters, 'textureBytes', { get: () => [...bytesOf.values()].reduce((a, b) => a + b, 0) })
  // The renderer also paints textures between frames.
  let isInFrame = false
  const timed = (work, sum) =>
    function (...args) {
      const before = performance.now()
      work.apply(this, args)
      if (isInFrame) meters[sum] += performance.now() - before
    }
  const { requestAnimationFrame } = XRSession.prototype
  XRSession.prototype.requestAnimationFrame = function (callback) {
    return requestAnimationFrame.call(this, (...args) => {
      isInFrame = true
      timed(callback, 'frameMilliseconds')(...args)
      isInFrame = false
    })
  }
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
    if (detail.isWebGLRenderer) detail.render = timed(detail.render, 'rendererMilliseconds')
  })
  return meters
}
