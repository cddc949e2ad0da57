import { expect } from './studio.js'

export const drop = (page, name, bytes) => dropAll(page, { [name]: bytes })

export async function dropAll(page, bytesByName) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer()
      for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name))
      return transfer
    },
    Object.entries(bytesByName).map(([name, bytes]) => [name, [...bytes]]),
  )
  await page.getByRole('main').dispatchEvent('dragenter', { dataTransfer })
  await expect(page.getByText('Drop to open')).toBeVisible()
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer })
  await expect(page.getByText('Drop to open')).toBeHidden()
}
