import { expect, test } from './support/desk.js'
import { exportAndCancel } from './support/export-scene.js'
import { mouseDriver } from './support/rigging-drivers.js'

test('a long export is cancelled, and a chosen clip is written and reported', async ({ page, desk }) => {
  const driver = mouseDriver(page, desk)
  await exportAndCancel({ ...driver, untilGone: (id) => expect(page.locator(`[data-id="${id}"]`)).toHaveCount(0) })
  await expect(page.getByRole('tabpanel', { name: 'Export' })).toContainText(/keys kept, worst error [\d.]+ mm/)
})
