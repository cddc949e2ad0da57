import { defineConfig } from 'vitest/config'

export default defineConfig({ test: { include: ['tests/blender/*.test.js'], hookTimeout: 180_000 } })
