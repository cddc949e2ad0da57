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

test('a list has the room that its panel has, and code that cannot be fetched takes nothing down', async ({
  page,
  studioUrl,
  faults,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 })
  const desk = await openWith(page, studioUrl, () => {})
  await desk.open('Weights', 'Joint')
  const joints = page.getByRole('list', { name: 'Joint to paint' })
  const { y, height } = await joints.boundingBox()
  expect(y + height).toBeGreaterThan(700)
  await expect(joints).toBeInViewport({ ratio: 1 })
  await desk.open('Clips', 'Clips')
  expect((await desk.button('New clip').boundingBox()).y).toBeLessThan(300)

  await page.route('**/review-*.js', (route) => route.abort())
  await desk.button('Front').click()
  await expect(page.getByRole('alert')).toContainText('That view could not be fetched')
  await expect(desk.button('Front')).toHaveAttribute('aria-pressed', 'false')
  await expect(desk.button('Record')).toBeVisible()
  faults.splice(0, faults.length, ...faults.filter((fault) => !fault.includes('Failed to load resource')))
})
