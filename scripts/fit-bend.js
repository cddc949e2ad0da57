// Usage: node scripts/fit-bend.js path/to/limbs.csv
// Node 20 cannot load TypeScript, and the fit runs the solver's own code, so Vite bundles it in memory first.
import { fileURLToPath } from 'node:url'
import { build } from 'vite'

const [csvPath] = process.argv.slice(2)
if (!csvPath) {
  console.error('Usage: node scripts/fit-bend.js path/to/limbs.csv')
  process.exit(2)
}

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))
const { output } = await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: { ssr: pathOf('fit-bend.fit.ts'), write: false },
})
const { fitBend } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`)
try {
  fitBend(csvPath, pathOf('../src/rig/bend-weights.ts'))
} catch (error) {
  console.error(error.message)
  process.exit(1)
}
