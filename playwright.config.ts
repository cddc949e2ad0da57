import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/find-chromium.js'

const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic']

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: { executablePath: findChromium(), args: [...SOFTWARE_GL, ...QUIET] } },
})
