// Which lap of a loop is heard, while it is being recorded.
import { lapSettings } from '../commands/laps.ts'
import type { Command } from '../commands/run.ts'
import type { Clip } from '../document/document.ts'
import { type ControlRef, isSameControl } from './session.ts'

interface Pass {
  seconds: number
  /** It was held from the lap before. */
  isCarried: boolean
  /** It was held to the end of its lap. */
  isToEnd: boolean
}

export class Laps {
  private readonly recording: string
  /** Laps in which nothing was performed get no name, and no number. */
  readonly names: Map<number, string>
  readonly passes: (Pass & { ref: ControlRef; lap: number })[]

  constructor(recording: string, names: Laps['names'] = new Map(), passes: Laps['passes'] = []) {
    this.recording = recording
    this.names = names
    this.passes = passes
  }

  /** Gives the name of the lap's take. */
  note(ref: ControlRef, lap: number, pass: Pass): string {
    const name = this.names.get(lap) ?? `${this.recording} lap ${this.names.size + 1}`
    this.names.set(lap, name)
    this.passes.push({ ...pass, ref, lap })
    return name
  }

  /** Leaves one lap heard for each control. One that is being added to must not ride on its own earlier laps. */
  commandsToHear({ parts }: Clip, lapNow: number, riding: readonly ControlRef[]): Command[] {
    const heardLapOf = (ref: ControlRef): string | undefined =>
      this.names.get(riding.some((other) => isSameControl(other, ref)) ? lapNow : this.bestLapOf(ref, lapNow))
    return parts.flatMap(({ actor, layers }) =>
      layers.flatMap((layer, index): Command[] => {
        if (layer.kind !== 'take' || layer.lapOf !== this.recording) return []
        const { isMuted, mask } = lapSettings(layer, (control) => heardLapOf({ actor, control }) === layer.name)
        const isSo = isMuted === layer.isMuted && String(mask) === String(layer.mask)
        return isSo ? [] : [{ do: 'setLayer', actor, layer: index, isMuted, mask }]
      }),
    )
  }

  /** The latest whole lap, or else the longest. Neither end of a hold that strays over the seam is a lap of its own. */
  private bestLapOf(ref: ControlRef, lapNow: number): number {
    const passes = this.passes.filter((pass) => isSameControl(pass.ref, ref))
    const longest = passes.toSorted((a, b) => a.seconds - b.seconds).at(-1)
    if (!longest) return -1
    const whole = passes.findLast(({ lap, seconds, isCarried, isToEnd }) =>
      isCarried ? isToEnd : lap < lapNow && (!isToEnd || seconds > longest.seconds / 2),
    )
    return (whole ?? longest).lap
  }
}
