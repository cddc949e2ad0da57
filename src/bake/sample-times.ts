/** When a pose is evaluated, and the single-precision time under which it is stored. */
export interface SampleTime {
  time: number
  keyTime: number
}

/** glTF has no jump within a linear track, so a jump is two keys this far apart. */
const JUMP_SECONDS = 1e-5
const SINGLE_PRECISION_STEP = 2 ** -23

/** A single-precision number below a positive one, by one or two of the smallest steps. */
const justBelow = (seconds: number): number => Math.fround(seconds * (1 - 1.5 * SINGLE_PRECISION_STEP))

/** Every frame, both sides of every jump, and the exact end. Key times rise strictly. */
export function* sampleTimes(duration: number, fps: number, jumpTimes: readonly number[]): Generator<SampleTime> {
  const endKeyTime = Math.fround(duration)
  let lastKeyTime = -1
  for (const sample of framesAndJumps(duration, fps, jumpTimes)) {
    if (sample.keyTime <= lastKeyTime || sample.keyTime >= endKeyTime) continue
    lastKeyTime = sample.keyTime
    yield sample
  }
  yield { time: duration, keyTime: endKeyTime }
}

function* framesAndJumps(duration: number, fps: number, jumpTimes: readonly number[]): Generator<SampleTime> {
  const at = (time: number): SampleTime => ({ time: Math.fround(time), keyTime: Math.fround(time) })
  const jumps = jumpTimes.filter((time) => time > 0 && Math.fround(time) <= Math.fround(duration))
  let frame = 1
  yield at(0)
  for (const time of Float64Array.from(jumps).sort()) {
    // The jump is over a hair early, so that a reader has made it at `time`, however it rounds.
    const after = justBelow(time)
    const before = at(Math.max(justBelow(after - JUMP_SECONDS), 0))
    for (; frame / fps < before.time; frame++) yield at(frame / fps)
    yield before
    yield { time, keyTime: after }
    while (Math.fround(frame / fps) <= Math.fround(time)) frame++
  }
  for (; frame / fps < duration; frame++) yield at(frame / fps)
}
