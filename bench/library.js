// The first table of docs/performance.md. It measures the built library.
import { cpus } from 'node:os'
import { frameRows, sampleRows } from './frames.js'
import { growthRows } from './growth.js'
import { printTable } from './table.js'

const { open } = await import(new URL('../dist/node/index.js', import.meta.url))

console.log(`${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.version}`)
printTable('in Node', [...(await frameRows(open)), ...(await sampleRows(open)), ...(await growthRows(open))])
