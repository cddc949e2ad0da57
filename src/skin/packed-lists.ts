/** The lists of many items, end to end. */
export class PackedLists {
  readonly starts: Int32Array
  readonly entries: Int32Array

  /** `addAll` is called twice. An entry that comes again in one list is kept once. */
  constructor(count: number, addAll: (add: (item: number, entry: number) => void) => void) {
    const ends = new Int32Array(count + 1)
    addAll((item) => ends[item + 1]++)
    for (let item = 0; item < count; item++) ends[item + 1] += ends[item]
    const entries = new Int32Array(ends[count])
    addAll((item, entry) => {
      entries[ends[item]++] = entry
    })
    this.starts = new Int32Array(count + 1)
    const lastListOf = new Int32Array(entries.reduce((most, entry) => Math.max(most, entry), 0) + 1).fill(-1)
    for (let item = 0, at = 0, kept = 0; item < count; this.starts[++item] = kept) {
      for (; at < ends[item]; at++) {
        const entry = entries[at]
        if (lastListOf[entry] !== item) entries[kept++] = entry
        lastListOf[entry] = item
      }
    }
    this.entries = entries.slice(0, this.starts[count])
  }

  of(item: number): Int32Array {
    return this.entries.subarray(this.starts[item], this.starts[item + 1])
  }
}
