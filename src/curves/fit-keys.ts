import { sampleKeys } from './key-curve.ts'
import { type Key, withItem } from './keys.ts'

export interface Sample {
  time: number
  value: number
}

/** Few of the samples, such that smooth keys at them pass within `tolerance` of all. Times are rising. */
export function fitKeys(samples: readonly Sample[], tolerance: number): Sample[] {
  const keyAt = ({ time, value }: Sample): Key => ({ time, value: [value], tween: 'smooth' })
  const sampled = [0]
  const worstMiss = (keys: readonly Key[]): Sample | undefined => {
    let [worst, greatest]: [Sample | undefined, number] = [undefined, tolerance]
    for (const sample of samples) {
      sampleKeys(keys, sample.time, sampled)
      const miss = Math.abs(sampled[0] - sample.value)
      if (miss > greatest) [worst, greatest] = [sample, miss]
    }
    return worst
  }
  let keys = [keyAt(samples[0])]
  for (let miss = worstMiss(keys); miss; miss = worstMiss(keys)) keys = withItem(keys, keyAt(miss))
  // Later keys often make earlier ones needless.
  for (let index = keys.length - 1; index > 0; index--) {
    const without = keys.toSpliced(index, 1)
    if (!worstMiss(without)) keys = without
  }
  return keys.map(({ time, value }) => ({ time, value: value[0] }))
}
