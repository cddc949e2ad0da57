// A performance that is given in scene space, as a take stores it.
import type { Assets } from '../document/assets.ts'
import type { Actor, ProjectDocument } from '../document/document.ts'
import type { Layer } from '../document/layer.ts'
import { currentClipOf } from '../document/queries.ts'
import { isDriven } from '../evaluate/channel.ts'
import { SceneEvaluator } from '../evaluate/scene-evaluator.ts'
import { addOffset, toOffsetFrom } from '../evaluate/sources.ts'
import type { ChannelName, Control } from '../rig/controls.ts'

/** Converts one channel's samples in place. */
export type Storing = (channel: ChannelName, samples: Float32Array) => void

export function storingAt(
  document: ProjectDocument,
  actor: Actor,
  { name, role }: Control,
  { times, blend }: { times: readonly number[]; blend?: Layer['blend'] },
  assets: Assets,
): Storing {
  return (channel, samples) => {
    if (channel === 'value' || role === 'root') return
    const scene = new SceneEvaluator(document, currentClipOf(document), assets)
    const evaluator = scene.actorNamed(actor.name)
    const { space, value: shown } = evaluator.control(name)[channel]
    const isSpaceStill = space === evaluator.actorSpace && !isDriven(evaluator.control('root'))
    const width = shown.length
    for (const [sample, time] of times.entries()) {
      if (sample === 0 || !isSpaceStill) scene.evaluateWithControls(time)
      let value = Array.from(samples.subarray(sample * width, (sample + 1) * width))
      if (blend === 'add') {
        const [from, to] = [[...shown], [...shown]]
        addOffset(to, value, 1)
        for (const each of [from, to]) space.fromScene(channel, each)
        toOffsetFrom(to, from)
        value = to
      } else space.fromScene(channel, value)
      samples.set(value, sample * width)
    }
  }
}
