import { deskOf, expect, test } from './support/desk.js'
import { untilReady } from './support/studio.js'

async function openWith(page, studioUrl, prepareBrowser) {
  await page.addInitScript(prepareBrowser)
  await page.goto(studioUrl)
  await untilReady(page)
  return deskOf(page)
}

test('without WebXR the page says so, and is still a whole editor', async ({ page, studioUrl }) => {
  const desk = await openWith(page, studioUrl, () => delete Navigator.prototype.xr)
  await expect(page.getByRole('banner')).toContainText('this browser has no WebXR')
  await expect(page.getByRole('button', { name: 'Enter VR' })).toBeDisabled()
  await expect(page.getByText('Drag a coloured handle')).toBeVisible()
  for (const name of ['Record', 'Play', 'Undo', 'Autokey']) await expect(desk.button(name)).toBeInViewport({ ratio: 1 })

  await page.keyboard.press('?')
  const help = page.getByRole('dialog', { name: 'Shortcuts' })
  for (const key of ['Space', 'Ctrl+Z', 'Ctrl+Y', 'Backspace', 'W', 'E', 'F', '→', 'End', 'Esc'])
    await expect(help.locator('kbd').getByText(key, { exact: true })).toBeAttached()
  await page.keyboard.press('r')
  await page.keyboard.press('Escape')
  await expect(help).toBeHidden()
  await expect(desk.button('Record')).toHaveAttribute('aria-pressed', 'false')
})

test('an insecure page and a refused persistence are both explained', async ({ page, studioUrl }) => {
  const desk = await openWith(page, studioUrl, () => {
    Object.defineProperty(window, 'isSecureContext', { value: false })
    StorageManager.prototype.persist = async () => false
  })
  await expect(page.getByRole('banner')).toContainText('WebXR needs a secure page')
  await desk.open('Clips')
  await desk.button('New clip').click()
  await expect(page.getByRole('banner')).toContainText('may clear it when space is short')
})
