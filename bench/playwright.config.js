import { defineConfig } from '@playwright/test'
import tests from '../playwright.config.ts'

export default defineConfig(tests, { testDir: '.', testMatch: 'page.js', workers: 1, retries: 0, reporter: 'dot' })
