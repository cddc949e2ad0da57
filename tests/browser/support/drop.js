import { expect } from './studio.js'

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer()
      transfer.items.add(new File([new Uint8Array(bytes)], name))
      return transfer
    },
    [name, [...bytes]],
  )
  await page.getByRole('main').dispatchEvent('dragenter', { dataTransfer })
  await expect(page.getByText('Drop to open')).toBeVisible()
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer })
  await expect(page.getByText('Drop to open')).toBeHidden()
}
