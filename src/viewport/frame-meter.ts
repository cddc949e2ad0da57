const MILLISECONDS_A_READING = 1000

const noFrames = () => ({ frames: 0, elapsed: 0, longest: 0, script: 0, renderer: 0, calls: 0, triangles: 0 })

/** Sums up frames, and words their averages once a second. Times are in milliseconds. */
export class FrameMeter {
  lines: readonly string[] = ['Measuring frames']
  private sums = noFrames()
  private beganAt: number | null = null

  begin(now: number, eyes: number): void {
    const { sums } = this
    if (this.beganAt !== null) {
      sums.frames++
      sums.elapsed += now - this.beganAt
      sums.longest = Math.max(sums.longest, now - this.beganAt)
    }
    this.beganAt = now
    if (sums.elapsed >= MILLISECONDS_A_READING) this.read(eyes)
  }

  /** One pass of the renderer, of which a frame may have several. */
  drew(milliseconds: number, { calls, triangles }: { calls: number; triangles: number }): void {
    if (this.beganAt === null) return
    this.sums.renderer += milliseconds
    this.sums.calls += calls
    this.sums.triangles += triangles
  }

  end(now: number): void {
    this.sums.script += now - (this.beganAt ?? now)
  }

  private read(eyes: number): void {
    const { frames, elapsed, longest, script, renderer, calls, triangles } = this.sums
    const each = (milliseconds: number): string => `${(Math.max(milliseconds, 0) / frames).toFixed(1)} ms`
    const anEye = (count: number): string => Math.round(count / frames / eyes).toLocaleString('en')
    this.lines = [
      `${Math.round((1000 * frames) / elapsed)} frames a second, longest ${Math.round(longest)} ms`,
      `Script ${each(script - renderer)}, renderer ${each(renderer)}`,
      `${anEye(calls)} draw calls, ${anEye(triangles)} triangles${eyes > 1 ? ' an eye' : ''}`,
    ]
    this.sums = noFrames()
  }
}
