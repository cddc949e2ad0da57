import { GCProfiler, getHeapStatistics } from 'node:v8'
import { Bench } from 'tinybench'

export function processorMilliseconds() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** The least milliseconds that each piece of work takes. They take turns, so that a busy machine slows all alike. */
export async function fastestOf(works, { turns = 8, time = 25, now } = {}) {
  const least = works.map(() => Infinity)
  for (let turn = 0; turn < turns; turn++) {
    const bench = new Bench({ time, now, iterations: 1, warmup: false, throws: true })
    // Told nothing, tinybench would run each once more to see whether it is asynchronous.
    for (const [i, work] of works.entries()) bench.add(String(i), work, { async: true })
    for (const [i, { result }] of (await bench.run()).entries()) least[i] = Math.min(least[i], result.latency.min)
  }
  return least
}

/** All that the work allocates, on the heap and in array buffers, however soon it is collected. */
export async function bytesAllocatedBy(work) {
  const sizesNow = () => {
    const { used_heap_size: usedHeapSize, external_memory: externalMemory } = getHeapStatistics()
    return { usedHeapSize, externalMemory }
  }
  const profiler = new GCProfiler()
  globalThis.gc()
  profiler.start()
  const first = sizesNow()
  await work()
  const last = sizesNow()
  const collections = profiler.stop().statistics
  const starts = [first, ...collections.map(({ afterGC }) => afterGC.heapStatistics)]
  const ends = [...collections.map(({ beforeGC }) => beforeGC.heapStatistics), last]
  const grown = (size) => ends.reduce((sum, end, i) => sum + Math.max(end[size] - starts[i][size], 0), 0)
  return grown('usedHeapSize') + grown('externalMemory')
}
