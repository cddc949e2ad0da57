import AxeBuilder from '@axe-core/playwright'
import { expect, HAND, test } from './support/desk.js'

test.use({ viewport: { width: 1024, height: 600 } })

/** What has the focus, if that can be seen: it is on screen, and it or its field has a ring. */
const seenFocus = (page) =>
  page.evaluate(() => {
    const element = document.activeElement
    const { top, left, height } = element.getBoundingClientRect()
    const hasRing = element.matches('input') || getComputedStyle(element).outlineStyle !== 'none'
    const isSeen = element !== document.body && hasRing && height > 0 && top < innerHeight && left < innerWidth
    return isSeen ? (element.ariaLabel ?? element.dataset.id ?? (element.className || element.tagName)) : null
  })

async function search(page, text) {
  await page.keyboard.press('Control+k')
  await expect(page.getByRole('dialog', { name: 'Commands' }).getByRole('combobox')).toBeFocused()
  await page.keyboard.insertText(text)
}

async function command(page, text, key = 'Enter') {
  await search(page, text)
  await page.keyboard.press(key)
}

test('a clip is made and exported with the keyboard alone, and the focus stays in sight', async ({ desk, page }) => {
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key)
      await expect.poll(() => seenFocus(page), `after ${key}`).not.toBeNull()
    }
  }
  const [, y] = await desk.positionAt(HAND, 0)
  await press('Tab', 'a', 'ArrowRight', 'ArrowRight', 'ArrowRight')
  await command(page, 'select left hand')
  await command(page, 'position y')
  await expect(desk.field('Position Y')).toBeFocused()
  await press('Shift+ArrowUp', 'Enter', 'k')
  expect((await desk.positionAt(HAND, 0.1))[1]).toBeCloseTo(y + 0.1, 2)
  await expect(desk.lane('Left hand: 2 keys')).toBeVisible()
  await press('Home', 'Space')
  await expect(desk.button('Play')).toHaveAttribute('aria-pressed', 'true')
  await press('Space', 'Home')

  await search(page, 'undo')
  await expect(page.getByRole('dialog').getByRole('option').first()).toContainText('Ctrl+Z')
  await press('Shift+Enter', 'Enter')
  await command(page, 'redo', 'Shift+Enter')
  // Redo is disabled by its own press.
  await press('Enter')
  await expect(desk.button('Redo')).toBeDisabled()
  await press('?', 'Enter')

  await command(page, 'control')
  const tabs = await page.getByRole('tablist', { name: 'Panels' }).getByRole('tab').all()
  for (const tab of tabs) {
    await expect(page.getByRole('tabpanel', { name: await tab.getAttribute('aria-label') })).toBeVisible()
    await expect(tab).toBeInViewport({ ratio: 1 })
    await press('ArrowDown')
  }
  expect(await desk.time()).toBe(0)

  const download = page.waitForEvent('download')
  await command(page, 'export glb')
  expect((await download).suggestedFilename()).toMatch(/\.glb$/)
  await command(page, 'build')
  await expect(page.getByRole('tabpanel', { name: 'Build' })).toBeVisible()
})

test('every panel, page and dialog passes axe, and fits a small laptop', async ({ desk, page }) => {
  test.slow()
  const faults = []
  const check = async (state, part = 'html') => {
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(part).analyze()
    for (const { id, nodes } of violations) faults.push(`${state}: ${id} at ${nodes.map(({ target }) => target)}`)
    const spilling = await page.$$eval('header, .transport, .column, .rail, dialog', (parts) =>
      parts.filter((each) => each.scrollWidth > each.clientWidth).map(({ className }) => className),
    )
    if (spilling.length > 0) faults.push(`${state}: no room in ${spilling}`)
  }
  const tabsOf = (name) => page.getByRole('tablist', { name }).getByRole('tab')
  const checked = new Set()
  await desk.select('Left hand')
  for (const mode of ['poseMode', 'restMode']) {
    await page.locator(`[data-id="${mode}"]`).dispatchEvent('click')
    await check(mode)
    for (const panel of await tabsOf('Panels').evaluateAll((tabs) => tabs.map(({ ariaLabel }) => ariaLabel))) {
      if (checked.has(panel)) continue
      checked.add(panel)
      await desk.open(panel)
      const pages = await tabsOf('Pages').allTextContents()
      for (const name of pages.length > 0 ? pages : [undefined]) {
        if (name) await desk.open(panel, name)
        await check(`${panel} ${name ?? ''}`, '[role="tabpanel"]')
      }
    }
  }
  for (const name of ['Project', 'Commands', 'Shortcuts']) {
    await desk.button(name).click()
    await expect(page.getByRole('dialog', { name })).toBeInViewport({ ratio: 1 })
    await check(name, 'dialog, :popover-open')
    await page.keyboard.press('Escape')
    await expect(desk.button(name)).toBeFocused()
  }
  expect(faults).toEqual([])
})
