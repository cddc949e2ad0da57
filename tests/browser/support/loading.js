import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { deskOf } from './desk.js'
import { expect, untilReady } from './studio.js'

/** Loads the page and drags a control. Gives the gzipped size of all the code that it and its workers asked for. */
export async function scriptBytesUntilPosed(page, studioUrl, control) {
  const paths = new Set()
  const note = (request) => paths.add(new URL(request.url()).pathname)
  page.context().on('request', note)
  await page.goto(studioUrl)
  await untilReady(page)
  const desk = deskOf(page)
  await desk.frames()
  const before = await desk.positionAt(control, 0)
  await desk.pull(await desk.pixelOf(control), [-15, -15])
  await page.mouse.up()
  expect(await desk.positionAt(control, 0)).not.toEqual(before)
  await expect(page.locator('[data-saving=saved]')).toBeAttached()
  page.context().off('request', note)

  const code = [...paths].filter((path) => /\.(js|wasm)$/.test(path))
  const folder = process.env.BUNRAKU_PAGE ?? 'dist/page'
  return code.reduce((sum, path) => sum + gzipSync(readFileSync(folder + path)).length, 0)
}
