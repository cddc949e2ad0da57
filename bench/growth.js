// Opening, reducing and exporting, at ten times the usual length.
import { figureGlb, takeCommands } from './figure.js'
import { bytesAllocatedBy, fastestOf, processorMilliseconds } from './measure.js'
import { growthRow } from './table.js'

const LENGTHS = [100, 10]

async function worksAt(open, seconds) {
  const glb = figureGlb(seconds)
  const project = await open('figure.glb', glb)
  project.run(takeCommands(project.pose(0).controls, seconds))
  const saved = await project.export('bunraku')
  let runs = 0
  return {
    'opening a GLB': () => open('figure.glb', glb),
    'opening a project': () => open('figure.bunraku', saved),
    'reducing a take of six controls to keys'() {
      // The keys for the last request are remembered, so each asks for something new.
      project.run([{ do: 'reduceTake', take: 'Take', tolerance: 0.005 + 1e-9 * runs++ }])
      project.undo()
    },
    'exporting a GLB': () => project.export('glb'),
  }
}

export async function growthRows(open) {
  const [long, usual] = await Promise.all(LENGTHS.map((seconds) => worksAt(open, seconds)))
  const rows = []
  for (const name of Object.keys(usual)) {
    const works = [long[name], usual[name]]
    const [warmMilliseconds] = await fastestOf([usual[name]], { turns: 2 })
    const turns = warmMilliseconds < 100 ? 3 : 1
    const milliseconds = await fastestOf(works, { turns, time: 100, now: processorMilliseconds })
    const megabytes = [(await bytesAllocatedBy(works[0])) / 1e6, (await bytesAllocatedBy(works[1])) / 1e6]
    rows.push(
      growthRow(`${name}, ${LENGTHS[0]} s long beside ${LENGTHS[1]} s`, milliseconds, 'ms', 12),
      growthRow('the memory that it allocates', megabytes, 'MB', 12),
    )
  }
  return rows
}
