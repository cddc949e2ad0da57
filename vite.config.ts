import react from '@vitejs/plugin-react'
import { defineConfig, type UserConfig } from 'vite'
import { offlineApp } from './scripts/offline-app.ts'
import { pageAssets } from './scripts/page-assets.ts'
import { usedThree } from './scripts/used-three.ts'
import { CHUNK_LIST } from './src/app/chunk-list.ts'

/** An engine can build a `const` into the code that it compiles, where it must load a `var` at each use. */
const KEEP_CONST = { topLevelVar: false }
const CLASS_NAMES = { class: true, function: false }

const page: UserConfig = {
  base: './',
  plugins: [react(), pageAssets(), offlineApp(), usedThree()],
  // The reader loads each format's code when it is first needed.
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
  build: {
    outDir: 'dist/page',
    manifest: CHUNK_LIST,
    // A style sheet cannot be fetched ahead as a script can.
    cssCodeSplit: false,
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      // The XR library's own emulator is never started, and would add 5 MB.
      external: [/^@iwer\//],
      // drei imports it for a component that the page does not use.
      treeshake: { moduleSideEffects: [{ test: /node_modules.meshline/, sideEffects: false }] },
      // uikit tells its components apart by their class names.
      output: { ...KEEP_CONST, minify: { compress: { keepNames: CLASS_NAMES }, mangle: { keepNames: CLASS_NAMES } } },
    },
  },
}

const libraryAndCommandLine: UserConfig = {
  publicDir: false,
  // gl-matrix offers Node only a CommonJS build.
  ssr: { noExternal: ['gl-matrix'] },
  build: {
    ssr: true,
    outDir: 'dist/node',
    target: 'node20',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        player: 'src/player.ts',
        cli: 'src/cli/main.ts',
        'sketch-worker': 'src/cli/sketch-worker.ts',
      },
      output: KEEP_CONST,
      optimization: { inlineConst: { mode: 'all' } },
    },
  },
}

export default defineConfig(({ mode }) => (mode === 'node' ? libraryAndCommandLine : page))
