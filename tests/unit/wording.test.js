import { expect, test } from 'vitest'
import { firstLetters, numberText, shortened, shortLabel } from '../../src/panels/wording.ts'

test('a numbered copy can be told from its original on a tile', () => {
  const names = ['Rocketbox_Male_Adult_04', 'Rocketbox_Male_Adult_04 (2)', 'Fox.glb']
  expect(names.map((name) => shortened(name, 15))).toEqual(['Rocket..dult_04', 'Rocket.._04 (2)', 'Fox.glb'])
})

test('a name is never cut in the middle of a letter', () => {
  const name = '𠮷田🦊'.repeat(4)
  expect(shortLabel(name, 6)).toBe('..🦊𠮷田🦊')
  expect(shortLabel(name, 12)).toBe(name)
  expect(firstLetters(name, 4)).toBe('𠮷田🦊𠮷')
  expect(shortLabel('mixamorig:LeftHandIndex1')).toBe('..g:LeftHandIndex1')
})

test('a number that rounds to zero has no sign', () => {
  expect([-0.0004, -0.0006].map((value) => numberText(value, 3))).toEqual(['0.000', '-0.001'])
})
