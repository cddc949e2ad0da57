// Opens a panel of panels/side-panels.ts by its name, and one of its pages if that is given.

/** `press` presses buttons by their ids, as `(...ids) => hand.click(...ids)` does. */
export async function openInHeadset(headset, press, panel, subPage) {
  const isShown = async (button) => (await headset.locate({ button })) !== null
  const isBoardReady = async () => (await isShown('allTools')) || (await isShown('panel View'))
  if (!(await isShown('toolsBoard'))) await press('more')
  await headset.button('toolsBoard')
  while (!(await isBoardReady())) await headset.frames(1)
  if (await isShown('allTools')) await press('allTools')
  await press(`panel ${panel}`, ...(subPage ? [`page ${subPage}`] : []))
}

export async function openOnDesktop(page, panel, subPage) {
  await page.locator(`[data-id="panel ${panel}"]`).dispatchEvent('click')
  await page.getByRole('tabpanel', { name: panel }).waitFor()
  // The headset has further pages, for what its board has no room for.
  const tab = page.locator(`[data-id="page ${subPage}"]`)
  if ((await tab.count()) > 0) await tab.dispatchEvent('click')
}
