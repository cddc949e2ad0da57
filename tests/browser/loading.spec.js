import { expect, HAND, test } from './support/desk.js'
import { scriptBytesUntilPosed } from './support/loading.js'

test('the mannequin is posed with under 700 kB of gzipped script, on a first visit and on the next', async ({
  page,
  studioUrl,
}) => {
  for (const visit of ['first', 'next']) {
    const bytes = await scriptBytesUntilPosed(page, studioUrl, HAND)
    console.log(`Gzipped script on the ${visit} visit: ${Math.round(bytes / 1000)} kB`)
    expect(bytes).toBeGreaterThan(300_000)
    expect(bytes).toBeLessThan(700_000)
  }
})
