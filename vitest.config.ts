import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/unit/**/*.test.js'],
    testTimeout: 60_000,
    maxWorkers: 2,
    // Loading the source afresh for each file would take a third of the run. So spy on a module; do not mock it.
    isolate: false,
  },
})
