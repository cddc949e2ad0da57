// Heavy characters in the emulated headset, and what a frame of them costs.
/** A list of numbers would take far longer to hand to the page. */
export async function bringIn(page, glb, as = 'project') {
  await page.route('**/heavy.glb', (route) => route.fulfill({ body: Buffer.from(glb) }), { times: 1 })
  await page.evaluate(async (as) => {
    const bytes = new Uint8Array(await (await fetch('heavy.glb')).arrayBuffer())
    if (as === 'project') await window.bunraku.open('heavy.glb', bytes)
    else await window.bunraku.project.add('heavy.glb', bytes, {}, { as })
  }, as)
}

/** With everything in view. Nothing is drawn, which would take software seconds. */
export async function countsFromAfar(headset) {
  await headset.placeHead([0, 1.6, 3])
  await headset.frames(1)
  const counts = await headset.page.evaluate(() => {
    const { display, meters } = window.emulator
    return { ...display.count(), textureBytes: meters.textureBytes }
  })
  await headset.placeHead([0, 1.6, 0])
  return counts
}

/** Gives what the person is told. */
export function untilLightened(page) {
  return page.locator('.notice', { hasText: 'In the headset,' }).textContent({ timeout: 100_000 })
}
