import { readFile } from 'node:fs/promises'
import { GltfFile } from '../support/gltf-files.js'
import { distance, loadInThree } from '../support/gltf-readers.js'
import { sheet } from '../support/meshes.js'
import { PLANTED, walkBvh } from '../support/motions.js'
import { steps } from '../support/puppets.js'
import { expect, test } from './support/desk.js'
import { drop } from './support/drop.js'
import { mouseDriver } from './support/rigging-drivers.js'

const heightAt = (x, z) => 0.3 + 0.12 * Math.sin(1.5 * z) + 0.05 * Math.sin(2 * x)

/** Fourteen metres long, which would be too large for a character or a prop. */
function hillsGlb() {
  const { positions, triangles } = sheet(20, 140, (across, along) => {
    const [x, z] = [4 * across - 2, 14 * along - 7]
    return [x, along === 0 ? 0 : heightAt(x, z), z]
  })
  const file = new GltfFile([{ mesh: 0 }])
  const POSITION = file.accessor('VEC3', [...positions])
  const indices = file.accessor('SCALAR', [...triangles], { Storage: Uint16Array })
  file.json.meshes = [{ primitives: [{ attributes: { POSITION }, indices }] }]
  return Buffer.from(file.glb())
}

test('a dropped walk is taken over hills, locked, has a step moved, and is exported standing on them', async ({
  page,
  desk,
}) => {
  const ui = mouseDriver(page, desk)
  await drop(page, 'walk.bvh', walkBvh())
  await expect(page.getByText('now has the clip "walk"')).toBeVisible()
  const ankleHeight = (await desk.positionAt('rightLeg.target', 0.75))[1]

  await ui.open('Clips', 'Ground')
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), desk.button('Add ground…').click()])
  await chooser.setFiles({ name: 'hills.glb', mimeType: 'model/gltf-binary', buffer: hillsGlb() })
  await expect(page.getByText('hills is ground')).toBeVisible()
  await desk.button('Follow the ground').click()
  await expect(page.getByText('puppet follows the ground')).toBeVisible()
  await desk.button('Lock feet').click()
  await expect(page.getByText('The feet are locked')).toBeVisible()

  await ui.seek(0.75)
  await desk.frames()
  const before = await desk.positionAt('rightLeg.target', 0.75)
  await desk.drag(await desk.pixelOf('rightLeg.target'), [-12, -8])
  const after = await desk.positionAt('rightLeg.target', 0.75)
  expect(before[0] - after[0]).toBeGreaterThan(0.03)
  expect((await desk.inspect()).warnings).toEqual([])

  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+e')])
  const exported = await loadInThree(await readFile(await download.path()))
  for (const [leg, name] of Object.entries({ leftLeg: 'foot.L', rightLeg: 'foot.R' })) {
    const node = exported.nodes.findIndex(({ userData }) => userData.name === name)
    const places = steps(PLANTED[leg][0] / 20, PLANTED[leg][1] / 20, 8).map((time) => {
      exported.play('walk', time)
      return exported.pointOf(node)
    })
    const [x, y, z] = places[4]
    expect(Math.abs(y - heightAt(x, z) - ankleHeight)).toBeLessThan(0.01)
    expect(Math.max(...places.map((place) => distance(place, places[4])))).toBeLessThan(0.003)
    if (leg === 'rightLeg') expect(distance(places[4], after)).toBeLessThan(0.002)
  }
})
