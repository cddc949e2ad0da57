// Heavy characters in the emulated headset, and what a frame of them costs.

/** Waits for its lighter form with no frames, as slow ones would make the headset step down. */
export async function openHeavy(page, glb) {
  const lightened = new Promise((resolve) => {
    page.on('worker', (worker) => worker.url().includes('simplify') && worker.on('close', resolve))
  })
  // A list of numbers would take far longer to hand to the page.
  await page.route('**/heavy.glb', (route) => route.fulfill({ body: Buffer.from(glb) }), { times: 1 })
  await page.evaluate(async () => {
    await window.bunraku.open('heavy.glb', new Uint8Array(await (await fetch('heavy.glb')).arrayBuffer()))
  })
  await lightened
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
