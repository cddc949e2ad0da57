import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/find-chromium.js'

// Compositing the page through software GL would take more time than the page itself.
const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing']
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic']

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  // The mouse tests record against the real clock, which a busy machine can upset. A second try is reported as flaky.
  retries: 1,
  forbidOnly: true,
  reporter: 'list',
  use: {
    actionTimeout: 45_000,
    // A service worker would fetch the whole page again for each test. Its own test allows it.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChromium(), args: [...SOFTWARE_GL, ...QUIET] },
  },
})
