import { defineConfig } from 'vitest/config'

export default defineConfig({ test: { include: ['tests/unit/**/*.test.js'], testTimeout: 60_000, maxWorkers: 2 } })
